"""A policy, the facts that it is applied to, and what comes of that."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Literal, NamedTuple, Self

FORMAT = 1

Level = Literal["blocker", "concern"]
Result = Literal["pass", "fail", "needs_answer"]


@dataclass(frozen=True)
class Rule:
    requirement: str
    level: Level
    answer: Literal["yes", "no", "any"] = "yes"
    at_most: float | None = None
    at_least: float | None = None
    currency: str | None = None
    period: str | None = None
    one_of: tuple[str, ...] = ()
    none_of: tuple[str, ...] = ()
    only_in: tuple[str, ...] = ()
    available_in: tuple[str, ...] = ()
    or_else: tuple[str, ...] = ()  # requirements whose "yes" will do instead
    note: str | None = None


@dataclass(frozen=True)
class Policy:
    name: str
    rules: tuple[Rule, ...]

    def dump(self) -> dict[str, Any]:
        """The form in which a run keeps its policy: plain JSON, without what a rule leaves unsaid."""
        rules = [
            {key: list(value) if isinstance(value, tuple) else value for key, value in given if value not in (None, ())}
            for given in (asdict(rule).items() for rule in self.rules)
        ]
        return {"format": FORMAT, "name": self.name, "rules": rules}

    @classmethod
    def load(cls, dumped: Mapping[str, Any]) -> Self:
        return cls(dumped["name"], tuple(map(_thaw, dumped["rules"])))


def _thaw(rule: Mapping[str, Any]) -> Rule:
    known = {entry.name: rule[entry.name] for entry in fields(Rule) if entry.name in rule}
    known.update({key: tuple(value) for key, value in known.items() if isinstance(value, list)})
    return Rule(**known)


@dataclass(frozen=True)
class Fact:
    """What is held to be so about one requirement: a finding, or a reviewer's override of it."""

    title: str
    value_kind: str | None
    answer: str | None
    summary: str  # the answer and value in words, or why there is none
    value: Any = None
    details: Mapping[str, Any] = field(default_factory=dict)
    longest: float | None = None  # for a value in business days or hours, the time that may really pass
    overridden: bool = False


class Outcome(NamedTuple):
    rule: Rule
    title: str
    need: str
    result: Result
    reason: str
    overridden: bool
    unknown: bool = False  # there is no answer at all, as against one that leaves the rule open
    met_by: str | None = None  # the title of the requirement that did instead


class Assessment(NamedTuple):
    policy: str
    result: Result
    outcomes: tuple[Outcome, ...]

    def unmet(self, level: Level) -> list[Outcome]:
        """Failures first."""
        found = [outcome for outcome in self.outcomes if outcome.rule.level == level and outcome.result != "pass"]
        return sorted(found, key=lambda outcome: outcome.result != "fail")
