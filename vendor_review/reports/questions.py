"""What is left to ask the vendor. A reviewer's override of yes or no closes a question."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from vendor_review.reports.findings import Disagreement, FindingView
from vendor_review.reports.report import Report
from vendor_review.state.run import Problem

# A claim on a web page is not the document that an auditor will want to see.
_PROOFS = {
    "soc2": "Your latest SOC 2 report, with a bridge letter if its period has ended",
    "iso27001": "Your ISO/IEC 27001 certificate and its statement of applicability",
    "pen_test": "The summary of your latest penetration test",
    "dpa": "Your data processing agreement",
    "hipaa_baa": "Your business associate agreement",
}
# As whole words: an "appendix" is no pen test, and an "advisory" no ISO certificate.
_NAMED = {
    "soc2": r"soc(?:ii)?",
    "iso27001": r"iso(?:iec)?|27001",
    "pen_test": r"pen(?:test(?:ing|s)?|etration)?",
    "dpa": r"dpa|avv|processing|auftragsverarbeitung[a-z]*",
    "hipaa_baa": r"baa|associate",
}
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_MOST_PAGES = 4


class Question(NamedTuple):
    finding: FindingView
    text: str
    blocker: bool


def open_questions(report: Report) -> list[Question]:
    """Blockers first. What the vendor contradicts is asked about apart, with both quotes."""
    contradicted = {finding.id for finding, entry in open_contradictions(report) if not entry.settled}
    questions = []
    for finding in report.findings.values():
        outcome, text = report.outcome_of(finding.id), finding.state["question"]
        if finding.fact.answer is not None:
            if outcome is None or outcome.result != "needs_answer":
                continue
            is_told = outcome.need not in ("a yes", "a no") and finding.value_kind != "price"  # our budget is ours
            text += f" We are looking for {outcome.need}." if is_told else ""
        if finding.id not in contradicted:
            blocker = outcome is not None and outcome.rule.level == "blocker" and outcome.result != "pass"
            questions.append(Question(finding, text, blocker))
    return sorted(questions, key=lambda question: not question.blocker)


def open_contradictions(report: Report) -> list[tuple[FindingView, Disagreement]]:
    return [pair for pair in report.contradictions if not (pair[0].override and pair[0].override["answer"])]


def documents_to_ask_for(report: Report) -> list[str]:
    claimed = {name: f for name, f in report.findings.items() if f.fact.answer == "yes" and not _in_hand(f)}
    if report.outcome_of("hipaa_baa") is None:
        claimed.pop("hipaa_baa", None)  # few buyers hold health data
    wanted = [text for name, text in _PROOFS.items() if name in claimed]
    if report.subprocessors_partial:
        wanted.append("Your full list of subprocessors, with the purpose and country of each")
    unknown = [finding for finding in report.findings.values() if finding.fact.answer is None]
    obstacles = [problem for finding in unknown for problem in report.obstacles_to(finding)]
    obstacles.sort(key=lambda problem: problem["kind"] == "not_found")  # a dead link may lead to nothing at all
    pages: dict[str, str] = {}
    for problem in obstacles:
        # Dead links that put the same questions at stake are spellings of one page.
        page = " ".join(problem["requirements"]) if problem["kind"] == "not_found" else str(problem["url"]).rstrip("/")
        pages.setdefault(page, _request_for(problem))
    return [*wanted, *list(pages.values())[:_MOST_PAGES]]


def _request_for(problem: Problem) -> str:
    if problem["kind"] == "not_found":
        return f"The page that your site links to as {problem['url']}, which was not found"
    return f"A copy of {problem['url']}, which we could not read"


def _in_hand(finding: FindingView) -> bool:
    """Whether the quote comes from the document itself, as far as its name shows. Answers by mail are only claims."""
    names = [item["url"] for item in finding.evidence if item["source"] == "supplied" or finding.id == "dpa"]
    words = (word.lower() for name in names for word in _WORD.findall(unquote(name)))
    return finding.id in _NAMED and any(re.fullmatch(_NAMED[finding.id], word) for word in words)
