"""What stands around a price tag: its plan's name, its button and the section that it is in."""

import re
from collections.abc import Iterator

from vendor_review.language.text import fold
from vendor_review.language.values.prices import PERIODS, Rate, read_money, read_rate
from vendor_review.language.values.vocabulary import Words, vocabulary
from vendor_review.verification.clause import Clause

_NEAR = 6  # passages between a plan's name and its price, where no box holds both
_CARD = 30  # passages in a card
_SECTION = 90  # passages from a section's title to its last card


def bare_name(text: str) -> str:
    """Without icons, a price or a second line."""
    text = text.partition("\n")[0]
    money = read_money(text)
    return re.sub(r"^\W+|[^\w)+]+$", "", text[: money[0].start] if money else text)[:60]


def is_name(text: str, words: Words) -> bool:
    name = bare_name(text)
    if not name or name[0].islower() or len(name.split()) > 4 or text.endswith((".", "?")):
        return False
    return not words["badge"].fullmatch(fold(name)) and any(map(str.isalpha, name))


def title_of(tag: Clause, words: Words) -> Clause | None:
    """The line above a price that names its plan: a usual name, else a heading, else the card's first label."""
    labels = [
        other
        for other in _above_in_card(tag)
        if other.passage.kind not in ("list_item", "control") and not other.passage.is_link and is_name(other.text, words)
    ]
    usual = (other for other in labels if words.starts("plan_name", fold(bare_name(other.text))) and len(other.text) < 25)
    headings = (other for other in labels if other.passage.kind == "heading")
    boxed = [other for other in labels if other.passage.card == tag.passage.card is not None]
    return next(usual, None) or next(headings, None) or next(iter(boxed[-1:] or labels), None)


def _above_in_card(tag: Clause) -> Iterator[Clause]:
    card = tag.passage.card
    inside = [other for other in _run(tag, -1, _CARD) if card is not None and other.passage.card == card]
    if len(inside) > 1 or (inside and inside[0].passage.kind == "heading" and "price" not in inside[0].folded):
        yield from (other for other in inside if not read_money(other.text))
        return
    for other in _run(tag, -1, _NEAR):
        if other.passage.kind == "list_item":
            return
        if not read_money(other.text):
            yield other


def follows_main_price(tag: Clause, rate: Rate, words: Words) -> bool:
    """A second sum on a card is the same plan billed otherwise only if it is for the same unit, and is no feature."""
    card = tag.passage.card
    for other in _run(tag, -1, _CARD if card is not None else _NEAR):
        if other.passage.card != card or (other.passage.kind == "heading" and is_name(other.text, words) and not read_money(other.text)):
            return False
        for money in read_money(other.text, words.language)[:1] if other.is_fragment else ():
            main = read_rate(other.text, money.end, words.language)
            if tag.passage.kind == "list_item" and other.passage.kind != "list_item":
                return True
            if money.amount and main.period and rate.unit and not main.unit:
                return True
    return False


def has_call_to_action(tag: Clause, words: Words) -> bool:
    return any(
        len(other.text) < 45
        and (other.passage.is_link or other.passage.kind == "control")
        and words.has("call_to_action", other.folded)
        for other in _run(tag, 1, _CARD if tag.passage.card is not None else 15)
    )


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


def in_other_section(clause: Clause, words: Words) -> bool:
    titles = [*clause.heading_clauses[:2], *(other for other in clause.lead_in_clauses[:1] if other.is_fragment)]
    titles += [other for other in _run(clause, -1, 1) if other.is_fragment and other.passage.kind == "sentence"]
    return any(
        len(title.text) < 70 and words.has("other_section", words["reassurance"].sub("", title.plain))
        for title in titles
        if title.passage.heading is not None or title.passage.kind != "heading" or clause.page.kind != "home"
    )


def period_in(folded: str, language: str) -> str | None:
    """The period that a row's or column's name gives: "Annual price"."""
    words = vocabulary("prices", language)
    return next((period for period in PERIODS[:2] if words.has(period, folded)), None)


def _run(clause: Clause, step: int, most: int) -> Iterator[Clause]:
    for distance in range(step, step * (most + 1), step):
        if (other := clause.neighbour(distance)) is None:
            return
        yield other
