"""Decides on proposals. It trusts nothing in them but the place that they point to."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Protocol

from vendor_review.checklist import Checklist, Requirement
from vendor_review.documents.model import Source
from vendor_review.language.rules import phrase_pattern
from vendor_review.language.text import LANGUAGES
from vendor_review.language.vocabulary import Vocabulary
from vendor_review.state.findings import Finding, Proposal, Rejection, Value, Verdict
from vendor_review.verification import checks
from vendor_review.verification.claims import ClaimJudge
from vendor_review.verification.clause import Clause
from vendor_review.verification.reading import NO_LEAD, Outcome, Reading, RefutedError, UnprovenError
from vendor_review.verification.referral import Referee, refer
from vendor_review.verification.site import Site
from vendor_review.verification.values import JUDGES

_SKIPPING_STRUCK_TEXT = ("price", "companies")  # kinds of value whose readers do
_ALWAYS_CHECKED = ("no_instruction", "source", "own_voice", "not_struck_out")


class Judge(Protocol):
    def read(self, requirement: Requirement, proposal: Proposal, clauses: list[Clause]) -> Reading: ...

    def settle(self, requirement: Requirement, readings: list[Reading]) -> Outcome: ...


class Verifier:
    def __init__(
        self, checklist: Checklist, sources: Sequence[Source], vendor_url: str, earlier: "Verifier | None" = None
    ) -> None:
        """`earlier` has worked on the same review. It spares work, and changes no verdict."""
        self._checklist = checklist
        self._site: Site = Site(sources, vendor_url, earlier._site if earlier else None)
        self._judged: dict[Hashable, Reading | RefutedError] = earlier._judged if earlier else {}

    def decide(self, requirement_id: str, proposals: Sequence[Proposal], referee: Referee | None = None) -> Verdict:
        requirement = self._checklist.requirements[requirement_id]
        judge: Judge = JUDGES.get(requirement.value_kind or "") or ClaimJudge(requirement)
        readings: list[Reading] = []
        refused: list[tuple[Proposal, RefutedError]] = []
        for proposal in proposals:
            judged = self._judgement(requirement, proposal, judge, referee)
            if isinstance(judged, RefutedError):
                refused.append((proposal, judged))
            else:  # a copy, since settling may add to it
                readings.append(replace(judged, qualifiers=[*judged.qualifiers], citations=[*judged.citations]))
        readings.sort(key=lambda reading: (reading.clause.page.authority, reading.strength), reverse=True)
        outcome = judge.settle(requirement, readings) if readings else Outcome(None)
        leads = [_lead(hint, "it only hints") for hint in outcome.hints]
        if outcome.reading and self._site.is_replaced(outcome.reading.clause):
            leads.append(_lead(outcome.reading, "it stands on an archived page, which a current one replaces"))
            outcome = Outcome(None)
        finding = _finding(requirement, outcome.reading) if outcome.reading else None
        rejections = leads + self._rejections(refused, readings)
        return Verdict(finding=finding, conflicts=outcome.conflicts, rejections=rejections)

    def _judgement(
        self, requirement: Requirement, proposal: Proposal, judge: Judge, referee: Referee | None
    ) -> Reading | RefutedError:
        """A reading rests only on the proposal and its clauses, which stand for their page and the vendor's names."""
        clauses = [clause for citation in proposal["citations"] for clause in self._site.clauses(citation)]
        key = requirement.id, repr(proposal), *clauses
        if referee or key not in self._judged:
            try:
                self._judged[key] = self._reading(requirement, proposal, judge, referee)
            except RefutedError as error:
                self._judged[key] = error.with_traceback(None)
        return self._judged.pop(key) if referee else self._judged[key]

    def _reading(self, requirement: Requirement, proposal: Proposal, judge: Judge, referee: Referee | None) -> Reading:
        clauses = self._cited(proposal)
        _not_excluded(requirement, clauses[0])
        try:
            reading = _read(requirement, proposal, clauses, judge)
        except UnprovenError:
            if referee is None or not proposal["found_by"].startswith("model:"):
                raise
            _weighty(clauses)
            if isinstance(judge, ClaimJudge) and clauses[0].language in LANGUAGES:
                judge.check_for_referee(proposal, clauses)
            reading = refer(requirement, proposal, clauses, referee)
        _weighty(clauses)  # only now, so that a blog post is a good lead only if it would have been evidence
        if requirement.value_kind not in _SKIPPING_STRUCK_TEXT or "referee" in reading.checks:
            for clause in (clause for citation in reading.citations for clause in self._site.clauses(citation)):
                checks.not_struck_out(clause)
        _agrees(proposal, reading)
        return replace(reading, found_by=proposal["found_by"], checks=[*_ALWAYS_CHECKED, *reading.checks])

    def _cited(self, proposal: Proposal) -> list[Clause]:
        cited = [self._site.clauses(citation) for citation in proposal["citations"]]
        if not cited or not all(cited):
            raise RefutedError("it does not cite whole passages of a stored page", promise=-2)
        clauses = list(dict.fromkeys(clause for clauses in cited for clause in clauses))
        for clause in clauses:
            checks.no_instruction(clause)
        return clauses

    def _rejections(self, refused: list[tuple[Proposal, RefutedError]], readings: list[Reading]) -> list[Rejection]:
        """One for each passage and proposer. The local analyst's other guess about an accepted passage is no news."""
        seen = {(*reading.citations[0].values(), "local") for reading in readings}
        rejections = []
        for proposal, error in sorted(refused, key=lambda pair: -pair[1].promise):
            citation = next((cited for cited in proposal["citations"][:1] if self._site.clauses(cited)), None)
            key = (*citation.values(), proposal["found_by"]) if citation else None
            if (key not in seen and error.promise > NO_LEAD) or proposal["found_by"] != "local":
                rejections.append(Rejection(citation=citation, found_by=proposal["found_by"], reason=str(error)))
            seen.update([key] if key else [])
        return rejections


def _read(requirement: Requirement, proposal: Proposal, clauses: list[Clause], judge: Judge) -> Reading:
    if clauses[0].language not in LANGUAGES:
        raise UnprovenError(f"it is in a language ({clauses[0].language}) that the local checks cannot judge")
    return judge.read(requirement, proposal, clauses)


def _weighty(clauses: list[Clause]) -> None:
    for clause in clauses:
        checks.source(clause)
        checks.own_voice(clause)


def _not_excluded(requirement: Requirement, clause: Clause) -> None:
    if requirement.excludes:
        terms = Vocabulary({"excluded": [phrase_pattern(phrase) for phrase in requirement.excludes]})
        if terms.has("excluded", clause.plain):
            raise RefutedError("it holds a phrase that the checklist excludes", promise=1)


def _agrees(proposal: Proposal, reading: Reading) -> None:
    if proposal["answer"] != reading.answer:
        raise RefutedError(f"the passage says {reading.answer}, not {proposal['answer']}", promise=6)
    if proposal["value"] is not None and _comparable(proposal["value"]) != _comparable(reading.value):
        read = "no value" if reading.value is None else f"the value {reading.value!r}"
        raise RefutedError(f"the passage gives {read}, not {proposal['value']!r}", promise=6)


def _comparable(value: Value) -> object:
    if isinstance(value, list):
        return {str(item).casefold() for item in value}
    return value.casefold() if isinstance(value, str) else value


def _lead(reading: Reading, reason: str) -> Rejection:
    return Rejection(citation=reading.citations[0], found_by=reading.found_by, reason=reason)


def _finding(requirement: Requirement, reading: Reading) -> Finding:
    return Finding(
        requirement=requirement.id,
        answer=reading.answer,
        value=reading.value,
        citations=reading.citations,
        value_spans=reading.value_spans,
        details=reading.details,
        found_by=reading.found_by,
        sentence=reading.sentence,
        qualifiers=reading.qualifiers,
        checks=reading.checks,
    )
