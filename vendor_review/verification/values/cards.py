"""What stands around a price tag: its plan's name, its features, its button and the section that it is in."""

import re
from collections.abc import Iterator

from vendor_review.language.text import fold
from vendor_review.language.values.prices import Rate, read_money, read_rate
from vendor_review.language.values.vocabulary import Words
from vendor_review.verification.clause import Clause

_NEAR = 6  # passages between a plan's name and its price, where no box holds both
_CARD = 30  # passages in a card
_SECTION = 90  # passages from a section's title to its last card


def run(clause: Clause, step: int, most: int) -> Iterator[Clause]:
    """The passages after one, or with a step of -1 before it, nearest first."""
    for distance in range(step, step * (most + 1), step):
        if (other := clause.neighbour(distance)) is None:
            return
        yield other


def bare_name(text: str, words: Words) -> str:
    """Without icons, a badge, a price or a second line."""
    text = text.partition("\n")[0]
    money = read_money(text)
    text = re.sub(r"^\W+|[^\w)+]+$", "", text[: money[0].start] if money else text)[:60]
    badge = words.pattern(r"^{praise}\W+|\W+{praise}$").search(fold(text))
    return text[: badge.start()] + text[badge.end() :] if badge else text


def is_name(text: str, words: Words) -> bool:
    if len(text) > 60 or text.endswith((".", "?")):
        return False
    name = bare_name(text, words)
    if not name or name[0].islower() or len(name.split()) > 4 or not any(map(str.isalpha, name)):
        return False
    return not words["badge"].fullmatch(fold(name))


def title_of(tag: Clause, words: Words) -> Clause | None:
    """The line that names a price's plan: a usual name, else a heading, else the card's first label."""
    labels = [other for other in _beside(tag) if _is_label(other, words)]
    usual = (other for other in labels if len(other.text) < 25 and words.starts("plan_name", fold(bare_name(other.text, words))))
    headings = (other for other in labels if other.passage.kind == "heading")
    boxed = [other for other in labels if other.passage.card == tag.passage.card is not None]
    return next(usual, None) or next(headings, None) or next(iter(boxed[-1:] or labels), None)


def _is_label(line: Clause, words: Words) -> bool:
    plain_text = line.passage.kind not in ("list_item", "control") and not line.passage.is_link
    return plain_text and not read_money(line.text) and is_name(line.text, words)


def _beside(tag: Clause) -> Iterator[Clause]:
    card = tag.passage.card
    inside = [other for other in run(tag, -1, _CARD) if card is not None and other.passage.card == card]
    if len(inside) > 1 or (inside and inside[0].passage.kind == "heading" and "price" not in inside[0].folded):
        yield from inside
    elif card is not None and not inside and (below := tag.neighbour(1)) and below.passage.kind == "heading" and below.passage.card == card and tag.passage.kind != "heading":
        yield below
    else:
        labelled = False
        for other in run(tag, -1, _NEAR):
            if other.passage.kind == "list_item" or (labelled and (other.passage.is_link or read_money(other.text))):
                return  # the end of the card before
            labelled |= other.passage.kind == "heading" and not read_money(other.text)
            yield other


def follows_main_price(tag: Clause, rate: Rate, words: Words) -> bool:
    """A second sum on a card is the same plan billed otherwise only if it is for the same unit, and is no feature."""
    card = tag.passage.card
    for other in run(tag, -1, _CARD if card is not None or tag.passage.kind == "list_item" else _NEAR):
        if other.passage.card != card or (other.passage.kind == "heading" and _is_label(other, words)):
            return False
        for money in read_money(other.text, words.language)[:1] if other.is_fragment else ():
            main = read_rate(other.text, money.end, words.language)
            if tag.passage.kind == "list_item" and other.passage.kind != "list_item":
                return True
            if money.amount and main.period and rate.unit and not main.unit:
                return True
    return False


def has_call_to_action(tag: Clause, words: Words) -> bool:
    for other in run(tag, 1, _CARD):
        if other.passage.kind == "heading" and tag.passage.card in (None, other.passage.card) and other.passage.card is None and len(other.text) > 25:
            return False
        if len(other.text) < 45 and (other.passage.is_link or other.passage.kind == "control") and words.has("call_to_action", other.folded):
            return True
    return False


def has_features(tag: Clause) -> bool:
    return any(other.passage.kind == "list_item" or other.text.startswith("✓") for other in run(tag, 1, 5))


def in_pricing_section(clause: Clause, words: Words) -> bool:
    if clause.page.kind == "pricing":
        return True
    if any(len(other.text) < 90 and words.has("pricing_title", other.folded) for other in clause.heading_clauses[:3]):
        return True
    # Many sections carry "Pricing" as a small label above a slogan.
    passages, text_of = clause.document.passages, clause.document.text_of
    for passage in passages[max(0, clause.index - _SECTION) : clause.index]:
        is_label = passage.end - passage.start < 40 and passage.region == "main" and not passage.is_link
        if is_label and passage.kind in ("sentence", "heading") and words.has("section_label", fold(text_of(passage))):
            return True
    return False


def section_of(tag: Clause, title: Clause | None) -> int | None:
    """The heading that a card stands under, as opposed to those on the card."""
    outside = (other for other in (title or tag).heading_clauses if other.passage.card is None and not read_money(other.text))
    return next((other.index for other in outside), None)


def in_other_section(clause: Clause, words: Words) -> bool:
    label = [other for other in run(clause, -1, 1) if other.passage.kind == "sentence"]
    for title in (*label, *clause.lead_in_clauses[:1], *clause.heading_clauses[:2]):
        if len(title.text) > 70 or not (title.is_fragment or title.passage.kind == "heading") or read_money(title.text):
            continue
        text = words["reassurance"].sub("", title.plain)
        if words.has("pricing_title", text) and title.passage.kind == "heading":
            return words.has("side_section", text) and not words.has("and", text)
        if words.has("other_section", text):
            return True
    return False
