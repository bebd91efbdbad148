"""What the register shows. An entry keeps a few words of a report, so that thousands fit in memory."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from sys import intern
from urllib.parse import urlsplit

from vendor_review.portfolio.lists import SkippedRow, Vendor
from vendor_review.portfolio.register.subprocessors import Shared, shared_subprocessors
from vendor_review.reports import Report, wording
from vendor_review.reports.decisions import outcome_name
from vendor_review.reports.questions import open_contradictions, open_questions
from vendor_review.state.run import is_finished

# In the order in which they need attention.
VERDICTS = {
    "fail": wording.RESULTS["fail"],
    "needs_answer": wording.RESULTS["needs_answer"],
    "not_reviewed": "Not reviewed",
    "pass": wording.RESULTS["pass"],
    "no_policy": "No policy",
}


@dataclass(frozen=True, slots=True)
class Entry:
    vendor: Vendor
    name: str
    run_id: str
    status: str
    verdict: str
    reason: str
    next_review: date
    policy: str = ""
    reviewed: str = ""
    verified: int | None = None
    questions: tuple[str, ...] = ()  # blockers first
    changed: str = ""
    has_changed: bool = False
    sign_off: str = ""
    subprocessors: tuple[str, ...] = ()
    partial_subprocessors: bool = False
    report_path: str | None = None  # from the register's folder


@dataclass(frozen=True)
class Register:
    title: str
    day: date
    entries: list[Entry]  # in the order of the list
    skipped: list[SkippedRow]

    @property
    def verdicts(self) -> dict[str, int]:
        counts = Counter(entry.verdict for entry in self.entries)
        return {verdict: counts[verdict] for verdict in VERDICTS if counts[verdict]}

    @cached_property
    def shared(self) -> list[Shared]:
        return shared_subprocessors([entry.subprocessors for entry in self.entries])

    @property
    def subprocessor_coverage(self) -> str:
        known = sum(bool(entry.subprocessors) for entry in self.entries)
        partial = sum(entry.partial_subprocessors for entry in self.entries)
        remark = f", {partial} of them only in part" if partial else ""
        of = wording.counted(len(self.entries), "vendor")
        return f"The subprocessors of {known} of {of} could be read{remark}, so each count is a lower bound."


def entry_of(vendor: Vendor, report: Report, next_review: date, report_path: str) -> Entry:
    state, previous = report.state, report.previous
    name = vendor.name or state["vendor_name"]
    if not is_finished(state["status"]):
        reason = state["terminal_reason"] or wording.UNFINISHED
        return Entry(
            vendor, name, state["run_id"], state["status"], "not_reviewed", reason, next_review, report_path=report_path
        )
    return Entry(
        vendor=vendor,
        name=name,
        run_id=state["run_id"],
        status=state["status"],
        verdict=report.assessment.result if report.assessment else "no_policy",
        reason=_reason(report),
        next_review=next_review,
        policy=report.assessment.policy if report.assessment else "",
        reviewed=report.date,
        verified=sum(finding.verified for finding in report.findings.values()),
        questions=_questions(report),
        changed=previous["summary"] if previous else "First review.",
        has_changed=bool(previous and previous["changed"]),
        sign_off=_sign_off(report),
        subprocessors=tuple(intern(row["name"]) for row in report.subprocessors),
        partial_subprocessors=report.subprocessors_partial,
        report_path=report_path,
    )


def entry_without_report(vendor: Vendor, run_id: str, reason: str, day: date) -> Entry:
    return Entry(vendor, vendor.name or urlsplit(vendor.url).netloc, run_id, "failed", "not_reviewed", reason, day)


def _reason(report: Report) -> str:
    blockers = report.assessment.unmet("blocker") if report.assessment else []
    failed, unanswered = ([o.title for o in blockers if o.result == result] for result in ("fail", "needs_answer"))
    concerns = len(report.assessment.unmet("concern")) if report.assessment else 0
    parts = (
        None if report.state["pages"] else "no page could be read",
        f"fails: {', '.join(failed)}" if failed else None,
        f"unanswered: {', '.join(unanswered)}" if unanswered else None,
        wording.counted(concerns, "concern") if concerns else None,
        "judged with a reviewer's override" if any(finding.override for finding in report.findings.values()) else None,
        wording.status_text(report.state),
    )
    return " ".join(wording.sentence(part) for part in parts if part)


def _questions(report: Report) -> tuple[str, ...]:
    contradicted = (finding for finding, entry in open_contradictions(report) if not entry.settled)
    findings = (*(question.finding for question in open_questions(report)), *contradicted)
    return tuple(dict.fromkeys(intern(finding.title) for finding in findings))


def _sign_off(report: Report) -> str:
    if (sign_off := report.sign_off) is None:
        return ""
    stale = "; a finding was overridden since" if report.decisions[-1]["kind"] == "override" else ""
    return f"{outcome_name(sign_off)} by {sign_off['reviewer']} on {sign_off['decided_at'][:10]}{stale}"
