"""One requirement, with everything that belongs beside it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from vendor_review.checklist.policy import Fact
from vendor_review.reports import wording
from vendor_review.reports.decisions import Override, override_answer
from vendor_review.state.findings import Evidence, RejectedPassage, RequirementState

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

    @property
    def title(self) -> str:
        return self.state["title"]

    @property
    def verified(self) -> bool:
        return self.state["status"] == "verified"

    @property
    def value_text(self) -> str:
        value = self.state["value"]
        if self.value_kind in ("jurisdiction", "places") and isinstance(value, str | list):
            return ", ".join(map(self.place_name, [value] if isinstance(value, str) else value))
        return wording.value_text(value, self.value_kind, self.state["details"])

    @property
    def answer_text(self) -> str:
        return wording.answer_text(self.state["answer"], self.value_text, self.value_kind)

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
            summary = f"{override_answer(override, self.value_kind)} (override by {override['reviewer']}, not verified)"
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
