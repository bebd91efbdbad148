"""Addresses as documents give them."""

import re
from urllib.parse import urljoin

from vendor_review.documents.blocks import Anchor
from vendor_review.documents.encoding import one_line

_KEPT = ("http://", "https://", "mailto:")
_WRITTEN = re.compile(r"""https?://[^\s<>"'|\])]+""")


def absolute(base: str, address: str) -> str | None:
    """None for what is no web or mail address, such as `javascript:`."""
    address = one_line(re.sub("[\t\r\n]", "", address))
    try:
        url = address if address.startswith(_KEPT) and "[" not in address else urljoin(base, address)
    except ValueError:
        return None
    return url if url[:8].lower().startswith(_KEPT) else None


def written_links(text: str) -> list[Anchor]:
    """Addresses spelled out in running text, each with the words just before it."""
    return [
        Anchor(match[0].rstrip(".,;:!?”’"), text[max(0, match.start() - 60) : match.start()].strip(" :(<"))
        for match in _WRITTEN.finditer(text)
    ]
