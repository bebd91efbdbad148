"""Whether a value meets a rule. What the value leaves open needs an answer: it never passes."""

from collections.abc import Iterator

from vendor_review.checklist.names import mentions
from vendor_review.checklist.policy.model import Fact, Result, Rule
from vendor_review.checklist.policy.places import relation

Doubt = tuple[Result, str]
PERIOD_MONTHS = {"month": 1, "year": 12}
_MISSING = {
    "hours": "no deadline is stated",
    "days": "no number of days is stated",
    "months": "it is not stated in months of fees",
    "percent": "no percentage is stated",
    "report_type": "the type is not stated",
}


def has_conditions(rule: Rule) -> bool:
    bounded = rule.at_most is not None or rule.at_least is not None
    return bounded or any((rule.one_of, rule.none_of, rule.only_in, rule.available_in))


def doubts(rule: Rule, fact: Fact) -> Iterator[Doubt]:
    """Each way in which the value falls short, with any words that the value does not say by itself."""
    if not has_conditions(rule):
        return
    if fact.value in (None, []):
        yield "needs_answer", _MISSING.get(fact.value_kind or "", "no value is stated")
    elif fact.value_kind == "price":
        yield from _price(rule, fact)
    elif fact.value_kind in ("places", "jurisdiction"):
        yield from _places(rule, fact.value if isinstance(fact.value, list) else [fact.value])
    elif fact.value_kind == "companies":
        yield from _companies(rule, fact)
    elif rule.one_of:
        if fact.value not in rule.one_of:
            yield "fail", ""
    else:
        yield from _figure(rule, fact.value)
        if fact.longest is not None and rule.at_most is not None and fact.longest > rule.at_most:
            yield "needs_answer", "with a weekend, that may be too long"


def _figure(rule: Rule, figure: float) -> Iterator[Doubt]:
    too_high = rule.at_most is not None and figure > rule.at_most
    if too_high or (rule.at_least is not None and figure < rule.at_least):
        yield "fail", ""


def _price(rule: Rule, fact: Fact) -> Iterator[Doubt]:
    currency, period = fact.details.get("currency"), fact.details.get("period")
    if currency != rule.currency:
        yield "needs_answer", f"the price is not known in {rule.currency}, and currencies are never converted"
    elif period not in PERIOD_MONTHS:
        yield "needs_answer", "the price is not by the month or year"
    else:
        yield from _figure(rule, round(fact.value * PERIOD_MONTHS[rule.period or "month"] / PERIOD_MONTHS[period], 6))


def _places(rule: Rule, places: list[str]) -> Iterator[Doubt]:
    if allowed := rule.only_in or rule.one_of:
        yield from _confined({place: relation(place, allowed) for place in places}, wanted="inside")
    if rule.none_of:
        yield from _confined({place: relation(place, rule.none_of) for place in places}, wanted="outside")
    if rule.available_in:
        found = {relation(place, rule.available_in) for place in places}
        if "inside" not in found:
            yield ("needs_answer", "the place is not named exactly enough") if "unsure" in found else ("fail", "")


def _confined(relations: dict[str, str], wanted: str) -> Iterator[Doubt]:
    """A list of places does not say whether data is in all of them, or in one that the customer chooses."""
    others = [place for place, found in relations.items() if found not in (wanted, "unsure")]
    if len(others) == len(relations):
        yield "fail", ""
    elif others:
        yield "needs_answer", f"ask whether our data can be kept out of {', '.join(others)}"
    elif "unsure" in relations.values():
        yield "needs_answer", "the place is not named exactly enough"


def _companies(rule: Rule, fact: Fact) -> Iterator[Doubt]:
    named = [name for name in fact.value if any(mentions(name, company) for company in rule.none_of)]
    if named:
        yield "fail", f"the list holds {', '.join(named)}"
    elif fact.details.get("partial"):
        yield "needs_answer", "only part of the list could be read"
