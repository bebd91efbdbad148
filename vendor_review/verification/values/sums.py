"""The sums of money in a passage, each with the words beside it, and the checks that every list price must pass."""

import re
from dataclasses import dataclass, replace

from vendor_review.language.text import fold
from vendor_review.language.values.prices import Money, Rate, read_money, read_rate
from vendor_review.language.values.vocabulary import Words
from vendor_review.verification.clause import Clause
from vendor_review.verification.reading import NO_LEAD, RefutedError
from vendor_review.verification.values.context import is_struck

RECURRING = ("month", "year", "quarter")
_SEPARATOR = re.compile(r"[|·•;]")
_RANGE = re.compile(r" ?(?:[-–—]|to) ?")
_BETWEEN = re.compile(r"between \S+ and $")
_PERCENTAGE_AND = re.compile(r"\d[\d.,]* ?% ?\+ ?")
_HIGHEST_PRICE = 500_000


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


def sums_in(clause: Clause, words: Words) -> list[Offer]:
    text, start = clause.text, 0
    monies = read_money(text, words.language)
    sums: list[Offer] = []
    for money, end in zip(monies, [*(money.start for money in monies[1:]), len(text)], strict=False):
        rate = read_rate(text[:end], money.end, words.language)
        before, after = _SEPARATOR.split(text[start : money.start])[-1], text[rate.end : end]
        before = before[before.rfind("+") :] if sums and "+" in before else before
        if end < len(text) and not _SEPARATOR.search(after):
            after = re.split(r"(?<=\s)(?=[A-Z])|[(,]|\w+ *$", after)[0]  # the last words lead up to the next sum
        is_range = _RANGE.fullmatch(text, start, money.start) or _BETWEEN.search(text, 0, money.start)
        if sums and is_range and money.amount > sums[-1].money.amount:
            sums[-1] = replace(sums[-1], rate=rate, after="")
        else:
            sums.append(Offer(clause, money, rate, before, _SEPARATOR.split(after)[0]))
        start = rate.end
    return [sum_ for sum_ in sums or _beside_its_sign(clause, words) if sum_.money.amount]


def _beside_its_sign(clause: Clause, words: Words) -> list[Offer]:
    """Some cards set the currency sign in a box of its own, above the figure or below it."""
    for sign, is_above in ((clause.neighbour(-1), True), (clause.neighbour(1), False)):
        if sign and len(sign.text) < 5 and clause.text[:1].isdigit():
            for money in read_money(sign.text + clause.text if is_above else clause.text + sign.text, words.language):
                end = min(money.end - len(sign.text) * is_above, len(clause.text))
                rate = read_rate(clause.text, end, words.language)
                money = replace(money, start=0, end=end)
                return [Offer(clause, money, rate, "", clause.text[rate.end :], support=(sign,))]
    return []


def not_struck_out(sum_: Offer) -> None:
    if is_struck(sum_.clause, sum_.money.start, sum_.money.end):
        raise RefutedError("the price is struck out", NO_LEAD)


def not_another_sum(sum_: Offer, words: Words) -> None:
    before, after = (words["reassurance"].sub("", fold(side)) for side in (sum_.before, sum_.after))
    before = re.sub(r"\([^()]*\)|^.* [—–] ", "", before)
    attached = (
        words.pattern(r"[,(.—–+]|(?<!first) \d| {new_remark} " if sum_.rate.period else "[,(.—–+]| and ")
        .split(after)[0][:40]
        .rstrip()
    )
    attached = attached.removeprefix(" minimum") if sum_.rate.period and not before else attached
    near = f"{before[-70:]} _ {fold(sum_.rate.unit or '')} {attached}".strip()
    if sum_.money.amount > _HIGHEST_PRICE or words.has("other_sum", near) or words.starts("credit_after", after):
        raise RefutedError("the sum is not a price that the vendor asks", NO_LEAD)
    if words.has("extra", near) or words.has("is_extra", after[:40]):
        raise RefutedError("it is the price of an extra, not of a plan", 2 if sum_.rate.period else NO_LEAD)
    if words.ends("bound_before", before) or _is_added_on(sum_, before):
        raise RefutedError("the sum is a limit or a surcharge, not a price", NO_LEAD)
    if words.has("promotion", near):
        raise RefutedError("the price holds only at first, or only for some", promise=3)


def _is_added_on(sum_: Offer, before: str) -> bool:
    """After "+", unless it is the only recurring sum: "$199 setup + $49 a month"."""
    if not before.rstrip().endswith(("+", "plus")) or sum_.before.strip() == "Plus" or follows_a_percentage(sum_):
        return False
    earlier = [money for money in read_money(sum_.clause.text) if money.start < sum_.money.start]
    return not (sum_.rate.period and earlier and read_rate(sum_.clause.text, earlier[-1].end).period not in RECURRING)


def follows_a_percentage(sum_: Offer) -> bool:
    """The fixed part of a fee such as "2.9% + 30¢"."""
    return _PERCENTAGE_AND.fullmatch(sum_.clause.text, 0, sum_.money.start) is not None
