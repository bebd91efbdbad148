"""The first screen: what a person who reads nothing else must know."""

from collections.abc import Iterator

import htpy as h

from vendor_review.checklist.policy import Outcome
from vendor_review.reports import wording
from vendor_review.reports.decisions import override_answer
from vendor_review.reports.findings import FindingView
from vendor_review.reports.formats.html.parts import anchor, outcome_tag, source, tag
from vendor_review.reports.report import Report

_AT_A_GLANCE = ("legal_entity", "governing_law", "data_location", "pricing", "soc2", "ai_training")
_SIGN_OFF_TONES = {"approved": "pass", "approved_with_conditions": "needs_answer", "rejected": "fail"}


def memo(report: Report) -> h.Node:
    state = report.state
    facts = (source(state["vendor_url"]), h.time[report.date], report.coverage, wording.model_text(state))
    heading = h.header[
        h.p(".eyebrow")["Vendor review"],
        h.h1[h.bdi[state["vendor_name"]]],
        h.ul(".facts")[(h.li[fact] for fact in facts if fact)],
    ]
    panels = h.div(".panels")[h.div[_problems(report)], h.div[_gaps(report)]] if report.has_findings else None
    return h.section(".memo", aria_label="Memo")[
        heading, _verdict(report), _notices(report), panels, h.p(".meaning")[wording.MEANING]
    ]


def _verdict(report: Report) -> h.Node:
    tone: str
    if assessment := report.assessment:
        tone, label, word = assessment.result, f"Policy: {assessment.policy}", wording.RESULTS[assessment.result]
        detail = wording.sentence(wording.verdict_text(assessment))
    else:
        tone, label, word = "plain", "No policy applied", "No verdict"
        detail = "Export with --policy low, standard or high to get one."
    cells = sorted("verified" if finding.verified else "unknown" for finding in report.findings.values())[::-1]
    return h.div(class_=f"verdict {tone}")[
        h.div[h.p(".eyebrow")[label], h.p(".word")[word], h.p[detail]],
        h.div(".tally")[h.div(".bar", aria_hidden="true")[(h.i(class_=cell) for cell in cells)], h.p[report.tally]],
    ]


def _notices(report: Report) -> Iterator[h.Node]:
    if status := wording.status_text(report.state):
        yield h.p(class_=f"notice {'fail' if report.state['status'] == 'failed' else 'needs_answer'}")[status]
    if sign_off := report.sign_off:
        yield h.p(class_=f"notice {_SIGN_OFF_TONES[sign_off['outcome']]}")[h.b["Sign-off. "], report.sign_off_text]
    if report.previous:
        yield h.p(".notice.plain")[report.previous["summary"]]


def _problems(report: Report) -> Iterator[h.Node]:
    if assessment := report.assessment:
        yield _panel("Blockers", [_unmet(outcome) for outcome in assessment.unmet("blocker")], "None.")
    else:
        yield _at_a_glance(report)
    contradictions = [
        h.li[_to(finding), " ", tag("Settled") if entry.settled else tag("Open", "fail"), h.p[entry.explanation]]
        for finding, entry in report.contradictions
    ]
    yield _panel("Contradictions", contradictions, "None found.")
    overridden = [
        h.li[
            _to(finding), h.p[f"{override_answer(entry, finding.value_kind)}, says {entry['reviewer']} (not verified)"]
        ]
        for finding in report.findings.values()
        if (entry := finding.override)
    ]
    yield _panel("Overrides", overridden)


def _gaps(report: Report) -> Iterator[h.Node]:
    if assessment := report.assessment:
        yield _panel("Concerns", [_unmet(outcome, brief=True) for outcome in assessment.unmet("concern")])
    unknown = [
        h.li[h.p(".why")[why.capitalize()], h.ul(".names")[(h.li[_to(finding)] for finding in findings)]]
        for why, findings in report.unknowns.items()
    ]
    yield _panel("Unknown, and why", unknown, "Nothing is unknown.")
    yield _panel("Notes", [h.li[h.p[note]] for note in report.notes])


def _at_a_glance(report: Report) -> h.Node:
    shown = [report.findings[name] for name in _AT_A_GLANCE if name in report.findings]
    rows = [h.li(".pair")[_to(finding), h.span[finding.answer_text]] for finding in shown if finding.verified]
    return _panel("At a glance", rows)


def _unmet(outcome: Outcome, *, brief: bool = False) -> h.Node:
    name = h.a(href=f"#{anchor(outcome.rule.requirement)}")[outcome.title]
    said_elsewhere = brief and outcome.result == "needs_answer" and outcome.reason.startswith("unknown")
    return h.li[name, " ", outcome_tag(outcome), None if said_elsewhere else h.p[wording.outcome_text(outcome)]]


def _to(finding: FindingView) -> h.Node:
    return h.a(href=f"#{anchor(finding.id)}")[finding.title]


def _panel(title: str, items: list[h.Node] | list[h.Element], if_empty: str | None = None) -> h.Node:
    if not items and if_empty is None:
        return None
    return h.section(".panel")[h.h2[title], h.ul[items] if items else h.p(".none")[if_empty]]
