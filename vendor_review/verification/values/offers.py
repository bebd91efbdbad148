"""Whether a sum of money is a price that the vendor asks: on a plan's card, in a price table or in a sentence."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from vendor_review.language.text import fold
from vendor_review.language.values.prices import Money, Rate, read_money, read_rate
from vendor_review.language.values.suppliers import read_known_suppliers
from vendor_review.language.values.vocabulary import Words
from vendor_review.language.vocabulary import US
from vendor_review.verification.clause import Clause
from vendor_review.verification.reading import RefutedError
from vendor_review.verification.values import cards
from vendor_review.verification.values.context import words_for

RECURRING = ("month", "year", "quarter")
_SEPARATOR = re.compile(r"[|·•;]")
_HIGHEST_PRICE = 500_000
_ENOUGH_SIGNS = 3


@dataclass(frozen=True)
class Offer:
    clause: Clause
    money: Money
    rate: Rate
    before: str  # the words beside the sum and its rate, as far as the next sum or separator
    after: str
    layout: str = "sentence"  # or "card", or "table"
    plan: str | None = None
    support: tuple[Clause, ...] = ()  # the passages that give its plan or period


def offers_in(clause: Clause) -> list[Offer]:
    """The list prices in a passage. If there are none, the reason against its first sum is raised."""
    found = _judged(clause)
    offers = [offer for offer in found if isinstance(offer, Offer)]
    if not offers:
        raise found[0] if found else RefutedError("it holds no sum of money", promise=-1)
    return offers


@lru_cache(maxsize=256)
def _judged(clause: Clause) -> list[Offer | RefutedError]:
    words = words_for("offers", clause)
    judged: list[Offer | RefutedError] = []
    for sum_ in _sums(clause, words):
        try:
            _is_no_other_sum(sum_, words)
            judged.append(_in_table(sum_, words) if clause.cells else _on_card(sum_, words) or _in_sentence(sum_, words))
        except RefutedError as error:
            judged.append(error)
    return judged


def _sums(clause: Clause, words: Words) -> list[Offer]:
    text, start = clause.text, 0
    monies = read_money(text, words.language)
    if not monies:
        return _under_its_sign(clause, words)
    sums = []
    for money, end in zip(monies, [*(money.start for money in monies[1:]), len(text)], strict=True):
        rate = read_rate(text[:end], money.end, words.language)
        before, after = _SEPARATOR.split(text[start : money.start])[-1], _SEPARATOR.split(text[rate.end : end])[0]
        sums.append(Offer(clause, money, rate, before, after))
        start = rate.end
    return [sum_ for sum_ in sums if sum_.money.amount]


def _under_its_sign(clause: Clause, words: Words) -> list[Offer]:
    """Some cards set the currency sign in a box of its own, above the figure or below it."""
    for sign, shift in ((clause.neighbour(-1), True), (clause.neighbour(1), False)):
        if sign and len(sign.text) < 5 and clause.text[:1].isdigit():
            offset = len(sign.text) * shift
            for money in read_money(sign.text + clause.text if shift else clause.text + sign.text, words.language)[:1]:
                money = replace(money, start=0, end=min(money.end - offset, len(clause.text)))
                rate = read_rate(clause.text, money.end, words.language)
                return [Offer(clause, money, rate, "", clause.text[rate.end :], support=(sign,))] * bool(money.amount)
    return []


def _is_no_other_sum(sum_: Offer, words: Words) -> None:
    clause, money = sum_.clause, sum_.money
    at = clause.passage.start + money.start
    if any(start <= at + 1 < end for start, end in clause.document.struck):
        raise RefutedError("the price is struck out", promise=1)
    before, after = fold(sum_.before), words["reassurance"].sub("", fold(sum_.after))
    near = words["reassurance"].sub("", f"{before[-70:]} _ {fold(sum_.rate.unit or '')} {re.split('[,(.—–]', after)[0][:40]}")
    if money.amount > _HIGHEST_PRICE or words.has("other_sum", near) or words.starts("credit_after", after):
        raise RefutedError("the sum is not a price that the vendor asks")
    if words.has("extra", near):
        raise RefutedError("it is the price of an extra, not of a plan", promise=2)
    if words.ends("bound_before", before) and not words.ends("plan_name", before) or re.search(r"[\d][-–] ?$|^[-–−]$", clause.text[: money.start]):
        raise RefutedError("the sum is a limit or a surcharge, not a price", promise=1)
    if words.has("promotion", near.strip()):
        raise RefutedError("the price holds only at first, or only for some", promise=3)
    if cards.in_other_section(clause, words):
        raise RefutedError("it stands among extras, examples or comparisons", promise=1)


def _is_tag(sum_: Offer, words: Words) -> bool:
    """Nothing stands beside the sum but a plan's name and how it is billed."""
    before, after = (re.findall(r"[^\W\d]+", words["tag_words"].sub("", fold(side))) for side in (sum_.before, sum_.after))
    aside = sum_.after.lstrip(" *").startswith(("(", ",", "—", "–", "-", "+", ".")) and sum_.rate.period in RECURRING
    named = len(before) <= 3 and not sum_.before.lstrip()[:1].islower()
    return (not before or named) and (len(after) <= 2 * bool(sum_.rate.period or sum_.rate.unit) or aside or (len(after) < 4 and not before and not sum_.after.endswith(".")))


def _own_name(sum_: Offer, words: Words) -> str | None:
    """The plan's name, where it stands right before the sum."""
    lead_up = words.pattern(r"(?:\W|(?<!\w){tag_words}(?!\w))*$").search(fold(sum_.before))
    name = re.sub(r"^\W+", "", sum_.before[: lead_up.start() if lead_up else None])
    return name if cards.is_name(name, words) else None


def _on_card(sum_: Offer, words: Words) -> Offer | None:
    clause = sum_.clause
    if not _is_tag(sum_, words):
        return None
    offer = _with_rate_below(sum_, words)
    own_name = _own_name(offer, words)
    title = None if own_name else cards.title_of(clause, words)
    plan = own_name or (title and cards.bare_name(title.text))
    if not own_name and cards.follows_main_price(clause, offer.rate, words):
        raise RefutedError("it is a detail of a plan whose price stands above it", promise=1)
    if any(words.has(term, fold(plan or "")) for term in ("extra", "other_sum")) or _is_rival(plan or "", clause):
        raise RefutedError("it is not the price of one of the vendor's plans", promise=1)
    signs = (
        2 * cards.in_pricing_section(clause, words)
        + (offer.rate.period in RECURRING)
        + bool(offer.rate.unit or offer.rate.period == "once")
        + words.has("plan_name", fold(plan or ""))
        + bool(words.ends("from", fold(offer.before)))
        + cards.has_call_to_action(clause, words)
    )
    if signs < _ENOUGH_SIGNS:
        return None
    return replace(offer, layout="card", plan=plan, support=(*offer.support, *[title] * bool(title)))  # type: ignore


def _with_rate_below(sum_: Offer, words: Words) -> Offer:
    for distance in (1, 2):
        below = sum_.clause.neighbour(distance)
        if sum_.rate.period or below is None or len(below.text) > 70 or read_money(below.text[:12]):
            break
        rate = read_rate(below.text, 0, words.language)
        if rate.period or rate.unit:
            joined = replace(sum_.rate, period=rate.period, unit=sum_.rate.unit or rate.unit)
            sum_ = replace(sum_, rate=joined, support=(*sum_.support, below))
    return sum_


def _is_rival(name: str, clause: Clause) -> bool:
    known = read_known_suppliers(name)
    return bool(known) and known[0].name == name and US not in clause.vendor.masked(name)


def _in_table(sum_: Offer, words: Words) -> Offer:
    clause = sum_.clause
    column = min(clause.text.count("|", 0, sum_.money.start), len(clause.cells) - 1)
    column_name, row_name = clause.cells[column][0], clause.cells[0][1] if column else ""
    labels = fold(f"{column_name} | {row_name}")
    if words.has("extra", labels) or words.has("other_sum", labels) or words.has("allowance", labels):
        raise RefutedError("its row or column is not that of a plan's price", promise=1)
    if _compares_vendors(clause) and US not in clause.vendor.masked(f"{column_name} {row_name}"):
        raise RefutedError("it is a rival's price")
    by_column, by_row = (words.has("price_label", fold(name)) for name in (column_name, row_name))
    period = sum_.rate.period or cards.period_in(labels, words.language)
    priced = by_column or by_row or words.has("plan_name", labels)
    if not _is_tag(sum_, words) or not (priced + (period in RECURRING) + cards.in_pricing_section(clause, words) >= 2):
        raise RefutedError("nothing shows that the table lists the vendor's prices", promise=1)
    if row_name and not (by_column or by_row) and words.has("plan_name", fold(column_name)) and _has_price_above(clause):
        raise RefutedError("it is a detail of a plan whose price stands above it", promise=1)
    plan = _own_name(sum_, words) or (row_name if by_column or words.has("plan_name", fold(row_name)) and not by_row else column_name)
    plan = cards.bare_name(plan)
    support = (clause.header_clause,) if clause.header_clause else ()
    return replace(sum_, layout="table", plan=plan or None, rate=replace(sum_.rate, period=period), support=support)


def _has_price_above(clause: Clause) -> bool:
    earlier = (clause.neighbour(-distance) for distance in range(1, 40))
    return any(row and row.passage.table == clause.passage.table and read_money(row.text) for row in earlier)


def _compares_vendors(clause: Clause) -> bool:
    """The vendor's name marks one column or one row, and so the others are rivals'."""
    table = clause.document.tables[clause.passage.table or 0]
    rows = [clause.document.text[slice(*row.cells[0])] for row in table.rows if row.cells]
    for names in ([name for name, _ in clause.cells[1:]], rows):
        own = [US in clause.vendor.masked(name) for name in names if len(name) < 40]
        if any(own) and not all(own):
            return True
    return False


def _in_sentence(sum_: Offer, words: Words) -> Offer:
    clause = sum_.clause
    text = fold(clause.vendor.masked(clause.text))
    before = text[: len(text) - len(clause.text) + sum_.money.start] if US in text else text[: sum_.money.start]
    asked = " ".join(other.plain for other in clause.lead_in_clauses[:1] if other.is_question)
    named = words.pattern(r"(?<!\w)({plan_name})(?: plan| tier)?\W{1,3}(?:\w+ ){0,3}$").search(fold(sum_.before))
    plan = sum_.before[slice(*named.span(1))] if named and sum_.before[named.start()].isupper() else None
    if not (sum_.rate.period or sum_.rate.unit or (plan and clause.page.kind == "pricing")):
        raise RefutedError("the sum is not given for a period or a unit", promise=1)
    if not (plan or words.has("costs", before[-80:]) or words.ends("from", fold(sum_.before))):
        raise RefutedError("nothing says that the sum is a price", promise=1)
    if not (plan or words.has("offering", f"{text} {asked}") or cards.in_pricing_section(clause, words)):
        raise RefutedError("nothing says that the price is the vendor's own", promise=2)
    if words.has("other_sum", words["reassurance"].sub("", before[:60])) or words.has("extra", asked):
        raise RefutedError("the sentence is a comparison or an example, or is about an extra", promise=1)
    return replace(sum_, plan=plan)
