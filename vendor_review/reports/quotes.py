"""A quote in its surroundings, and a link that scrolls the live page to it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from urllib.parse import quote, urldefrag

from vendor_review.reports.escaping import printable, web_address
from vendor_review.state.findings import Evidence

_CONTEXT = 220  # characters on each side
_CONTEXT_LINES = 3  # in a menu or a list, each word is a line
_WHOLE = 300  # a longer quote is linked by its first and last words
_END_WORDS = 10
_DISTINCTIVE = 30
# What the stored text puts between cells and lines, and for icons, is not in the page's own text.
_NOT_ON_THE_PAGE = re.compile(r"\n| ?\| ?|[✓✗]")


def in_context(items: list[Evidence], text: str | None) -> Iterator[str | Evidence]:
    """The quotes of one text in their order, with the words around and between them."""
    ordered = sorted(items, key=lambda item: item["start"])
    if text is None:
        yield from (part for item in ordered for part in (item, "\n"))
        return
    yield _leading_to(text, ordered[0]["start"])
    yield ordered[0]
    for earlier, item in pairwise(ordered):
        end, start = earlier["end"], item["start"]
        near = 0 <= start - end <= _CONTEXT
        yield printable(text[end:start]) if near else "\n[…]\n"
        yield item
    yield _following(text, ordered[-1]["end"])


def _leading_to(text: str, start: int) -> str:
    lines = text[max(0, start - _CONTEXT) : start].split("\n")
    if len(lines) <= _CONTEXT_LINES and start > _CONTEXT:
        lines[0] = "… " + re.sub(r"^\S{0,40}\s*", "", lines[0])
    return printable("\n".join(lines[-_CONTEXT_LINES:]))


def _following(text: str, end: int) -> str:
    lines = text[end : end + _CONTEXT].split("\n")
    if len(lines) <= _CONTEXT_LINES and end + _CONTEXT < len(text):
        lines[-1] = re.sub(r"\s*\S{0,40}$", "", lines[-1]) + " …"
    return printable("\n".join(lines[:_CONTEXT_LINES]))


def live_link(item: Evidence) -> str | None:
    """None for a supplied document, which has no address."""
    address = web_address(item["url"])
    if address is None:
        return None
    address = urldefrag(address).url
    if item["page"]:
        return f"{address}#page={item['page']}"
    pieces = [piece.strip() for piece in _NOT_ON_THE_PAGE.split(item["quote"]) if piece.strip()]
    return f"{address}#:~:{'&'.join(_directives(pieces))}" if pieces else address


def _directives(pieces: list[str]) -> list[str]:
    """A browser scrolls to the first directive that matches. A short cell is pinned down by the next one."""
    longest = max(pieces, key=len)
    if len(pieces) == 1 or len(longest) >= _DISTINCTIVE:
        return [f"text={_range(longest)}"]
    return [f"text={_encoded(pieces[0])},-{_encoded(pieces[1])}", f"text={_encoded(longest)}"]


def _range(piece: str) -> str:
    words = piece.split()
    if len(piece) <= _WHOLE or len(words) <= 2 * _END_WORDS:
        return _encoded(piece[: 4 * _WHOLE])
    return f"{_encoded(' '.join(words[:_END_WORDS]))},{_encoded(' '.join(words[-_END_WORDS:]))}"


def _encoded(words: str) -> str:
    return quote(words, safe="", errors="replace").replace("-", "%2D")
