"""All that a report shows, in the shape that every format needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from typing_extensions import TypedDict

from vendor_review.checklist import Checklist
from vendor_review.checklist.policy import Assessment, Outcome, Policy, assess
from vendor_review.reports import wording
from vendor_review.reports.decisions import Decision, SignOff, override_text, sign_off_text
from vendor_review.reports.findings import Disagreement, FindingView
from vendor_review.state.run import Problem, VendorReviewState, is_finished

_NOT_ABOUT_A_PAGE = ("model", "fatal", "time_limit")
_LEADS_SHOWN = 10


class PreviousReview(TypedDict):
    run_id: str
    started_at: str
    summary: str  # what changed since, in one line
    changed: list[str]


@dataclass(frozen=True)
class Report:
    state: VendorReviewState
    checklist: Checklist
    text_of: Callable[[str], str | None]  # a stored text by its hash; None if it is lost
    policy: Policy | None = None
    decisions: Sequence[Decision] = ()  # oldest first
    previous: PreviousReview | None = None
    place_name: Callable[[str], str] = str  # from a code; few readers know that US-DE is not Germany
    lost_decisions: bool = False

    @property
    def date(self) -> str:
        return self.state["started_at"][:10]

    @property
    def has_findings(self) -> bool:
        """A review that stopped before its first page has nothing to tabulate."""
        return bool(self.state["pages"]) or is_finished(self.state["status"])

    @cached_property
    def findings(self) -> dict[str, FindingView]:
        evidence = {item["evidence_id"]: item for item in self.state["evidence"]}
        overrides = {entry["requirement"]: entry for entry in self.decisions if entry["kind"] == "override"}
        return {
            name: FindingView(
                id=name,
                state=requirement,
                value_kind=self.checklist.requirements[name].value_kind,
                evidence=[evidence[identifier] for identifier in requirement["evidence_ids"]],
                contradictions=[
                    Disagreement(entry["settled"], entry["explanation"], [evidence[i] for i in entry["evidence_ids"]])
                    for entry in self.state["contradictions"]
                    if entry["requirement"] == name
                ],
                override=overrides.get(name),
                place_name=self.place_name,
                standard=self.checklist.requirements[name].standard,
            )
            for name, requirement in self.state["requirements"].items()
        }

    @cached_property
    def assessment(self) -> Assessment | None:
        if self.policy is None:
            return None
        facts = {name: finding.fact for name, finding in self.findings.items()}
        return assess(self.policy, facts, finished=is_finished(self.state["status"]))

    def outcome_of(self, requirement: str) -> Outcome | None:
        outcomes = self.assessment.outcomes if self.assessment else ()
        return next((outcome for outcome in outcomes if outcome.rule.requirement == requirement), None)

    @property
    def topics(self) -> dict[str, list[FindingView]]:
        grouped: dict[str, list[FindingView]] = {}
        for finding in self.findings.values():
            grouped.setdefault(finding.state["topic"], []).append(finding)
        return grouped

    @property
    def unknowns(self) -> dict[str, list[FindingView]]:
        """By reason, with plain silence last."""
        grouped: dict[str, list[FindingView]] = {reason: [] for reason in wording.UNKNOWN_REASONS.values()}
        for finding in self.findings.values():
            if not finding.verified:
                grouped.setdefault(finding.why_unknown, []).append(finding)
        return {reason: findings for reason, findings in grouped.items() if findings}

    @property
    def contradictions(self) -> list[tuple[FindingView, Disagreement]]:
        """Unsettled ones first."""
        found = [(finding, entry) for finding in self.findings.values() for entry in finding.contradictions]
        return sorted(found, key=lambda pair: pair[1].settled)

    @property
    def tally(self) -> str:
        verified = sum(finding.verified for finding in self.findings.values())
        rest = "unknown" if is_finished(self.state["status"]) else "still open"
        return f"{verified} verified, {len(self.findings) - verified} {rest}"

    @property
    def coverage(self) -> str:
        supplied = len(self.state["pages"]) - self.state["pages_fetched"]
        pages = f"{wording.counted(self.state['pages_fetched'], 'page')} read"
        return f"{pages}, {wording.counted(supplied, 'document')} supplied" if supplied else pages

    @property
    def unread(self) -> list[Problem]:
        """Pages that could not be read, or only in part. Those that might have answered an unknown come first."""
        unknown = {name for name, finding in self.findings.items() if not finding.verified}
        pages = [problem for problem in self.state["errors"] if _about_a_page(problem)]
        if self.state["status"] == "max_steps_reached":
            leads, reason = self.state["discovered_urls"][:_LEADS_SHOWN], "not reached within the budget"
            pages += [Problem(url=url, kind="budget", reason=reason, requirements=[]) for url in leads]
        return sorted(pages, key=lambda problem: unknown.isdisjoint(problem["requirements"]))

    def obstacles_to(self, finding: FindingView) -> list[Problem]:
        return [] if finding.verified else [entry for entry in self.unread if finding.id in entry["requirements"]]

    @property
    def notes(self) -> list[str]:
        others = [entry for entry in self.state["errors"] if not _about_a_page(entry) and entry["kind"] != "fatal"]
        reasons = (wording.sentence(entry["reason"]) for entry in others)
        return list(dict.fromkeys([*self.warnings, *self.state["notes"], *reasons]))

    @property
    def warnings(self) -> list[str]:
        return [wording.LOST_DECISIONS] if self.lost_decisions else []

    @property
    def sign_off(self) -> SignOff | None:
        """The latest, which is the one in force."""
        return next((entry for entry in reversed(self.decisions) if entry["kind"] == "sign_off"), None)

    @property
    def sign_off_text(self) -> str | None:
        if self.sign_off is None:
            return None
        stale = self.decisions[-1]["kind"] == "override"
        return sign_off_text(self.sign_off) + (" A finding was overridden after this sign-off." if stale else "")

    def decision_text(self, decision: Decision) -> str:
        if decision["kind"] == "sign_off":
            text, current = sign_off_text(decision), decision is self.sign_off
        else:
            finding = self.findings[decision["requirement"]]
            text = f"{finding.title}: {override_text(decision, finding.answer_of(decision))}"
            current = decision is finding.override
        return text if current else f"{text} (Superseded.)"

    @property
    def plans(self) -> list[dict[str, Any]]:
        pricing = self.finding_of_kind("price")
        return list(pricing.state["details"].get("plans") or []) if pricing else []

    @property
    def subprocessors(self) -> list[dict[str, Any]]:
        """Each with a name, and a purpose and a country that may be None."""
        finding = self.finding_of_kind("companies")
        if finding is None or not isinstance(names := finding.state["value"], list):
            return []
        described = {row["name"]: row for row in finding.state["details"].get("subprocessors") or []}
        rows = [(name, described.get(name, {})) for name in names]
        return [
            {
                "name": name,
                "purpose": row.get("purpose"),
                "country": row.get("country") and self._places(row["country"]),
            }
            for name, row in rows
        ]

    def _places(self, codes: str) -> str:
        return ", ".join(map(self.place_name, codes.split(", ")))

    @property
    def subprocessors_partial(self) -> bool:
        finding = self.finding_of_kind("companies")
        if finding is None:
            return False
        cut_short = {entry["url"] for entry in self.state["errors"] if entry["kind"] == "partial_list"}
        cited = {item["url"] for item in finding.evidence}
        return bool(finding.state["details"].get("partial") or cut_short & cited)

    def finding_of_kind(self, value_kind: str) -> FindingView | None:
        return next((finding for finding in self.findings.values() if finding.value_kind == value_kind), None)


def _about_a_page(problem: Problem) -> bool:
    return bool(problem["url"]) and problem["kind"] not in _NOT_ABOUT_A_PAGE
