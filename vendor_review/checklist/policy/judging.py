"""Applies a policy to facts. Blockers decide the result; concerns are only listed."""

from collections.abc import Iterable, Iterator, Mapping

from vendor_review.checklist.policy.conditions import doubts, has_conditions
from vendor_review.checklist.policy.model import Assessment, Fact, Outcome, Policy, Result, Rule

_WORST_FIRST: tuple[Result, ...] = ("fail", "needs_answer", "pass")
_UNITS = {"hours": " hours", "days": " days", "months": " months of fees", "percent": "%"}


def assess(policy: Policy, facts: Mapping[str, Fact], *, finished: bool = True) -> Assessment:
    """An unfinished review never passes: a page that is read later can take a finding back."""
    outcomes = tuple(_outcome(rule, facts) for rule in policy.rules)
    results = [outcome.result for outcome in outcomes if outcome.rule.level == "blocker"]
    return Assessment(policy.name, _worst([*results, "pass" if finished else "needs_answer"]), outcomes)


def _worst(results: Iterable[Result]) -> Result:
    return min(results, key=_WORST_FIRST.index, default="pass")


def _outcome(rule: Rule, facts: Mapping[str, Fact]) -> Outcome:
    fact, others = facts[rule.requirement], [facts[name] for name in rule.or_else]
    need = ", or else ".join([_need(rule, fact.value_kind), *(other.title for other in others)])
    result, remark = _judge(rule, fact)
    reason = f"{fact.summary}; {remark}" if remark else fact.summary
    if result != "pass":
        if met := next((other for other in others if other.answer == "yes"), None):
            reason = f"{reason}, but {met.title}: {met.summary}"
            return Outcome(rule, fact.title, need, "pass", reason, met.overridden, met_by=met.title)
        reason += "".join(f"; {other.title}: {other.summary}" for other in others)
        result = "needs_answer" if any(other.answer is None for other in others) else result
    return Outcome(rule, fact.title, need, result, reason, fact.overridden, unknown=fact.answer is None)


def _judge(rule: Rule, fact: Fact) -> tuple[Result, str]:
    if fact.answer is None:
        return "needs_answer", ""
    if fact.answer == "no" and rule.answer == "yes":
        return _judge_no(rule, fact)
    if rule.answer not in ("any", fact.answer):
        return "fail", ""
    found = list(doubts(rule, fact))
    worst = _worst(result for result, _ in found)
    return worst, "; ".join(dict.fromkeys(remark for result, remark in found if result == worst and remark))


def _judge_no(rule: Rule, fact: Fact) -> tuple[Result, str]:
    """For three requirements, "no" is not the opposite of what the rule asks for."""
    if rule.requirement == "liability_cap" and rule.at_least is not None and rule.at_most is None:
        return "pass", "no cap is higher than any cap"
    if fact.value_kind == "companies":
        return "needs_answer", "it uses none, or its list is not public"
    if fact.value_kind == "price" and has_conditions(rule):
        return "needs_answer", "prices come by quote"
    return "fail", ""


def _need(rule: Rule, value_kind: str | None) -> str:
    return " and ".join(_conditions(rule, value_kind)) or ("an answer" if rule.answer == "any" else f"a {rule.answer}")


def _conditions(rule: Rule, value_kind: str | None) -> Iterator[str]:
    unit = f" {rule.currency} a {rule.period}" if rule.currency else _UNITS.get(value_kind or "", "")
    for words, bound in (("at least", rule.at_least), ("at most", rule.at_most)):
        if bound is not None:
            yield f"{words} {bound:.12g}{unit}"
    for words, choices in (
        ("", rule.one_of),
        ("anything but ", rule.none_of),
        ("storage only in ", rule.only_in),
        ("storage available in ", rule.available_in),
    ):
        if choices:
            yield words + " or ".join(choice.replace("type", "Type ") if not words else choice for choice in choices)
