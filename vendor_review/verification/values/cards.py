"""What stands around a price tag: its plan's name, its features, its button and the section that it is in."""

import re
from collections.abc import Iterator
from itertools import takewhile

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
    usual = (
        other
        for other in labels
        if len(other.text) < 25 and words.starts("plan_name", fold(bare_name(other.text, words)))
    )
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
    elif (
        card is not None
        and not inside
        and (below := tag.neighbour(1))
        and below.passage.kind == "heading"
        and below.passage.card == card
        and tag.passage.kind != "heading"
    ):
        yield below
    else:
        labelled = False
        for other in run(tag, -1, _NEAR):
            if other.passage.kind == "list_item" or other.passage.is_link or (labelled and read_money(other.text)):
                return  # the end of the card before
            labelled |= other.passage.kind == "heading" and not read_money(other.text)
            yield other


def follows_main_price(tag: Clause, rate: Rate, is_remark: bool, words: Words) -> bool:
    """A second sum on a card is the same plan billed otherwise only if it is for the same unit, and is no feature."""
    card, is_feature = tag.passage.card, _is_feature(tag)
    for other in run(tag, -1, _CARD if card is not None or is_feature else _NEAR):
        if other.passage.card != card or (_is_button(other, words) and not (is_remark and card is not None)):
            return False
        if other.passage.kind == "heading" and _is_label(other, words):
            return False
        for money in read_money(other.text, words.language)[:1] if other.is_fragment else ():
            main = read_rate(other.text, money.end, words.language)
            if (is_feature or is_remark) and not _is_feature(other) and money.start < 15:
                return True
            if money.amount and main.period and rate.unit and not main.unit:
                return True
    return False


def follows_bare_price(tag: Clause, words: Words) -> bool:
    """Its card has a price of its own above it, on a line that names nothing."""
    card = tag.passage.card
    above = takewhile(lambda line: line.passage.card == card and line.passage.kind != "heading", run(tag, -1, _CARD))
    sums = (money for line in above if not _is_feature(line) for money in read_money(line.text, words.language))
    return card is not None and any(money.start == 0 and money.amount for money in sums)


def is_first_price(tag: Clause, words: Words) -> bool:
    title = title_of(tag, words)
    return not any(read_money(other.text) for other in run(tag, -1, tag.index - title.index if title else 0))


def is_whole(tag: Clause, words: Words) -> bool:
    return has_features(tag) or has_call_to_action(tag, words)


def has_call_to_action(tag: Clause, words: Words) -> bool:
    """A button of its own: one that comes before the next card's title."""
    for other in (tag, *run(tag, 1, _CARD)):
        if _is_button(other, words):
            return True
        elsewhere = other.passage.card != tag.passage.card or other.passage.card is None
        if (
            other is not tag
            and elsewhere
            and (other.passage.kind == "heading" or read_money(other.text[:12]))
            and not _is_feature(other)
        ):
            if (
                other.passage.kind != "heading"
                and other.index <= tag.index + 2
                and other.passage.card == tag.passage.card
            ):
                continue  # the same plan, billed otherwise
            return False
    return False


def is_repeated_on_button(tag: Clause, amount: float, words: Words) -> bool:
    buttons = (other for other in run(tag, 1, _NEAR) if _is_button(other, words))
    return any(money.amount == amount for button in buttons for money in read_money(button.text, words.language))


def _is_button(line: Clause, words: Words) -> bool:
    pressed = line.passage.is_link or line.passage.kind == "control"
    return pressed and len(line.text) < 45 and words.has("call_to_action", line.folded)


def has_features(tag: Clause) -> bool:
    near = [
        other
        for step in (1, -1)
        for other in run(tag, step, 5)
        if step == 1 or other.passage.card == tag.passage.card is not None
    ]
    return not _is_feature(tag) and any(_is_feature(other) and not read_money(other.text) for other in near)


def _is_feature(line: Clause) -> bool:
    return line.passage.kind == "list_item" or line.text.startswith(("✓", "✔", "✗", "•"))


def in_pricing_section(clause: Clause, words: Words) -> bool:
    if clause.page.kind == "pricing":
        return True
    if any(_announces_prices(title, words) for title in clause.heading_clauses[:3]):
        return True
    # Many sections carry "Pricing" as a small label above a slogan.
    passages, text_of = clause.document.passages, clause.document.text_of
    for index in reversed(range(max(0, clause.index - _SECTION), clause.index)):
        passage = passages[index]
        is_label = passage.end - passage.start < 40 and passage.region == "main" and not passage.is_link
        label = fold(text_of(passage)) if is_label and passage.kind in ("sentence", "heading") else ""
        if words.has("section_label", label) and not words.has("customers_offer", label):
            return True
        if passage.kind == "heading" and passage.card is None and words["next_section"].fullmatch(label):
            return False
    return False


def _announces_prices(title: Clause, words: Words) -> bool:
    """As opposed to "Cut your costs", or to a product that sets or tracks the prices of others."""
    return (
        len(title.text) < 90
        and words.has("section_title", title.plain)
        and not words.has("customers_offer", title.plain)
    )


def own_lines(tag: Clause) -> list[Clause]:
    """The lines of a card that stand nearest to its price, without its features."""
    near = (other for step in (1, -1) for other in run(tag, step, 3))
    return [other for other in near if other.passage.card == tag.passage.card and not _is_feature(other)]


def leads_somewhere(tag: Clause, words: Words) -> bool:
    """A plan's button is a link, or starts a trial. That of a mock-up does nothing."""
    below = (other for other in run(tag, 1, _CARD) if other.passage.card == tag.passage.card)
    return any(
        line.passage.is_link or words.has("vendors_button", line.folded) for line in below if _is_button(line, words)
    )


def is_section_title(heading: Clause) -> bool:
    return heading.passage.card is None and not read_money(heading.text)


def among_extras(clause: Clause, words: Words) -> bool:
    """Under a title or a label for add-ons, a calculator or a comparison, with no plan's button since."""
    since = takewhile(lambda line: not _is_button(line, words) and not _opens_section(line), run(clause, -1, _CARD))
    labels = (line for line in since if len(line.text) < 30 and line.passage.kind in ("sentence", "heading"))
    if any(not label.passage.is_link and words["extras_label"].fullmatch(label.plain.strip(":")) for label in labels):
        return True
    titles = [words["reassurance"].sub("", title.plain) for title in clause.heading_clauses[:2] if len(title.text) < 70]
    return any(words.has("side_section", title) and not words.has("plans_and", title) for title in titles)


def _opens_section(line: Clause) -> bool:
    return line.passage.kind == "heading" and len(line.text) > 25 and is_section_title(line)


def in_other_section(clause: Clause, words: Words) -> bool:
    """Under a title that suggests other sums than prices. A plan's whole card overrules that."""
    for title in (*clause.lead_in_clauses[:1], *clause.heading_clauses[:2]):
        if len(title.text) > 70 or not (title.is_fragment or title.passage.kind == "heading") or read_money(title.text):
            continue
        text = words["reassurance"].sub("", title.plain)
        if words.has("pricing_title", text) and title.passage.kind == "heading":
            return False
        if words.has("other_section", text):
            return True
    return False
