"""Judges the requirements that are answered yes or no, by their rules."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from vendor_review.checklist import Requirement
from vendor_review.language.rules import Claim, Rule, rule_for
from vendor_review.state.findings import Answer, Proposal
from vendor_review.verification import checks
from vendor_review.verification.clause import Clause
from vendor_review.verification.figures import Figure, figure_of
from vendor_review.verification.mention import Mention
from vendor_review.verification.proof import guard, prove
from vendor_review.verification.qualifiers import qualifiers_of
from vendor_review.verification.reading import NO_LEAD, Outcome, Reading, RefutedError, UnprovenError
from vendor_review.verification.settling import settle

_Failures = dict[str, list[RefutedError]]  # by answer

_MENTIONS_TRIED = 4  # of one claim in one sentence
_UNITS = {"hours": " hours", "days": " days", "months": " months", "percent": "%"}


class ClaimJudge:
    def __init__(self, requirement: Requirement) -> None:
        self._requirement = requirement
        self._rule = rule_of(requirement)
        self._read: dict[Clause, Reading | _Failures] = {}

    def read(self, requirement: Requirement, proposal: Proposal, clauses: list[Clause]) -> Reading:
        """The first of the cited passages that proves an answer, the proposed one by preference."""
        results = [self._result(clause, proposal["answer"]) for clause in _with_questions(clauses)]
        readings = [result for result in results if isinstance(result, Reading)]
        if readings:
            contrary = [reading for reading in readings if reading.answer != proposal["answer"]]
            return (contrary or sorted(readings, key=lambda reading: reading.value is None))[0]
        error = _most_telling([result for result in results if isinstance(result, RefutedError)])
        if not any(map(self._is_lead, clauses)):
            error.promise = NO_LEAD
        raise error

    def settle(self, requirement: Requirement, readings: Sequence[Reading]) -> Outcome:
        return settle(requirement, self._rule, readings)

    def check_for_referee(self, proposal: Proposal, clauses: list[Clause]) -> None:
        """Refutes what no referee should see. It may be the model that made the proposal, and lie as readily."""
        if not self._rule.claims:
            return _is_statement(clauses)
        errors = []
        for claim, mention in (pair for clause in clauses for pair in self._on_topic(clause, proposal["answer"])):
            try:
                _is_personal(mention)
                return guard(mention, claim, self._rule)
            except RefutedError as error:
                errors.append(error)
        if errors or self._requirement.standard:
            raise errors[0] if errors else RefutedError("it does not speak of this requirement")
        return _is_statement(clauses)

    def _is_lead(self, clause: Clause) -> bool:
        terms = self._rule.terms(clause.language)
        return all(terms.has(term, clause.plain) for term in self._rule.lead_needs if term in terms)

    def _on_topic(self, clause: Clause, answer: Answer) -> list[tuple[Claim, Mention]]:
        """The claims for this answer whose words it holds; failing those, any words on the rule's topic."""
        terms = self._rule.terms(clause.language)
        claims = [(claim, mention) for claim, mention in self._mentions(clause) if claim.answer == answer]
        if "about" not in terms:
            return claims
        found = terms["about"].search(clause.plain)
        loosely = Claim(answer, "about", "affirmed" if answer == "yes" else "denied", allow=("fragment",))
        return (claims or [(loosely, Mention(clause, found, terms))]) if found else []

    def _result(self, clause: Clause, answer: str) -> Reading | RefutedError:
        """What the clause proves, whichever answer that is; or why it does not prove this answer."""
        if clause not in self._read:
            self._read[clause] = self._first_proof(clause)
        result = self._read[clause]
        return result if isinstance(result, Reading) else _most_telling(result[answer])

    def _first_proof(self, clause: Clause) -> Reading | _Failures:
        failures: _Failures = defaultdict(list)
        for claim, mention in self._mentions(clause):
            try:
                return self._reading(mention, claim, prove(mention, claim, self._rule))
            except RefutedError as error:
                failures[claim.answer].append(error)
        return failures

    def _mentions(self, clause: Clause) -> Iterator[tuple[Claim, Mention]]:
        terms = self._rule.terms(clause.language)
        known: dict[str, list[Mention]] = {}
        for claim in self._rule.claims:
            if claim.says not in known:
                found = islice(terms[claim.says].finditer(clause.plain), _MENTIONS_TRIED)
                known[claim.says] = [Mention(clause, match, terms) for match in found]
            for mention in known[claim.says]:
                mention.relied_on = []
                yield claim, mention

    def _reading(self, mention: Mention, claim: Claim, passed: list[str]) -> Reading:
        clause, kind = mention.clause, self._requirement.value_kind
        figure = figure_of(mention, kind, self._rule.plausible) if kind and claim.answer == "yes" else None
        qualifiers = qualifiers_of(mention, claim.answer, self._rule.qualifiers or ("on_plan", "on_request"))
        cited = [
            clause,
            *clause.openers,
            *clause.items,
            *mention.relied_on,
            figure and figure.clause,
            clause.header_clause,
        ]
        is_label = clause.is_fragment and not clause.openers and not clause.text.endswith(".")
        return Reading(
            clause,
            claim.answer,
            citations=[other.citation for other in dict.fromkeys(cited) if other],
            sentence=self._sentence(claim, figure, "planned" in qualifiers),
            value=figure.value if figure else None,
            value_spans=[figure.span] if figure else [],
            qualifiers=qualifiers + ["counted in business days"] * bool(figure and figure.business_days),
            checks=passed + ["figure"] * bool(figure),
            strength=min(claim.strength, 1) if is_label else claim.strength,
        )

    def _sentence(self, claim: Claim, figure: Figure | None, planned: bool) -> str:
        sentences = self._rule.sentences
        if figure and "value" in sentences:
            return sentences["value"].format(value=shown(figure.value, self._requirement.value_kind))
        worded = claim.sentence or sentences.get("planned" if planned and "planned" in sentences else claim.answer)
        return worded or plain_sentence(self._requirement, claim.answer, figure.value if figure else None)


def rule_of(requirement: Requirement) -> Rule:
    standard_id = requirement.id if requirement.standard else None
    return rule_for(standard_id, requirement.cues, requirement.requires)


def plain_sentence(requirement: Requirement, answer: str, value: object) -> str:
    """For a requirement without sentences of its own."""
    meaning = requirement.yes_means if answer == "yes" else requirement.no_means
    said = meaning[0].upper() + meaning[1:].rstrip(".") if meaning else f"{requirement.title}: {answer}"
    return f"{said}." if value is None else f"{said} ({shown(value, requirement.value_kind)})."


def shown(value: object, kind: str | None) -> str:
    if kind == "report_type":
        return "Type II" if value == "type2" else "Type I"
    if isinstance(value, int | float):
        unit = _UNITS.get(kind or "", "")
        return f"{value:g}{unit.removesuffix('s') if value == 1 else unit}"
    return ", ".join(value) if isinstance(value, list) else str(value)


def _is_personal(mention: Mention) -> None:
    if not (mention.clause.is_fragment or mention.stance.subject or mention.has("personal")):
        raise RefutedError("it speaks in general, not of the vendor")


def _is_statement(clauses: list[Clause]) -> None:
    answered = clauses[0].is_question and len(clauses) > 1
    checks.statement(clauses[1] if answered else clauses[0])


def _with_questions(clauses: list[Clause]) -> list[Clause]:
    """A cited "Yes." means nothing without the question above it."""
    above = (clause.neighbour(-1) for clause in clauses if len(clause.text) < 12)
    return list(dict.fromkeys([*clauses, *(other for other in above if other and other.is_question)]))


def _most_telling(errors: list[RefutedError]) -> RefutedError:
    return max(errors, key=lambda error: error.promise, default=UnprovenError("it does not speak of this requirement"))
