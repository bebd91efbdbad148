"""Running headers, footers and page numbers."""

import re
from collections import Counter

from vendor_review.documents.blocks import Block
from vendor_review.documents.pdf.extraction import Line, Page

_MARGIN = 0.13  # of the page's height
_PAGE_NUMBER = re.compile(
    r"(?:page|seite|página|p\.) ?\d+(?: ?(?:of|von|de|sur|/) ?\d+)?|\b\d+ ?(?:of|von|de|sur|/) ?\d+$"
    r"|^\W{0,2}\d{1,4}(?![\w.,)])\W{0,2}|(?<=[|·•–—-]) ?\d{1,4}$"
)


def remove_furniture(pages: list[Page]) -> list[Block]:
    """Takes it out of the pages and returns one copy of each line, since a footer often names the company."""
    counts = Counter(key for page in pages for key in {_key(line) for line in page.lines if _in_margin(line, page)})
    repeated = {key for key, count in counts.items() if count >= max(2, min(4, len(pages) * 0.4))}
    kept: dict[str, Block] = {}
    skipped = False
    for page in pages:
        body = []
        for line in page.lines:
            if _in_margin(line, page) and (key := _key(line)) in repeated:
                skipped = True
                if key[0]:
                    kept.setdefault(key[0], Block(line.text, region="footer", page=line.page))
            else:
                line.after_gap, skipped = line.after_gap or skipped, False
                body.append(line)
        page.lines = body
    return list(kept.values())


def _in_margin(line: Line, page: Page) -> bool:
    return line.bottom < page.height * _MARGIN or line.top > page.height * (1 - _MARGIN)


def _key(line: Line) -> tuple[str, int]:
    """The same words at the same height, whatever the page's number."""
    text = re.sub(rf"\b{line.page}$", "", _PAGE_NUMBER.sub("", line.text.lower()))
    return text.strip(" |·•–—-"), round(line.top / 4)
