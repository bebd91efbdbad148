"""Repeated boxes that stand side by side, such as plans or suppliers."""

import re
from itertools import pairwise

from vendor_review.documents.blocks import MINOR_HEADING, Block
from vendor_review.documents.html.boxes import Box
from vendor_review.documents.outline import PRICE

_LARGEST_CARD = 80  # blocks
_LONGEST_CARD = 2500  # characters
_BADGE = re.compile(r"\W*(?:(?:most )?popular|recommended|best value|new|beliebt|empfohlen|populaire|save .*)\W*", re.I)


def mark_cards(box: Box, blocks: list[Block]) -> None:
    candidates = [child for child in box.children if _could_be_card(child, blocks)] if len(box.children) > 1 else []
    if len(candidates) < 2:
        return
    styled = [(child, {block.style for block in child.within(blocks)}) for child in candidates]
    cards: dict[Box, None] = {}
    for (one, ours), (other, theirs) in pairwise(styled):
        if _look_alike(one, other, len(ours & theirs) / len(ours | theirs)):
            cards[one] = cards[other] = None
    for card in cards:
        _mark(card, card.within(blocks))


def _could_be_card(box: Box, blocks: list[Block]) -> bool:
    if (
        not 2 <= box.size <= _LARGEST_CARD
        or box.tag in ("p", "ul", "ol", "table")
        or PRICE.match(blocks[box.start].text)
    ):
        return False
    inside = box.within(blocks)
    return sum(len(block.text) for block in inside) <= _LONGEST_CARD and not any(block.row for block in inside)


def _look_alike(one: Box, other: Box, shared_styles: float) -> bool:
    if one.tag != other.tag or max(one.size, other.size) > 3 * min(one.size, other.size):
        return False
    same_name = one.looks.name and one.looks.name == other.looks.name and one.tag != "section"
    return shared_styles >= (0.3 if same_name else 0.6)


def _mark(card: Box, inside: list[Block]) -> None:
    """The innermost box is the card, except that a plan keeps its groups of features."""
    prices = [block for block in inside if PRICE.match(block.text)]
    is_plan = bool(prices) and (prices[0].card is None or len({block.card for block in prices}) == 1)
    for block in inside:
        block.card = card if is_plan or block.card is None else block.card
    inside[-1].closes = inside[0]
    _mark_title(inside)


def _mark_title(inside: list[Block]) -> None:
    title, *rest = [block for block in inside if not _BADGE.fullmatch(block.text)] or inside
    text = title.text
    is_name = len(text) <= 60 and text[-1] not in ",:;!" and text[0] not in "✓✗•" and any(map(str.isalpha, text))
    stands_out = (
        rest
        and title.style != rest[0].style
        and not any(0 < block.level < MINOR_HEADING and not PRICE.match(block.text) for block in rest[:3])
    )
    if title.kind == "sentence" and is_name and stands_out and (text[-1] != "." or text.count(" ") < 3):
        title.kind, title.level = "heading", MINOR_HEADING + 2
        for block in rest:  # the titles of boxes inside it rank lower
            block.level += block.level >= title.level
