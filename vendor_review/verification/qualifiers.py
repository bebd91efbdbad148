"""The conditions under which a finding holds, in words for the buyer."""

from collections.abc import Sequence

from vendor_review.verification.mention import Mention
from vendor_review.verification.proof import is_planned

_LABELS = {
    "on_request": "on request",
    "under_nda": "under NDA",
    "opt_in": "unless the customer opts in",
    "opt_out": "the customer can opt out",
    "unless_agreed": "unless agreed otherwise",
    "deidentified": "de-identified or aggregated data",
    "advertising": "for advertising",
    "efforts": "commercially reasonable efforts",
    "subscribers": "for those who subscribe to notices",
    "for_marketing": "said only of marketing purposes",
    "some_models": "said only of some models",
    "for_money": "said only of sales in the ordinary sense",
    "paid_only": "said only of paid plans",
    "excepted": "with exceptions",
}
_NARROWING = ("for_marketing", "some_models", "for_money", "excepted")
NARROWING = {_LABELS[term] for term in _NARROWING}
_ONLY_WITH = dict.fromkeys((*_NARROWING, "paid_only", "opt_in", "unless_agreed"), "no")
_ONLY_WITH |= dict.fromkeys(("opt_out", "on_request", "under_nda", "deidentified", "advertising", "efforts"), "yes")


def qualifiers_of(mention: Mention, answer: str, terms: Sequence[str]) -> list[str]:
    """`terms` names the conditions that matter for this requirement."""
    found = [_LABELS[term] for term in terms if _applies(mention, answer, term)]
    if answer == "no" and is_planned(mention):
        found.append("planned")
    if answer == "yes" and "on_plan" in terms and (plans := _plans(mention)):
        found.append(plans)
    page = mention.clause.page
    return found + ["archived page"] * page.archived + ["consumer or website terms"] * page.consumer


def _applies(mention: Mention, answer: str, term: str) -> bool:
    if term not in _LABELS or _ONLY_WITH.get(term, answer) != answer:
        return False
    following = mention.clause.neighbour(1)
    goes_on = following is not None and following.passage.block == mention.clause.passage.block
    if following and goes_on and term in ("opt_out", "under_nda") and mention.is_in(term, following):
        mention.relied_on.append(following)
        return True
    return mention.has(term)


def _plans(mention: Mention) -> str | None:
    if mention.ticked_columns:
        return f"only on: {', '.join(name[:30] for name in mention.ticked_columns)}"
    if named := mention.terms["on_plan"].search(mention.sentence):
        return f"{named[0].title().replace(' And ', ' and ').replace(' Or ', ' or ')} plan"
    clause = mention.clause
    for above in clause.heading_clauses[:1] if clause.passage.card is not None or clause.page.kind == "pricing" else ():
        if len(above.text.split()) <= 2 and (name := mention.terms["plan_name"].match(above.plain)):
            return f"{name[0].title()} plan" if above.plain in (name[0], f"{name[0]} plan") else None
    return None
