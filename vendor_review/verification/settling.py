"""Chooses among the readings for one requirement, and records where they contradict each other."""

from collections.abc import Sequence

from vendor_review.checklist import Requirement
from vendor_review.language.rules import Rule
from vendor_review.state.findings import Conflict
from vendor_review.verification.qualifiers import NARROWING
from vendor_review.verification.reading import Outcome, Reading


def settle(requirement: Requirement, rule: Rule, readings: Sequence[Reading]) -> Outcome:
    hints = [reading for reading in readings if reading.strength < 0]
    outcome = _settle_proofs(requirement, rule, [reading for reading in readings if reading.strength >= 0])
    chosen = outcome.reading
    if hints and chosen and _is_shaken(chosen, hints[0]):
        explanation = f"By one passage, {_retold(chosen)}; another suggests the opposite."
        return Outcome(None, [conflict(chosen, hints[0], explanation, settled=False)])
    return Outcome(chosen, outcome.conflicts, hints)


def _settle_proofs(requirement: Requirement, rule: Rule, readings: Sequence[Reading]) -> Outcome:
    # What is merely implied neither beats nor contradicts what is said.
    said = [reading for reading in readings if reading.strength > 0] or list(readings)
    said.sort(key=lambda reading: (*_weight(requirement, reading), not reading.clause.is_fragment), reverse=True)
    yes, no = ([reading for reading in said if reading.answer == answer] for answer in ("yes", "no"))
    if rule.prevails == "admission" and yes:  # each side's best case
        yes.sort(key=lambda reading: (_standing(reading), reading.strength), reverse=True)
        no.sort(key=lambda reading: (_for_business(reading), not _is_narrow(reading)), reverse=True)
    if no and not yes and "planned" in no[0].qualifiers:  # a Type I report is held while the next is under way
        yes = [reading for reading in readings if reading.value == "type1"]
    outcome = _between_answers(rule, yes[0], no[0]) if yes and no else Outcome(said[0] if said else None)
    if outcome.reading is None or outcome.reading.answer == "no":
        return outcome
    implied = [reading for reading in readings if reading.answer == "yes" and reading not in yes]
    figures = _between_figures(requirement, rule, yes + implied * all(reading.value is None for reading in yes))
    return Outcome(figures.reading, outcome.conflicts + figures.conflicts)


def conflict(first: Reading, second: Reading, explanation: str, *, settled: bool) -> Conflict:
    return Conflict(citations=[first.citations[0], second.citations[0]], settled=settled, explanation=explanation)


def _is_shaken(chosen: Reading, hint: Reading) -> bool:
    """A denial does not stand against a plan that seems to offer the thing, nor a badge against a doubt."""
    if chosen.answer == hint.answer:
        return False
    return "unless agreed otherwise" not in chosen.qualifiers if chosen.answer == "no" else chosen.strength < 2


def _sides(first: Reading, second: Reading) -> str:
    return f"By one passage, {_retold(first)}; by another, {_retold(second)}."


def _retold(reading: Reading) -> str:
    """Findings leave out their subject when it is the vendor."""
    sentence = reading.sentence[0].lower() + reading.sentence[1:].rstrip(".")
    return f"it {sentence}" if sentence.startswith(_VERBS) else sentence


def _between_answers(rule: Rule, yes: Reading, no: Reading) -> Outcome:
    sides = _sides(yes, no)
    if _set_aside(rule, yes, no):
        return Outcome(no, [conflict(no, yes, f"{sides} {_BUSINESS_FIRST}", settled=True)])
    if rule.prevails == "admission" and _standing(yes) >= _standing(no):
        if yes.strength >= no.strength or _is_narrow(no):
            return Outcome(yes, [conflict(yes, no, f"{sides} An admission outranks a denial.", settled=True)])
        explanation = f"{sides} The admission is indirect, and the denial is sweeping."
        return Outcome(None, [conflict(yes, no, explanation, settled=False)])
    if rule.prevails == "offer" and _standing(yes) >= _standing(no):
        if "unless agreed otherwise" in no.qualifiers:
            return Outcome(yes)  # the offer is the exception that the denial itself allows for
        is_as_firm = yes.strength >= no.strength and yes.clause.page.authority >= no.clause.page.authority
        if yes.qualifiers or is_as_firm or yes.clause.page.kind == "pricing":
            return Outcome(yes, [conflict(yes, no, f"{sides} An offer on any plan counts.", settled=True)])
    if yes.value == "type1" and "planned" in no.qualifiers:
        return Outcome(yes)  # what is planned is the next type of report
    if yes.clause.page.authority == no.clause.page.authority:
        if rule.prevails == "source" and no.strength > yes.strength:
            return Outcome(no, [conflict(no, yes, f"{sides} An admission outranks a passing mention.", settled=True)])
        if rule.recurs and "planned" in no.qualifiers and yes.strength > no.strength:
            return Outcome(yes, [conflict(yes, no, f"{sides} What is done outranks what is planned.", settled=True)])
        return Outcome(None, [conflict(yes, no, f"{sides} Neither source outranks the other.", settled=False)])
    winner, loser = sorted((yes, no), key=lambda reading: reading.clause.page.authority, reverse=True)
    return Outcome(winner, [conflict(winner, loser, f"{sides} {_why(winner, loser)}", settled=True)])


def _set_aside(rule: Rule, admission: Reading, denial: Reading) -> bool:
    """Whether business customers have terms of their own, which promise what others are not promised."""
    return (
        rule.business_terms_prevail
        and _for_business(denial)
        and not denial.clause.page.archived
        and not admission.clause.page.business
    )


def _for_business(denial: Reading) -> bool:
    return denial.clause.page.business and not _is_narrow(denial)


def _is_narrow(denial: Reading) -> bool:
    """A DPA's denial is narrow too: it covers only personal data that is processed for the customer."""
    return denial.clause.page.kind == "dpa" or bool(NARROWING & set(denial.qualifiers))


def _between_figures(requirement: Requirement, rule: Rule, readings: list[Reading]) -> Outcome:
    """A reading with a figure says more than one without, and does not contradict it."""
    with_figure = [r for r in readings if r.value is not None and _may_complete(r, readings[0])]
    if not with_figure:
        return Outcome(readings[0])
    if requirement.value_kind == "report_type":  # a Type II report follows a Type I
        return Outcome(max(with_figure, key=lambda reading: str(reading.value)))
    best = with_figure[0]
    rival = next((other for other in with_figure if _disagree(rule, best, other)), None)
    if rival is None:
        return Outcome(best)
    sides = _sides(best, rival)
    if _weight(requirement, best) == _weight(requirement, rival):
        return Outcome(None, [conflict(best, rival, f"{sides} Neither source outranks the other.", settled=False)])
    return Outcome(best, [conflict(best, rival, f"{sides} {_why(best, rival)}", settled=True)])


def _may_complete(figure: Reading, statement: Reading) -> bool:
    """A figure in the general terms says nothing about a separate contract for businesses."""
    own, other = statement.clause.page, figure.clause.page
    is_other_contract = own.kind == other.kind == "terms" and own.business and not other.business
    return _standing(figure) >= _standing(statement) and not is_other_contract


def _disagree(rule: Rule, first: Reading, second: Reading) -> bool:
    if first.value == second.value or first.qualifiers != second.qualifiers:
        return False
    if not rule.tiers:
        return True
    # Several figures in documents of one kind are for several plans, products or kinds of data.
    return first.clause.page.kind != second.clause.page.kind and not any(
        reading.clause.page.kind in ("pricing", "sla") for reading in (first, second)
    )


def _weight(requirement: Requirement, reading: Reading) -> tuple[int, int, int]:
    """Among sources of equal authority, the kind of page that is written to answer this requirement comes first."""
    page = reading.clause.page
    usual = requirement.pages.index(page.kind) if page.kind in requirement.pages else len(requirement.pages)
    return page.authority, -usual, reading.strength


def _standing(reading: Reading) -> tuple[bool, bool]:
    """Whether it binds a business customer today."""
    page = reading.clause.page
    return not page.archived, not (page.consumer or page.side_terms)


def _why(winner: Reading, loser: Reading) -> str:
    won, lost = winner.clause.page, loser.clause.page
    if lost.archived and not won.archived:
        return "The current page outranks the archived one."
    if lost.consumer or lost.side_terms or (won.business and won.kind == "terms"):
        return _BUSINESS_FIRST
    if won.kind == lost.kind and won.authority == lost.authority:
        return "The fuller statement outranks the other."
    return f"The {_NAMES.get(won.kind, 'page')} outranks the {_NAMES.get(lost.kind, 'marketing page')}."


_VERBS = (
    *("caps ", "commits ", "covers ", "backs ", "does ", "encrypts ", "gives ", "has ", "holds ", "is ", "keeps "),
    *("lists ", "may ", "names ", "offers ", "publishes ", "says ", "signs ", "states ", "takes ", "uses "),
)
_BUSINESS_FIRST = "The terms for business customers outrank the others."
_NAMES = {
    "dpa": "data processing agreement",
    "sla": "service level agreement",
    "terms": "contract",
    "security": "security page",
    "privacy": "privacy policy",
    "subprocessors": "subprocessor page",
    "pricing": "pricing page",
}
