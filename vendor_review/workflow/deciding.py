"""Recording what a person decided. Decisions go to a log beside the run, so no checkpoint is touched."""

import os
import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import cast, get_args

from vendor_review.checklist.entries import MistakeError, check_names
from vendor_review.checklist.policy.rules import choice
from vendor_review.errors import InputError, StoreError
from vendor_review.reports import Report, render
from vendor_review.reports.decisions import Decision, Override, SignOff, SignOffOutcome
from vendor_review.reports.escaping import single_line
from vendor_review.state.findings import Answer
from vendor_review.state.run import VendorReviewState, is_finished, timestamp
from vendor_review.store import Store
from vendor_review.store.base import DECISIONS_LOG
from vendor_review.store.publishing import publish
from vendor_review.workflow.typed_values import typed_value


def new_override(
    report: Report, reviewer: str, requirement: str, answer: str, value: str | None, reason: str
) -> Override:
    # Reports show titles, not ids.
    by_title = {finding.title.casefold(): name for name, finding in report.findings.items()}
    if requirement not in report.findings:
        requirement = by_title.get(single_line(requirement).casefold(), requirement)
    try:
        check_names([requirement], report.findings, "requirement")
        answer = choice(answer, ("yes", "no", "unknown"), "answer")
        if value is not None and answer != "yes":
            raise MistakeError("a value goes only with the answer yes")
        kind = report.findings[requirement].value_kind
        parsed, details = (None, {}) if value is None else typed_value(single_line(value), kind)
    except MistakeError as mistake:
        raise InputError(f"cannot override: {mistake}") from None
    return Override(
        kind="override",
        reviewer=_filled(reviewer, "the reviewer's name"),
        decided_at=timestamp(),
        reason=_filled(reason, "the reason"),
        requirement=requirement,
        answer=None if answer == "unknown" else cast(Answer, answer),
        value=parsed,
        details=details,
    )


def new_sign_off(
    report: Report, reviewer: str, outcome: str, conditions: Sequence[str], next_review: str | None, reason: str | None
) -> SignOff:
    try:
        outcome = choice(re.sub(r"[ -]", "_", outcome), get_args(SignOffOutcome), "sign-off")
    except MistakeError as mistake:
        raise InputError(str(mistake).replace("_", "-")) from None
    if (outcome == "approved_with_conditions") != bool(conditions):
        raise InputError("approved-with-conditions needs a --condition, and no other sign-off takes one")
    assessment = report.assessment
    return SignOff(
        kind="sign_off",
        reviewer=_filled(reviewer, "the reviewer's name"),
        decided_at=timestamp(),
        reason=single_line(reason or "") or None,
        outcome=cast(SignOffOutcome, outcome),
        conditions=[_filled(condition, "a condition") for condition in conditions],
        next_review=None if next_review is None else _future_date(next_review),
        policy=assessment.policy if assessment else None,
        policy_result=assessment.result if assessment else None,
    )


def record_decision(state: VendorReviewState, store: Store, decision: Decision) -> None:
    if not is_finished(state["status"]):
        run = state["run_id"][:8]
        raise InputError(f"run {run} has not finished, so there is nothing to decide; `vendor-review resume {run}`")
    store.append(state["run_id"], DECISIONS_LOG, dict(decision))


def republish(report: Report, store: Store) -> None:
    """The run vouches for the files that it published, so decisions go into a further copy beside each."""
    for publication in report.state["publications"]:
        body = render(report, publication["format"])
        beside, fallback = _decided_paths(report.state, store, publication["path"])
        try:
            publish(beside if beside.parent.is_dir() else fallback, publication["format"], body)
        except StoreError:
            publish(fallback, publication["format"], body)


def current_html(report: Report, store: Store) -> Path | None:
    """The HTML report that holds every decision, if it is still there."""
    published = next((entry["path"] for entry in report.state["publications"] if entry["format"] == "html"), None)
    if published is None:
        return None
    paths = _decided_paths(report.state, store, published) if report.decisions else (Path(published),)
    return max((path for path in paths if path.is_file()), key=lambda path: path.stat().st_mtime, default=None)


def has_lost_decisions(state: VendorReviewState, store: Store) -> bool:
    """Only a decision leaves a further copy of the report, so a copy without one shows that the log is gone."""
    copies = (path for entry in state["publications"] for path in _decided_paths(state, store, entry["path"]))
    is_gone = not store.entries(state["run_id"], DECISIONS_LOG) and any(map(os.path.isfile, copies))
    return is_gone or store.has_lost_entries(state["run_id"], DECISIONS_LOG)


def _decided_paths(state: VendorReviewState, store: Store, published: str) -> tuple[Path, Path]:
    beside = Path(published).with_stem(Path(published).stem + "-decided")
    return beside, store.run_folder(state["run_id"]) / f"report-decided{beside.suffix}"


def _filled(text: str, what: str) -> str:
    if not single_line(text):
        raise InputError(f"{what} is empty")
    return single_line(text)


def _future_date(text: str) -> str:
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        raise InputError(f"the next review, {text!r}, is not a date; write it as YYYY-MM-DD") from None
    if day < date.today():
        raise InputError(f"the next review, {day}, is in the past")
    return day.isoformat()
