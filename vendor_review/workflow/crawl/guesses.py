"""A few likely addresses, for the kinds of page that no link or sitemap shows."""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from vendor_review.web.urls import address_of, host_of, origin_of, registrable_domain
from vendor_review.workflow.crawl.vocabulary import GUESSES


def guessed_urls(home: str, language: str | None, sibling: str | None) -> Iterator[tuple[str, str]]:
    """Pairs of kind and URL, likeliest first. `sibling` is a legal page, whose folder and ending others may share."""
    folder, ending = _style_of(sibling) if sibling and origin_of(sibling) == origin_of(home) else ("/", "")
    for kind, names in GUESSES.get(language or "en", GUESSES["en"]).items():
        for name in names:
            filed = folder if kind in ("terms", "privacy", "dpa", "subprocessors") else "/"
            yield kind, f"{origin_of(home)}{filed}{name}{ending}"
    host = host_of(home)
    if "." in host and not address_of(host) and not urlsplit(home).port:
        yield "security", f"https://trust.{registrable_domain(home)}/"


def _style_of(url: str) -> tuple[str, str]:
    style = re.fullmatch(r"(.*/)[^/.]+(/|\.html?|\.php|)", urlsplit(url).path)
    return (style[1], style[2]) if style else ("/", "")
