"""The lowest paid list price, with the other plans beside it; or that prices come only by quote."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from vendor_review.language.text import fold
from vendor_review.language.values.prices import read_money
from vendor_review.language.values.vocabulary import Words
from vendor_review.verification import checks
from vendor_review.verification.clause import Clause
from vendor_review.verification.reading import NO_LEAD, Outcome, Reading, RefutedError
from vendor_review.verification.settling import conflict
from vendor_review.verification.values import cards
from vendor_review.verification.values.context import above, cite, depth, is_struck, words_for
from vendor_review.verification.values.offers import offers_in
from vendor_review.verification.values.plan_rows import among_the_plans, amount, section_of
from vendor_review.verification.values.sums import RECURRING, Offer

_CHECKS = ["own_price", "not_an_extra"]
_MOST_PLANS = 8
_LEAST_STATISTIC = 200_000  # a sum this large is a customer's savings or a funding round
_UNIT_IN_SENTENCE, _UNIT_ON_LIST, _PLAN_IN_SENTENCE, _PURCHASE_ON_LIST, _PLAN_ON_LIST = range(1, 6)


def read_price(clause: Clause) -> Reading:
    words = words_for("offers", clause)
    path = fold(urlsplit(clause.source.url).path)
    if words.has("extras_page", path) or (clause.page.kind != "pricing" and words.has("other_page", path)):
        raise RefutedError("it stands on a page for partners, or of extras or examples", NO_LEAD)
    if clause.is_question:
        raise RefutedError("it is a question, with no plain answer", NO_LEAD)
    offers = offers_in(clause)
    plans = [offer for offer in offers if _strength(offer) in (_PLAN_IN_SENTENCE, _PLAN_ON_LIST)]
    offers = plans or [offer for offer in offers if _strength(offer) == max(map(_strength, offers))]
    offers = [offer for offer in offers if offer.money.currency == offers[0].money.currency]
    lowest = min(offers, key=lambda offer: offer.money.amount)
    plan = _plan(lowest)
    return Reading(
        clause,
        "yes",
        cite([clause, *(other for offer in offers for other in offer.support)]),
        f"Lowest list price: {_price(lowest)}{f' ({lowest.plan})' if lowest.plan else ''}.",
        value=lowest.money.amount,
        value_spans=[clause.span(lowest.money.start, lowest.money.end)],
        details={
            **{key: plan[key] for key in ("currency", "period", "unit")},
            "plan": lowest.plan,
            "plans": [_plan(offer) for offer in offers],
        },
        qualifiers=_qualifiers(lowest),
        checks=[f"price_{'in' if lowest.layout != 'card' else 'on'}_{lowest.layout}", *_CHECKS],
        strength=_strength(offers[0]),
    )


def _strength(offer: Offer) -> int:
    """A subscription comes before a single purchase, and that before a price for each unit used."""
    rate, words = offer.rate, words_for("offers", offer.clause)
    metered = words["metered"].fullmatch(fold(rate.unit or ""))
    recurring = rate.period in RECURRING and not metered
    if offer.layout == "sentence":
        return _PLAN_IN_SENTENCE if recurring else _UNIT_IN_SENTENCE
    if recurring:
        return _PLAN_ON_LIST
    on_whole_card = offer.layout == "card" and offer.plan and cards.is_whole(offer.clause, words)
    return _PURCHASE_ON_LIST if on_whole_card or (rate.period in (None, "once") and not metered) else _UNIT_ON_LIST


def _plan(offer: Offer) -> dict[str, Any]:
    money, rate = offer.money, offer.rate
    return {
        "name": offer.plan,
        "price": money.amount,
        "currency": money.currency,
        "period": rate.period,
        "unit": rate.unit,
    }


def _price(offer: Offer) -> str:
    written = offer.clause.text[offer.money.start : offer.money.end]
    if not read_money(written):
        written += f" {offer.money.currency}"
    per = "".join(f" per {part}" for part in (offer.rate.unit, offer.rate.period) if part and part != "once")
    return " ".join(f"{written}{per}{', once' * (offer.rate.period == 'once')}".split())


def _qualifiers(offer: Offer) -> list[str]:
    words = words_for("offers", offer.clause)
    remarks = fold(" ".join((offer.after, *(other.text for other in offer.support))))
    found = ["billed annually"] * (offer.rate.period == "month" and words.has("billed_yearly", remarks))
    found += ["starting price"] * bool(words.ends("starting", fold(offer.before)))
    return found + ["planned"] * words.has("to_come", f"{offer.clause.folded} {remarks}")


def read_by_quote(clause: Clause) -> Reading:
    words = words_for("offers", clause)
    said = words["by_quote"].search(clause.folded)
    if said is None or is_struck(clause, *said.span()):
        raise RefutedError("it does not say that prices come only by quote", NO_LEAD)
    if clause.is_question or clause.passage.region in ("nav", "footer") or clause.page.kind == "privacy":
        raise RefutedError("it is a question, a menu item or a remark on privacy", NO_LEAD)
    claim = clause.folded[: said.end()] + clause.folded[said.end() :].partition(": ")[0]
    context = claim if words.has("for_everyone", claim) else f"{clause.folded} | {above(clause)}"
    is_other = words.ends("other_prices", clause.folded[: said.start()])
    if is_other or words.has("some_buyers", context) or clause.passage.kind == "table_row":
        raise RefutedError("only some plans or buyers are sent to ask for a quote", promise=2)
    lines = (line for line in clause.document.text.split("\n") if len(line) < 60)
    if any(money.amount < _LEAST_STATISTIC for line in lines for money in read_money(line)):
        raise RefutedError("the same page shows sums that may be prices", promise=2)
    invitation = bool(words["invites_quote"].fullmatch(said[0]))
    is_label = len(clause.text.split()) < 5 and clause.page.kind != "pricing"  # it may be that of one feature
    if (invitation or is_label) and not _stands_in_for_prices(clause, words):
        raise RefutedError("it offers a quote, but does not say that there is no list price", promise=2)
    if not invitation:
        checks.statement(clause, allow=("fragment", "link"))
    sentence = "Gives prices only by quote."
    return Reading(
        clause, "no", cite([clause]), sentence, checks=["all_plans", "no_price_shown"], strength=2 - invitation
    )


def _stands_in_for_prices(clause: Clause, words: Words) -> bool:
    """It is where prices would be, and nothing suggests that a script would have filled some in."""
    titles = (*clause.lead_in_clauses, *clause.heading_clauses[:1])
    titled = any(words.has("pricing_title" if title.is_question else "section_label", title.folded) for title in titles)
    in_place = clause.page.kind == "pricing" or (titled and clause.page.kind in ("home", "faq", "product"))
    return (
        in_place
        and not words.has("self_service", fold(clause.document.text))
        and not _is_one_of_the_plans(clause, words)
    )


def _is_one_of_the_plans(clause: Clause, words: Words) -> bool:
    """It stands on a card, and the card of another plan has a button to buy or try it."""
    card = clause.passage.card
    others = (line for step in (1, -1) for line in cards.run(clause, step, 60) if line.passage.card not in (None, card))
    buttons = (line for line in others if line.passage.is_link or line.passage.kind == "control")
    return card is not None and any(words.starts("self_serve_button", button.folded) for button in buttons)


def choose(readings: list[Reading]) -> Outcome:
    prices = [reading for reading in readings if reading.answer == "yes"]
    if not prices:
        return Outcome(max(readings, key=lambda reading: (reading.strength, reading.clause.page.kind == "pricing")))
    if any(one.clause.page.kind == "pricing" and one.strength >= _PLAN_IN_SENTENCE for one in prices):
        prices = [one for one in prices if not _is_stray_card(one)]
    top = max(map(_rank, prices))
    first, *others = _lowest_on_each_page(prices, top)
    others += _of_other_products(prices, first)
    currency = first.details.get("currency")
    best = min([first, *(one for one in others if one.details.get("currency") == currency)], key=amount)
    rival = next((other for other in prices if _contradicts(best, other, prices)), None)
    if rival is None:
        return Outcome(best)
    sides = f"The {best.details['plan']} plan is given two prices, {best.value} and {rival.value}."
    if _rank(rival) == top:
        return Outcome(None, [conflict(best, rival, f"{sides} Neither source outranks the other.", settled=False)])
    return Outcome(best, [conflict(best, rival, f"{sides} The price list prevails.", settled=True)])


def _is_stray_card(reading: Reading) -> bool:
    """Outside any section on prices it may be a picture of the product, so even a sentence on the price list wins."""
    clause = reading.clause
    return "price_on_card" in reading.checks and not cards.in_pricing_section(clause, words_for("offers", clause))


def _rank(reading: Reading) -> tuple[int, ...]:
    kind = reading.clause.page.kind
    on_price_list = kind in ("pricing", "home") and reading.strength > _UNIT_IN_SENTENCE
    in_english = reading.clause.document.language in ("en", None)
    return (
        on_price_list,
        reading.strength,
        kind == "pricing",
        kind == "home",
        in_english,
        -depth(reading.clause) * on_price_list,
    )


def _lowest_on_each_page(prices: list[Reading], top: tuple[int, ...]) -> Iterator[Reading]:
    for source in dict.fromkeys(reading.clause.source for reading in prices if _rank(reading) == top):
        on_page = [reading for reading in prices if reading.clause.source is source]
        pool = [reading for reading in on_page if _rank(reading) == top]
        plans = among_the_plans(pool + [reading for reading in on_page if _is_sibling(reading, pool[0])])
        plans = [reading for reading in plans if reading.details.get("currency") == plans[0].details.get("currency")]
        yield _with_plans(min(plans, key=lambda reading: (amount(reading), not reading.details.get("plan"))), plans)


def _of_other_products(prices: list[Reading], main: Reading) -> list[Reading]:
    """Subscriptions that the main price list does not show, on whole cards of a product's own page."""
    shown = {str(one.details.get("plan")).casefold() for one in prices if one.clause.source is main.clause.source}
    elsewhere = [
        one for one in prices if one.clause.page.kind in ("pricing", "product") and one.strength == _PLAN_ON_LIST
    ]
    ranks = {_rank(one) for one in elsewhere} - {_rank(main)}
    return [
        one
        for rank in sorted(ranks, reverse=True)
        for one in _lowest_on_each_page(elsewhere, rank)
        if one.details.get("plan") and one.details["plan"].casefold() not in shown
        if one.clause.document.language == main.clause.document.language
        if cards.is_whole(one.clause, words_for("offers", one.clause))
        if cards.in_pricing_section(one.clause, words_for("offers", one.clause))
    ]


def _is_sibling(reading: Reading, plan: Reading) -> bool:
    """A card in the row of subscriptions that is bought once, or by the unit, or leaves its period unsaid."""
    name, clause = reading.details.get("plan"), reading.clause
    if not name or reading.strength >= plan.strength or "price_on_card" not in reading.checks:
        return False
    words = words_for("offers", clause)
    is_plan = cards.is_whole(clause, words) or words.has("plan_name", fold(name))
    return is_plan and cards.is_first_price(clause, words) and section_of(reading) == section_of(plan)


def _with_plans(lowest: Reading, on_page: list[Reading]) -> Reading:
    plans, citations = list(lowest.details.get("plans", [])), list(lowest.citations)
    for reading in sorted(on_page, key=amount):
        new = [plan for plan in reading.details.get("plans", []) if plan["name"] and _is_new(plan, plans)]
        if new and len(plans) < _MOST_PLANS:
            plans += new
            citations += [citation for citation in reading.citations if citation not in citations]
    return replace(lowest, citations=citations, details={**lowest.details, "plans": plans})


def _is_new(plan: dict[str, Any], plans: list[dict[str, Any]]) -> bool:
    """A card often repeats its price in a remark: "Free for 30 days, then $9 a month"."""
    same_price = [other for other in plans if all(other[key] == plan[key] for key in ("price", "period", "unit"))]
    return not same_price or (plan["name"].casefold() != "free" and plan not in same_price)


def _contradicts(best: Reading, other: Reading, prices: list[Reading]) -> bool:
    """Two pages price one plan alike in every term but the sum, and neither shows the other's sum as well."""
    terms = [
        [str(one.details.get(key)).casefold() for key in ("plan", "currency", "period", "unit")]
        for one in (best, other)
    ]
    if terms[0] != terms[1] or best.qualifiers != other.qualifiers:
        return False
    if not words_for("offers", best.clause).has("plan_name", fold(terms[0][0])):
        return False  # an unusual name may be a label that several plans share
    if any(
        one.clause.page.kind not in ("pricing", "home", "terms", "faq") or depth(one.clause) > 1
        for one in (best, other)
    ):
        return False  # a deeper page may be about another product
    shown = {(price.clause.source, plan["price"]) for price in prices for plan in price.details.get("plans", [])}
    return (best.clause.source, other.value) not in shown and (other.clause.source, best.value) not in shown
