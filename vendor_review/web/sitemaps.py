"""Sitemaps and their indexes: XML, plain lists, and either in gzip."""

import html
import re
from dataclasses import dataclass
from itertools import islice

from vendor_review.web.bodies import GZIP_MAGIC, Cap, read_body
from vendor_review.web.limits import Limits
from vendor_review.web.robots import decode_text

# A scan, not an XML parser: it expands no entities, and real sitemaps are often not well-formed.
_LOCATION = re.compile(r"<(?!image:|video:)(?:\w{1,20}:)?loc>\s{0,200}(?:<!\[CDATA\[)?([^<>]{1,2200})", re.I)
_INDEX = re.compile(r"<(?:\w{1,20}:)?sitemapindex[\s>]", re.I)
_LINE = re.compile(r"^https?://\S{1,2000}", re.M)
_ENTITY = re.compile(r"&#?\w{1,8};")


@dataclass(frozen=True)
class Sitemap:
    locations: list[str]
    is_index: bool
    cut_short: bool


def parse_sitemap(body: bytes, limits: Limits) -> Sitemap:
    """Raises RequestError for gzip that is damaged or too large."""
    if body.startswith(GZIP_MAGIC):
        body = read_body([body], "gzip", Cap(limits.sitemap_bytes))
    text = decode_text(body)
    if text[:1000].lstrip().startswith("<"):
        found = (_unescaped(match[1].removesuffix("]]")) for match in _LOCATION.finditer(text))
    else:
        found = (match[0] for match in _LINE.finditer(text))
    locations = list(islice(found, limits.sitemap_urls))
    return Sitemap(locations, is_index=bool(_INDEX.search(text[:4000])), cut_short=next(found, None) is not None)


def _unescaped(location: str) -> str:
    """Only whole entities: HTML's rules would turn a careless "&region=eu" into "®ion=eu"."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), location.strip())
