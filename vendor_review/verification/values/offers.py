"""Whether a sum of money is a price that the vendor asks: on a plan's card, in a price table or in a sentence."""

from dataclasses import replace

from vendor_review.language.text import fold
from vendor_review.language.values.prices import read_money, read_rate
from vendor_review.language.values.suppliers import read_known_suppliers
from vendor_review.language.values.vocabulary import Words
from vendor_review.language.vocabulary import US
from vendor_review.verification.clause import Clause
from vendor_review.verification.reading import NO_LEAD, RefutedError
from vendor_review.verification.values import cards
from vendor_review.verification.values.context import words_for
from vendor_review.verification.values.priced_sentences import in_sentence
from vendor_review.verification.values.priced_tables import card_in_cell, in_table
from vendor_review.verification.values.sums import (
    Offer,
    not_another_sum,
    not_struck_out,
    sums_in,
)
from vendor_review.verification.values.tags import has_remark_before, is_tag, name_before

_ENOUGH_SIGNS = 3


def offers_in(clause: Clause) -> list[Offer]:
    """The list prices in a passage. If there are none, the reason against its first sum is raised."""
    found = _judged(clause)
    offers = [offer for offer in found if isinstance(offer, Offer)]
    if not offers:
        raise found[0] if found else RefutedError("it holds no sum of money", NO_LEAD)  # type: ignore[misc]
    return offers


def _judged(clause: Clause) -> list[Offer | RefutedError]:
    words = words_for("offers", clause)
    judged: list[Offer | RefutedError] = []
    for sum_ in sums_in(clause, words):
        try:
            judged.append(_offer(sum_, words))
        except RefutedError as error:
            judged.append(error)
    return judged


def _offer(sum_: Offer, words: Words) -> Offer:
    not_struck_out(sum_)
    if cell := card_in_cell(sum_, words):
        return cell
    not_another_sum(sum_, words)
    offer = in_table(sum_, words) if sum_.clause.cells else _on_card(sum_, words) or in_sentence(sum_, words)
    on_whole_card = offer.layout == "card" and offer.plan and cards.has_call_to_action(sum_.clause, words)
    if cards.among_extras(sum_.clause, words) or (not on_whole_card and cards.in_other_section(sum_.clause, words)):
        raise RefutedError("it stands among extras, examples or comparisons", NO_LEAD)
    return offer


def _on_card(sum_: Offer, words: Words) -> Offer | None:
    clause = sum_.clause
    if not is_tag(sum_, words):
        return None
    offer = _with_rate_below(sum_, words)
    own_name = name_before(offer, words)
    title = None if own_name else cards.title_of(clause, words)
    plan = own_name or (cards.bare_name(title.text, words) if title else None)
    is_remark = has_remark_before(offer, words)
    named = words.has("plan_name", fold(f"{plan} {offer.before}")) and fold(plan or "") != "free"
    if is_remark and not (named and cards.in_pricing_section(clause, words)):
        return None
    is_item = own_name and not named and cards.follows_bare_price(clause, words)
    if is_item or cards.follows_main_price(clause, offer.rate, is_remark, words):
        raise RefutedError("it is a detail of a plan whose price stands above it", NO_LEAD)
    offer = replace(offer, layout="card", plan=plan, support=(*offer.support, *([title] if title else [])))
    _names_a_plan(offer, words)
    _is_open_to_all(offer, words)
    _is_no_mock_up(offer, words)
    return offer if _signs_of_a_plan(offer, words) >= _ENOUGH_SIGNS else None


def _names_a_plan(offer: Offer, words: Words) -> None:
    """A card with a button of its own may bear any name but that of an extra."""
    name = fold(offer.plan or "")
    is_rival = any(one.name == offer.plan for one in read_known_suppliers(offer.clause.vendor.masked(offer.plan or "")))
    is_odd = is_rival or (words.has("other_sum", name) and not words.has("plan_name", name) and name != "value")
    is_extra = words.has("extra", name) or (words["extra_plan"].fullmatch(name) and offer.rate.period != "month")
    if (
        is_extra
        or _is_labelled_extra(offer.clause, words)
        or any(words.has("goes_with_a_plan", line.folded) for line in cards.own_lines(offer.clause))
        or (is_odd and not cards.has_call_to_action(offer.clause, words))
    ):
        raise RefutedError("it is not the price of one of the vendor's plans", NO_LEAD)


def _is_open_to_all(offer: Offer, words: Words) -> None:
    clause, below = offer.clause, offer.clause.neighbour(1)
    sections = [title.text for title in clause.heading_clauses[:2] if len(title.text) < 25]
    is_closed = any(words.has("closed_plan", fold(name)) for name in (offer.plan or "", *sections))
    is_closed = is_closed or any(words.has("at_first", line.folded) for line in offer.support[:1] if offer.rate.period)
    if is_closed or (below and below.passage.card == clause.passage.card and words.starts("at_first", below.folded)):
        raise RefutedError("the price holds only at first, or only for some", promise=3)


def _is_no_mock_up(offer: Offer, words: Words) -> None:
    """Away from the price list, a picture of the product may show an invoice, or plans that a customer sells."""
    clause = offer.clause
    if cards.in_pricing_section(clause, words):
        return
    is_inert = cards.has_call_to_action(clause, words) and not cards.leads_somewhere(clause, words)
    if (is_inert and not cards.has_features(clause)) or any(
        words.has("mock_up", line.folded) for line in cards.own_lines(clause)
    ):
        raise RefutedError("it seems to stand in a picture of the product", NO_LEAD)


def _is_labelled_extra(tag: Clause, words: Words) -> bool:
    """A card's second sum, under a line such as "Each further site"; or any sum under "Sales of up to"."""
    label = tag.neighbour(-1)
    if label is None or label.passage.card != tag.passage.card or len(label.text) > 40 or read_money(label.text):
        return False
    if words.ends("limit_label", label.folded.rstrip(":")):
        return True
    return words.has("extra", words["reassurance"].sub("", label.folded)) and not cards.is_first_price(tag, words)


def _signs_of_a_plan(offer: Offer, words: Words) -> int:
    """A mock-up of the product may show any one of these, but hardly three."""
    clause = offer.clause
    in_section, name = cards.in_pricing_section(clause, words), fold(offer.plan or "")
    if not offer.plan and clause.text[offer.money.end - 1] in "kK":
        return 0  # a rounded figure with no plan's name is a statistic
    return (
        2 * in_section
        + bool(offer.rate.period or offer.rate.unit or (offer.plan and clause.page.kind == "pricing"))
        + (words.has("plan_name", name) and not words["toggle"].fullmatch(name))
        + (clause.vendor.masked(offer.plan or "") == US)
        + bool(words.ends("from", fold(offer.before))) * (2 if offer.plan and not offer.rate.period else 1)
        + cards.has_call_to_action(clause, words)
        + cards.is_repeated_on_button(clause, offer.money.amount, words)
        + (bool(offer.plan) and cards.has_features(clause))
    )


def _with_rate_below(sum_: Offer, words: Words) -> Offer:
    for distance in (1, 2, 3):
        below = sum_.clause.neighbour(distance)
        if sum_.rate.period or below is None or len(below.text) > 70 or read_money(below.text[:12]):
            break
        rate = read_rate(below.text, 0, words.language)
        if (rate.period or rate.unit) and not (
            below.text[0].isupper() and below.text[rate.end :].lstrip()[:1].isupper()
        ):
            joined = replace(sum_.rate, period=rate.period, unit=sum_.rate.unit or rate.unit)
            sum_ = replace(sum_, rate=joined, support=(*sum_.support, below))
    return sum_
