"""Whether a sentence gives the vendor's own price: "Plans start at $12 a month"."""

import re
from dataclasses import replace

from vendor_review.language.text import fold
from vendor_review.language.values.prices import period_in, read_rate
from vendor_review.language.values.suppliers import read_known_suppliers
from vendor_review.language.values.vocabulary import Words
from vendor_review.language.vocabulary import US
from vendor_review.verification.clause import Clause
from vendor_review.verification.reading import NO_LEAD, RefutedError
from vendor_review.verification.values import cards
from vendor_review.verification.values.context import is_supposed
from vendor_review.verification.values.sums import RECURRING, Offer

_CLAUSE_BREAK = re.compile(r"[:;—–·|]|, | (?:and|but|so|because|while) ")
_VERB_REACH = 4  # words between a verb and its sum
_SLOGAN = 100  # characters
_HIGHEST_BARE_PRICE = 20_000


def in_sentence(sum_: Offer, words: Words) -> Offer:
    clause = sum_.clause
    before = fold(clause.vendor.masked(clause.text[: sum_.money.start]))
    offer = replace(_with_rate_before(sum_, words), plan=_plan_before(sum_, words))
    _is_a_price(offer, before, words)
    if clause.document.format == "pdf" and clause.page.kind not in ("pricing", "terms"):
        raise RefutedError("it stands in a brochure or a paper, which may be out of date", promise=3)
    if not _is_vendors_own(offer, before, words):
        raise RefutedError("nothing says that the price is the vendor's own", promise=2)
    _is_no_aside(offer, before, words)
    _prices_the_product(offer, before, words)
    if is_supposed(clause, offer.money.start, offer.money.end) or words.has("withdrawn", clause.folded):
        raise RefutedError("the price is not on offer today", promise=3)
    return offer


def _is_a_price(offer: Offer, before: str, words: Words) -> None:
    if not (offer.rate.period or offer.rate.unit or _is_asked_outright(offer, before, words)):
        raise RefutedError("the sum is not given for a period or a unit", NO_LEAD)
    if (
        words.language == "en"
        and before.rstrip()[-1:].isalpha()
        and not (offer.clause.is_fragment or words.ends("leads_to_price", before))
    ):
        raise RefutedError("nothing says that the sum is a price", NO_LEAD)
    is_announced = words.has("costs", before[-80:]) or words.ends("from", before) or _is_beside_trial(offer, words)
    if not (
        offer.plan
        or is_announced
        or _is_asked_outright(offer, before, words)
        or _answers(offer.clause, "pricing_title", words)
    ):
        raise RefutedError("nothing says that the sum is a price", NO_LEAD)


def _is_asked_outright(offer: Offer, before: str, words: Words) -> bool:
    """ "Pricing starts at $99", or a sum on a button that buys."""
    clause = offer.clause
    if clause.page.kind not in ("pricing", "home", "product", "faq") or offer.money.amount > _HIGHEST_BARE_PRICE:
        return False
    on_button = (clause.passage.is_link or clause.passage.kind == "control") and words.starts("buys", clause.folded)
    return bool(on_button or words.ends("price_is", before) or (offer.plan and clause.page.kind == "pricing"))


def _is_beside_trial(offer: Offer, words: Words) -> bool:
    clause = offer.clause
    near = [other for step in (1, -1) for other in cards.run(clause, step, 1)]
    near = [other for other in near if other.passage.block == clause.passage.block or other.passage.is_link]
    return offer.rate.period in RECURRING and any(words.has("trial", other.folded) for other in (clause, *near))


def _is_vendors_own(offer: Offer, before: str, words: Words) -> bool:
    clause, kind = offer.clause, offer.clause.page.kind
    text = fold(clause.vendor.masked(clause.text))
    recurring = offer.rate.period in RECURRING
    if kind == "docs":  # a manual makes up plans for its examples
        return US in text or words.has("own_charge", text) or "pricing" in fold(" ".join(clause.headings[:2]))
    if kind == "other":  # guides and landing pages also tell what other things cost
        return US in text or words.has("ours", text) or cards.in_pricing_section(clause, words)
    is_label = clause.is_fragment and clause.passage.card is not None and not clause.passage.is_link
    if is_label and kind in ("home", "product") and not (US in text or words.ends("starting", before)):
        return cards.in_pricing_section(clause, words)  # a line in a picture of the product
    is_slogan = len(text) < _SLOGAN and bool(words.ends("starting", before) or clause.passage.is_link)
    if offer.plan or (recurring and (is_slogan or kind == "terms")) or words.has("offering", text):
        return True
    return (
        _is_beside_trial(offer, words)
        or _is_asked_outright(offer, before, words)
        or cards.in_pricing_section(clause, words)
    )


def _is_no_aside(offer: Offer, before: str, words: Words) -> None:
    own_part = words["reassurance"].sub("", re.sub(r"\([^()]*\)", "", before.rpartition(US)[2]))
    compares = words.has("other_sum", own_part) or _names_another_vendor(offer, words)
    is_others = words.has("others_sell", own_part) or words.has("bought_elsewhere", before)
    is_others = is_others or bool(words.starts("charged_elsewhere", fold(offer.after)))
    if compares or is_others or words.has("for_resale", offer.clause.folded):
        raise RefutedError("the sentence is a comparison or an example", NO_LEAD)
    if words.has("extra", own_part) or _answers(offer.clause, "asks_for_more", words):
        raise RefutedError("it is the price of an extra, not of a plan", promise=2)


def _prices_the_product(offer: Offer, before: str, words: Words) -> None:
    """What "costs" or "starts at" the sum must be the vendor's product or a plan: not an outage, or a bookkeeper."""
    if words.has("speaker", before) or "{" in before:
        raise RefutedError("it is a line in a sample conversation, or in code", NO_LEAD)
    if offer.clause.page.kind == "terms" and (words.has("service_fee", before) or offer.rate.period in ("hour", "day")):
        raise RefutedError("it is the price of an extra, not of a plan", promise=2)
    if words["total_label"].fullmatch(before.strip(" :")) and not cards.in_pricing_section(offer.clause, words):
        raise RefutedError("it is a total in a calculator or a report", NO_LEAD)
    subject = _subject(before, words)
    if not subject:
        return
    head = words.pattern(r" {ends_subject}(?!\w)| ?\(").split(subject)[0]
    is_named = US in head and not words.has("small_word", head) and len(head.split()) < 5
    is_counted = offer.clause.page.kind == "pricing" and re.match(r"\d|each ", head)
    if words.has("foreign_owner", head) or not (is_named or is_counted or words.ends("own_subject", head)):
        raise RefutedError("what costs this sum is not the vendor's product", NO_LEAD)


def _subject(before: str, words: Words) -> str | None:
    """Of the verb that gives the sum, if there is one in its clause."""
    own_clause = _CLAUSE_BREAK.split(before)[-1]
    verbs = list(words.pattern(r"(?<= ){cost_verb}(?!\w)").finditer(own_clause))
    if not verbs or len(own_clause[verbs[-1].end() :].split()) > _VERB_REACH:
        return None
    return own_clause[: verbs[-1].start()].strip()


def _names_another_vendor(offer: Offer, words: Words) -> bool:
    """ "Rivalry's plans", "Rivalry Pro"."""
    _, own, before = offer.clause.vendor.masked(offer.clause.text[: offer.money.start]).rpartition(US)
    before = re.sub(r"^(?: [A-Z]\w*)+", "", before) if own else before  # "Acme Cloud" is the vendor's product
    owners = re.findall(r"\b([A-Z]\w+)(?:['’]s\b| (?=[A-Z]\w+|charges|costs|starts))", before)
    own_words = words.pattern("{plan_name}|{price_label}|{plan_noun}|{small_word}|{opens_sentence}")
    return bool(read_known_suppliers(before[-60:])) or not all(own_words.fullmatch(fold(name)) for name in owners)


def _answers(clause: Clause, term: str, words: Words) -> bool:
    above = (*clause.lead_in_clauses[:1], *clause.heading_clauses[:1])
    return any(other.is_question and words.has(term, other.folded) for other in above)


def _plan_before(sum_: Offer, words: Words) -> str | None:
    named = words.pattern(r"(?<!\w)({plan_name})(?: plan| tier)?\W{1,3}(?:\w+ ){0,3}$").search(fold(sum_.before))
    name = sum_.before[slice(*named.span(1))] if named else ""
    return name if name[:1].isupper() and not words["not_a_paid_plan"].fullmatch(fold(name)) else None


def _with_rate_before(sum_: Offer, words: Words) -> Offer:
    """ "The price per seat is $9", "a monthly fee of $9"."""
    rate, before = sum_.rate, fold(sum_.before)
    if not (rate.period or rate.unit) and (label := words.pattern("{price_label}(?= per )").search(before)):
        rate = replace(read_rate(sum_.before, label.end(), words.language), end=rate.end)
    if not rate.period and (label := words.pattern(r"(?:\w+ )?{price_label}(?: \w+){0,3} $").search(before)):
        rate = replace(rate, period=period_in(label[0], words.language))
    if not rate.period and (label := words["monthly_fee"].search(before)) and words.has("costs", before):
        rate = replace(rate, period=period_in(re.sub("(?<=lich)e[rns]?", "", label[0]), words.language))
    return replace(sum_, rate=rate)
