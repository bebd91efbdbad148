import gzip

import pytest

from vendor_review.web.limits import Limits
from vendor_review.web.results import RequestError
from vendor_review.web.sitemaps import parse_sitemap

URLS = ["https://acme.example/a?x=1&region=eu", "https://acme.example/b"]
XML = """<?xml version="1.0"?><urlset><url><loc>https://acme.example/a?x=1&amp;region=eu</loc>
<image:image><image:loc>https://acme.example/logo</image:loc></image:image></url>
<url><loc>
  <![CDATA[https://acme.example/b]]></loc></url></urlset>"""


@pytest.mark.parametrize(
    "body",
    [
        XML.encode(),
        XML.replace("&amp;", "&").encode("utf-16"),
        XML.replace("<loc", "<s:loc").encode("utf-8-sig"),
        gzip.compress(XML.encode()),
        "\r\n".join(URLS).encode(),
    ],
    ids=range(5),
)
def test_every_form_lists_the_same(body):
    assert parse_sitemap(body, Limits()).locations == URLS


def test_limits():
    assert parse_sitemap(XML.encode(), Limits(sitemap_urls=1)).cut_short
    assert not parse_sitemap(XML.encode(), Limits(sitemap_urls=2)).cut_short
    with pytest.raises(RequestError, match="larger than"):
        parse_sitemap(gzip.compress(bytes(100_000)), Limits(sitemap_bytes=1000))
