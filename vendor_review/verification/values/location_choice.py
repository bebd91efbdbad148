"""Which of a site's statements on where data is stored prevails, and which add to it."""

from dataclasses import replace

from vendor_review.language.values.places import EEA
from vendor_review.verification.pages import Page
from vendor_review.verification.reading import Outcome, Reading
from vendor_review.verification.settling import conflict
from vendor_review.verification.values.context import words_for
from vendor_review.verification.values.location import A_CHOICE, Proof, named, with_places

_MARKETING = Page("home").authority


def choose(readings: list[Reading]) -> Outcome:
    ranked = sorted(readings, key=_rank, reverse=True)
    best = ranked[0]
    for other in ranked[1:]:
        if _adds_to(best, other):
            best = _merged(best, other)
    rival = next((other for other in ranked if _contradicts(best, other)), None)
    if rival is None:
        return Outcome(best)
    sides = f"By one passage, data is stored in {named(_codes(best))}; by another, in {named(_codes(rival))}."
    support = [sum(bool(_regions(one) & _regions(side)) for one in ranked) for side in (best, rival)]
    if _rank(rival) == _rank(best) and not (_is_exclusive(best) or _is_exclusive(rival)):
        return Outcome(_merged(best, rival))
    if _rank(rival) == _rank(best) and support[0] == support[1]:
        return Outcome(None, [conflict(best, rival, f"{sides} Neither source outranks the other.", settled=False)])
    return Outcome(best, [conflict(best, rival, f"{sides} The more binding source prevails.", settled=True)])


def _rank(reading: Reading) -> tuple[int, ...]:
    firm = reading.strength >= Proof.SERVICE
    is_default = A_CHOICE not in reading.qualifiers
    return (
        reading.strength > Proof.HEDGED,
        is_default,
        firm,
        reading.clause.page.authority > _MARKETING,
        reading.strength,
        reading.clause.page.authority,
    )


def _codes(reading: Reading) -> list[str]:
    return reading.value if isinstance(reading.value, list) else []


def _regions(reading: Reading) -> set[str]:
    return {"EU" if code in EEA else code for code in _codes(reading)}


def _adds_to(best: Reading, other: Reading) -> bool:
    """Further regions on offer, or further lines of the same list."""
    if _regions(other) <= _regions(best):
        return False
    if A_CHOICE in other.qualifiers or (A_CHOICE in best.qualifiers and len(_codes(best)) == 1):
        return True
    first, second = best.clause, other.clause
    if first.source is not second.source or other.strength == Proof.HEDGED != best.strength:
        return False
    if best.strength <= Proof.DATABASE:
        return other.strength == best.strength or Proof.FILES in (best.strength, other.strength)
    if first.passage.block == second.passage.block:  # a passing word on servers adds nothing to a word on data
        together = other.strength >= best.strength or words_for("locations", second).has("copied", second.folded)
    else:
        together = first.passage.lead_in == second.passage.lead_in is not None or (
            first.passage.table == second.passage.table is not None
        )
    return together and other.strength >= Proof.SERVICE and not (_is_exclusive(best) and _is_exclusive(other))


def _merged(best: Reading, other: Reading) -> Reading:
    spans = {code: span for one in (best, other) for code, span in zip(_codes(one), one.value_spans, strict=True)}
    citations = best.citations + [citation for citation in other.citations if citation not in best.citations]
    qualifiers = list(dict.fromkeys(best.qualifiers + other.qualifiers))
    return with_places(replace(best, citations=citations, qualifiers=qualifiers), spans)


def _contradicts(best: Reading, other: Reading) -> bool:
    firm = min(best.strength, other.strength) == Proof.DATA and A_CHOICE not in other.qualifiers
    in_europe = {"CH", "GB"} & _regions(best) and "europ" in other.clause.folded and _codes(other) == ["EU"]
    return firm and not _regions(best) & _regions(other) and not in_europe


def _is_exclusive(reading: Reading) -> bool:
    return words_for("locations", reading.clause).has("exclusive", reading.clause.folded)
