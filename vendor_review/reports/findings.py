"""One requirement, with everything that belongs beside it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from vendor_review.checklist.policy import Fact
from vendor_review.reports import wording
from vendor_review.reports.decisions import Override, override_text
from vendor_review.state.findings import Evidence, RejectedPassage, RequirementState, Value

_WORKING_TIME = re.compile(r"business|working|werktag|arbeitstag|geschäftstag|ouvr[ée]|ouvrable|hábil|laborable", re.I)
_HOURS = re.compile(r"hour|stunde|heure|hora", re.I)


class Disagreement(NamedTuple):
    """A contradiction. If it is settled, the side that prevails comes first."""

    settled: bool
    explanation: str
    sides: list[Evidence]


@dataclass(frozen=True)
class FindingView:
    id: str
    state: RequirementState
    value_kind: str | None
    evidence: list[Evidence]
    contradictions: list[Disagreement]
    override: Override | None  # the latest
    place_name: Callable[[str], str]
    standard: bool = True

    @property
    def title(self) -> str:
        return self.state["title"]

    @property
    def verified(self) -> bool:
        return self.state["status"] == "verified"

    @property
    def value_text(self) -> str:
        return self._in_words(self.state["value"], self.state["details"])

    def _in_words(self, value: Value, details: dict[str, Any]) -> str:
        if self.value_kind in ("jurisdiction", "places") and isinstance(value, str | list):
            return ", ".join(map(self.place_name, [value] if isinstance(value, str) else value))
        return wording.value_text(value, self.value_kind, details)

    def answer_of(self, override: Override) -> str:
        """Companies are named in full, since no table lists those of an override."""
        value = override["value"]
        if self.value_kind == "companies" and isinstance(value, list):
            return wording.listed(value, len(value))
        return wording.answer_text(override["answer"], self._in_words(value, override["details"]), self.value_kind)

    @property
    def override_text(self) -> str:
        return override_text(self.override, self.answer_of(self.override)) if self.override else ""

    @property
    def question(self) -> str | None:
        """What is left to ask, if the finding is unknown and no reviewer has answered it."""
        return self.state["question"] if self.fact.answer is None else None

    @property
    def answer_text(self) -> str:
        return wording.answer_text(self.state["answer"], self.value_text, self.value_kind)

    @property
    def statement(self) -> str:
        """A yes to a user's own requirement means little without its question."""
        sentence = self.state["finding"] or ""
        return sentence if self.standard else f"{sentence} We asked: {self.state['question']}"

    @property
    def why_unknown(self) -> str:
        reason = self.state["unknown_reason"]
        return "" if self.verified else wording.UNKNOWN_REASONS.get(reason, reason) if reason else wording.UNFINISHED

    @property
    def summary(self) -> str:
        """ "yes, 72 hours (on request)", or "unknown (behind a login)"."""
        remark = "; ".join(self.state["qualifiers"]) or self.why_unknown
        return f"{self.answer_text} ({remark})" if remark else self.answer_text

    @property
    def method(self) -> str:
        checks = ", ".join(check.replace("_", " ") for check in self.state["checks"])
        return f"Found by {wording.finder_text(self.state['found_by'])}." + (f" Checks: {checks}." if checks else "")

    @property
    def supplied(self) -> bool:
        return any(item["source"] == "supplied" for item in self.evidence)

    @property
    def evidence_by_page(self) -> list[list[Evidence]]:
        grouped: dict[tuple[str, int | None], list[Evidence]] = {}
        for item in self.evidence:
            grouped.setdefault((item["text_hash"], item["page"]), []).append(item)
        return list(grouped.values())

    @property
    def lead(self) -> RejectedPassage | None:
        """For an unknown, the passage that came nearest to being evidence."""
        if self.verified or self.contradictions:
            return None
        return next((passage for passage in self.state["rejected"] if passage["excerpt"]), None)

    @property
    def fact(self) -> Fact:
        """What a policy judges: the reviewer's override if there is one, else the finding."""
        if override := self.override:
            summary = f"{self.answer_of(override)} (override by {override['reviewer']}, not verified)"
            answer, value, details = override["answer"], override["value"], override["details"]
            return Fact(self.title, self.value_kind, answer, summary, value, details, overridden=True)
        state = self.state
        answer = state["answer"] if self.verified else None
        return Fact(self.title, self.value_kind, answer, self.summary, state["value"], state["details"], self._longest)

    @property
    def _longest(self) -> float | None:
        value, words = self.state["value"], " ".join(span["text"] for span in self.state["value_spans"])
        if not isinstance(value, int | float) or not _WORKING_TIME.search(words):
            return None
        stretch = 168 / 40 if _HOURS.search(words) else 7 / 5
        return value * stretch + (48 if self.value_kind == "hours" else 2)
