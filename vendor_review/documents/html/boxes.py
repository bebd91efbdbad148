"""Structure that shows once an element has ended: tables, cards, and terms with their answers."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from vendor_review.documents.blocks import Block
from vendor_review.documents.html.looks import Looks
from vendor_review.documents.rows import Cell, table_blocks

Attributes = dict[str, str | None]

_CELL_ROLES = ("cell", "gridcell", "columnheader", "rowheader")
_LARGEST_CARD = 60  # blocks
_LONGEST_CARD = 2000  # characters
_PREFIX = re.compile(r"[✓✗•·$€£]|\(?\w{1,3}[.)]|\d{1,2}(?:\.\d{1,2})+\.")
_AMOUNT = re.compile(r"(?:[A-Z]{0,3} ?[$€£¥₹] ?)?\d[\d.,]*(?: ?(?:[$€£]|[A-Z]{3}))?")
_UNIT = re.compile(r"/|(?i:per|pro|par|a) |[$€£](?! ?\d)|(?:USD|EUR|GBP|CHF)\b|[.,]\d\d\b")


@dataclass(slots=True, eq=False)
class Box:
    """An element, and the blocks that it holds: `blocks[start:end]` of the page's."""

    tag: str
    given: Attributes
    looks: Looks
    start: int
    end: int = 0
    children: list["Box"] = field(default_factory=list)

    @property
    def role(self) -> str:
        return (self.given.get("role") or "").lower()


def arrange(box: Box, blocks: list[Block]) -> None:
    """Called as an element ends, when its blocks are the last of `blocks`."""
    box.end = len(blocks)
    if box.end - box.start < 2:
        return
    if box.tag == "table" or box.role in ("table", "grid"):
        _make_table(box, blocks)
    elif box.tag in ("details", "dl"):
        _link_terms(box, blocks)
    elif box.tag not in ("tr", "tbody", "thead") and box.role != "row":
        _mark_cards(box, blocks)
        _join_fragments(box, blocks)
    box.end = len(blocks)


def _join_fragments(box: Box, blocks: list[Block]) -> None:
    if box.end - box.start > 5 and box.tag != "p":
        return
    joined = [blocks[box.start]]
    for block in blocks[box.start + 1 :]:
        before = joined[-1]
        if before.row or block.row or before.card is not block.card:
            joined.append(block)
        elif _PREFIX.fullmatch(before.text):
            before.kind, before.level, before.bold, before.style = block.kind, block.level, True, block.style
            before.absorb(block, "" if before.text in "$€£" else " ")
        elif (_AMOUNT.fullmatch(before.text) and _UNIT.match(block.text)) or (
            block.after_break and block.text[0].islower()
        ):
            before.absorb(block)
        else:
            joined.append(block)
    if len(joined) < box.end - box.start:
        blocks[box.start :] = joined
        box.children = []


def _make_table(box: Box, blocks: list[Block]) -> None:
    rows = [[_cell(cell, blocks) for cell in row.children] for row in _rows_in(box)]
    inside = [block for cells in rows for cell in cells for block in cell.blocks]
    before = box.end - box.start - len(inside)
    if max(map(len, rows), default=0) > 1 and inside == blocks[box.start + before :] and not any(b.row for b in inside):
        blocks[box.start + before :] = table_blocks(rows)
        box.children = []


def _rows_in(box: Box) -> list[Box]:
    rows, waiting = [], box.children[::-1]
    while waiting:
        child = waiting.pop()
        if child.tag == "tr" or child.role == "row":
            rows.append(child)
        else:
            waiting += child.children[::-1]
    return rows


def _cell(box: Box, blocks: list[Block]) -> Cell:
    def span(name: str) -> int:
        given = (box.given.get(name) or box.given.get(f"aria-{name}") or "").strip()
        return max(1, int(given)) if given.isdecimal() and len(given) < 6 else 1

    return Cell(blocks[box.start : box.end], span("colspan"), span("rowspan"), box.role == "columnheader")


def _link_terms(box: Box, blocks: list[Block]) -> None:
    term = blocks[box.start] if box.tag == "details" else None
    for block in blocks[box.start + (term is not None) :]:
        if block.kind == "term" and box.tag == "dl":
            term = block
        else:
            block.lead_in = block.lead_in or term
    if box.tag == "details":
        blocks[-1].closes = blocks[box.start]


def _mark_cards(box: Box, blocks: list[Block]) -> None:
    candidates = [child for child in box.children if 2 <= child.end - child.start <= _LARGEST_CARD and child.tag != "p"]
    if len(candidates) < 2:
        return
    styles = [{block.style for block in blocks[child.start : child.end]} for child in candidates]
    cards: dict[Box, None] = {}
    for (one, ours), (other, theirs) in pairwise(zip(candidates, styles, strict=True)):
        if one.tag == other.tag and len(ours & theirs) * 2 >= min(len(ours), len(theirs)):
            cards[one] = cards[other] = None
    for card in cards:
        inside = blocks[card.start : card.end]
        if card.tag not in ("ul", "ol", "section") and sum(len(block.text) for block in inside) <= _LONGEST_CARD:
            for block in inside:
                block.card = block.card or card
            inside[-1].closes = inside[0]
