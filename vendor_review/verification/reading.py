"""What verification makes of one proposal: a reading, or the reason why there is none."""

from dataclasses import dataclass, field
from typing import Any

from vendor_review.state.findings import Answer, Citation, Conflict, Value
from vendor_review.verification.clause import Clause

NO_LEAD = -3  # the promise of a passage that is not about the requirement at all


class RefutedError(Exception):
    """A check shows that the passage is not evidence. No referee can overrule it."""

    def __init__(self, reason: str, promise: int = 0) -> None:
        super().__init__(reason)
        self.promise = promise  # how good a lead the passage still is for a person, from 0


class UnprovenError(RefutedError):
    """No check objects, but none finds the claim in the passage either. A referee may."""


@dataclass(eq=False)
class Reading:
    """What a passage says about a requirement, in verification's own reading."""

    clause: Clause  # the main one
    answer: Answer
    citations: list[Citation]
    sentence: str
    value: Value = None
    value_spans: list[Citation] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)
    qualifiers: list[str] = field(default_factory=list)
    checks: list[str] = field(default_factory=list)
    strength: int = 1  # how fully the wording proves the answer: -1 hints at it, 0 implies it, 1 says it, 2 outright
    found_by: str = "local"


@dataclass
class Outcome:
    """The reading that stands, if any does, among all the readings for a requirement."""

    reading: Reading | None
    conflicts: list[Conflict] = field(default_factory=list)
    hints: list[Reading] = field(default_factory=list)  # too weak to stand, but leads for a person
