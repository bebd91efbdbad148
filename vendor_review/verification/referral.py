"""Hands a model's proposal to a referee, where no local check objects to it but none can prove it."""

from collections.abc import Callable

from vendor_review.checklist import Requirement
from vendor_review.checklist.model import FIGURE_KINDS
from vendor_review.state.findings import Citation, Proposal
from vendor_review.verification.claims import plain_sentence
from vendor_review.verification.clause import Clause
from vendor_review.verification.figures import figures_in
from vendor_review.verification.reading import Reading, RefutedError

Referee = Callable[[Requirement, Proposal, list[str]], tuple[bool, str]]

_ANSWERED_BY_VALUE = ("company", "price", "jurisdiction", "companies", "places")


def refer(requirement: Requirement, proposal: Proposal, clauses: list[Clause], referee: Referee) -> Reading:
    value = proposal["value"] if proposal["answer"] == "yes" and requirement.value_kind else None
    if value is None and proposal["answer"] == "yes" and requirement.value_kind in _ANSWERED_BY_VALUE:
        raise RefutedError("the answer to this requirement is a value, and none is given", promise=2)
    spans = [] if value is None else _spans(value, requirement.value_kind or "", clauses)
    agrees, reason = referee(requirement, proposal, [in_context(clause) for clause in clauses])
    if not agrees:
        raise RefutedError(f"the referee disagrees: {reason}", promise=3)
    return Reading(
        clauses[0],
        proposal["answer"],
        citations=[clause.citation for clause in clauses],
        sentence=plain_sentence(requirement, proposal["answer"], value),
        value=value,
        value_spans=spans,
        checks=["referee"],
        strength=1,
    )


def in_context(clause: Clause) -> str:
    """The quote, marked, with what a reader of the page would have seen around it."""
    following = clause.neighbour(1)
    lines = [
        ("Page", clause.source.url),
        ("Under the headings", " > ".join(reversed(clause.headings))),
        ("Introduced by", " ".join(reversed(clause.lead_ins))),
        ("Table header", clause.header),
        ("Before it", clause.previous),
        ("Quote", clause.text),
        ("After it", following.text if following else ""),
    ]
    return "\n".join(f"{label}: {text if label == 'Quote' else text[:500]}" for label, text in lines if text)


def _spans(value: str | float | list[str], kind: str, clauses: list[Clause]) -> list[Citation]:
    """A referee judges meaning. The value itself must still stand in the quotes."""
    if kind in (*FIGURE_KINDS, "report_type"):
        spans = [figure.span for clause in clauses for figure in figures_in(clause, kind) if figure.value == value][:1]
    elif kind in ("company", "companies"):
        names = value if isinstance(value, list) else [str(value)]
        found = [_literal(name, clauses) for name in names]
        spans = [span for span in found if span] if all(found) else []
    else:
        spans = []
    if not spans:
        raise RefutedError(f"the value {value!r} cannot be read from the quotes", promise=3)
    return spans


def _literal(name: str, clauses: list[Clause]) -> Citation | None:
    clause = next((clause for clause in clauses if name.strip() and name in clause.text), None)
    return clause.span(clause.text.index(name), clause.text.index(name) + len(name)) if clause else None
