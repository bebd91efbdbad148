"""In which countries or regions the service stores customer data."""

from dataclasses import replace

from vendor_review.language.text import fold
from vendor_review.language.values.places import EEA, Place, narrowest, place_name
from vendor_review.language.values.suppliers import read_known_suppliers, trade_of
from vendor_review.language.values.vocabulary import Words
from vendor_review.language.vocabulary import US
from vendor_review.state.findings import Citation
from vendor_review.verification.clause import Clause
from vendor_review.verification.pages import Page
from vendor_review.verification.reading import NO_LEAD, Outcome, Reading, RefutedError
from vendor_review.verification.settling import conflict
from vendor_review.verification.values.context import cite, is_supposed, listed, words_for
from vendor_review.verification.values.storage_places import is_confined, storage_places
from vendor_review.verification.values.supplier_places import supplier_place

_CHECKS = ["statement", "place_of_storage", "own_service", "affirmed"]
_HEDGED, _HOST_IS_THERE, _DATABASE_IS_THERE, _SERVICE_IS_THERE, _DATA_IS_THERE = range(1, 6)
_MARKETING = Page("home").authority
_A_CHOICE = "depends on the plan or the customer's choice"


def read(clause: Clause) -> Reading:
    words = words_for("locations", clause)
    if clause.is_question or (clause.passage.region == "nav" and clause.is_fragment):
        raise RefutedError("it is a question or a menu item", NO_LEAD)
    places, strength, support = _of_supplier(clause, words) or _in_statement(clause, words)
    spans = {place.country: clause.span(place.start, place.end) for place in reversed(places) if place.country}
    if not spans:
        raise RefutedError("it names no country, but at most an area", promise=4)
    qualifiers = [_A_CHOICE] * (strength > _DATABASE_IS_THERE and _is_a_choice(clause, words))
    qualifiers += ["may also be stored elsewhere"] * (strength == _HEDGED or any(not place.code for place in places))
    qualifiers += ["read from its list of suppliers"] * (strength in (_HOST_IS_THERE, _DATABASE_IS_THERE))
    reading = Reading(
        clause, "yes", cite([clause, *support]), "", qualifiers=qualifiers, checks=_CHECKS, strength=strength
    )
    return _with_places(reading, dict(sorted(spans.items(), key=lambda item: item[1]["start"])))


def _is_a_choice(clause: Clause, words: Words) -> bool:
    """ "EU data residency" among a plan's features is an offer, and says nothing of the other plans."""
    on_a_plan = clause.page.kind == "pricing" or any(
        words.has("optional", title.folded) for title in clause.heading_clauses[:1]
    )
    return words.has("optional", clause.folded) or (
        on_a_plan and clause.is_fragment and words.has("feature_name", clause.folded)
    )


def _with_places(reading: Reading, spans: dict[str, Citation]) -> Reading:
    codes = narrowest(spans)
    sentence = f"{'May store' if reading.strength == _HEDGED else 'Stores'} customer data in {_named(codes)}."
    return replace(reading, value=codes, value_spans=[spans[code] for code in codes], sentence=sentence)


def _named(codes: list[str]) -> str:
    return listed([place_name(code, article=True) for code in codes])


def _of_supplier(clause: Clause, words: Words) -> tuple[list[Place], int, list[Clause]] | None:
    supplier = supplier_place(clause, words)
    if supplier is None:
        return None
    about = fold(supplier.about)
    known = read_known_suppliers(supplier.about)
    may_host = (not known or trade_of(known[0].name) == "hosting") and not words.has("not_so", clause.folded)
    if may_host and words.has("keeps_data", about) and not words.has("other_data", about.partition(",")[0]):
        return supplier.places, _DATABASE_IS_THERE if known else _HOST_IS_THERE, supplier.support
    if (
        may_host
        and words.has("hosts", about)
        and not words.has("side_service", about)
        and not words.has("front_end", about)
    ):
        return supplier.places, _HOST_IS_THERE, supplier.support
    raise RefutedError("it gives the place of a supplier that does not host the service", NO_LEAD)


def _in_statement(clause: Clause, words: Words) -> tuple[list[Place], int, list[Clause]]:
    label = _label_of(clause, words)
    opening = f"{label.folded.rstrip('?:')}: " if label else ""
    places = storage_places(clause.text, words, opening)
    if not places:
        raise RefutedError("it names a place, but not as where data is stored", NO_LEAD)
    text = opening + fold(clause.vendor.masked(clause.text))
    places = [place for place in places if _is_affirmed(clause, place, words)]
    in_doubt = places and not clause.is_fragment and is_supposed(clause, places[0].start, len(clause.text))
    if not places or in_doubt or words.has("supposed", text):
        raise RefutedError("it denies, plans or supposes that place, and does not affirm it", promise=2)
    _is_own_service(clause, text, words)
    if words.has("hedged", opening + clause.folded[: places[-1].end + 60]) or (
        words.has("secondary_data", text[:60].partition(",")[0]) and not words.has("customer_data", text[:40])
    ):
        return places, _HEDGED, [label] if label else []
    direct = words.has("customer_data", text) and words.has("stores", text)
    return places, _DATA_IS_THERE if direct else _SERVICE_IS_THERE, [label] if label else []


def _label_of(clause: Clause, words: Words) -> Clause | None:
    """The lead-in, question or label about storage that a bare place answers."""
    if words.has("stores", clause.folded) or words.has("machines", clause.folded) or len(clause.text) > 120:
        return None
    for other in (*clause.lead_in_clauses[:1], clause.neighbour(-1)):
        opens = (
            other and (other.text.endswith((":", "?")) or len(other.text) < 32) and other.passage.kind != "list_item"
        )
        if (
            other
            and opens
            and not other.passage.is_link
            and (words.has("stores", other.folded) or words.has("machines", other.folded))
        ):
            return other
    return None


def _is_affirmed(clause: Clause, place: Place, words: Words) -> bool:
    parts = words.pattern(r"[;·|•—–]|, (?={new_part}\b)| but ")
    before, after = parts.split(clause.folded[: place.start])[-1], parts.split(clause.folded[place.end :])[0]
    if words.has("to_come", f"{before[-80:]} {after.partition('(')[0][:45]}") or words.pattern(
        r"[^,(]{0,20}\({to_come}"
    ).match(after):
        return False
    if words.has("not_so", f"{before} {after.partition(',')[0]}") or words.ends("left", before):
        return False
    denied = words.has("negation", before[-90:]) or words.starts("denied_after", after)
    return not denied or is_confined(before, words)


def _is_own_service(clause: Clause, text: str, words: Words) -> None:
    titles = [other for other in (*clause.heading_clauses[:1], *clause.lead_in_clauses[:1]) if len(other.text) < 60]
    about = " | ".join((*(title.text for title in titles), clause.text))
    if (words.has("other_data", fold(about)) and not words.has("all_data", text)) or words.has("website_only", text):
        raise RefutedError("it is about the website or a side service, not customer data", promise=2)
    known = [name for name in read_known_suppliers(about) if US not in clause.vendor.masked(name.name)]
    hosts = [
        name
        for name in known
        if trade_of(name.name) == "hosting" and (name.name != "Google" or words.has("all_data", text))
    ]
    if known and not hosts:
        raise RefutedError("it is about a supplier that does not host the service", NO_LEAD)
    actor = words.pattern(r"(?!{own_side} )[a-z]+ (?:stores|hosts|keeps) ").match(
        fold(clause.vendor.masked(clause.text))
    )
    if actor and not hosts:
        raise RefutedError("it is about another company than the vendor or its host", NO_LEAD)
    if clause.page.kind == "imprint" and not words.has("customer_data", text):
        raise RefutedError("an imprint names the website's host, which need not hold customer data", promise=2)
    is_named = clause.is_fragment or words.has("service", text) or words.has("customer_data", text)
    if not is_named or not (words.has("own", text) or words.has("cloud", text) or words.has("badge", text)):
        raise RefutedError("it does not say what is stored there", NO_LEAD)


def choose(readings: list[Reading]) -> Outcome:
    ranked = sorted(readings, key=_rank, reverse=True)
    best = ranked[0]
    for other in ranked[1:]:
        if _adds_to(best, other):
            best = _merged(best, other)
    rival = next((other for other in ranked if _contradicts(best, other)), None)
    if rival is None:
        return Outcome(best)
    sides = f"By one passage, data is stored in {_named(_codes(best))}; by another, in {_named(_codes(rival))}."
    support = [sum(bool(_regions(one) & _regions(side)) for one in ranked) for side in (best, rival)]
    if _rank(rival) == _rank(best) and not (_is_exclusive(best) or _is_exclusive(rival)):
        return Outcome(_merged(best, rival))
    if _rank(rival) == _rank(best) and support[0] == support[1]:
        return Outcome(None, [conflict(best, rival, f"{sides} Neither source outranks the other.", settled=False)])
    return Outcome(best, [conflict(best, rival, f"{sides} The more binding source prevails.", settled=True)])


def _rank(reading: Reading) -> tuple[int, ...]:
    firm = reading.strength >= _SERVICE_IS_THERE
    is_default = _A_CHOICE not in reading.qualifiers
    return (
        reading.strength > _HEDGED,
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
    if _A_CHOICE in other.qualifiers or (_A_CHOICE in best.qualifiers and len(_codes(best)) == 1):
        return True
    first, second = best.clause, other.clause
    if first.source is not second.source or other.strength == _HEDGED != best.strength:
        return False
    if best.strength <= _DATABASE_IS_THERE:
        return other.strength == best.strength
    together = (
        first.passage.block == second.passage.block or first.passage.lead_in == second.passage.lead_in is not None
    )
    return together and other.strength >= _SERVICE_IS_THERE and not (_is_exclusive(best) and _is_exclusive(other))


def _merged(best: Reading, other: Reading) -> Reading:
    spans = {code: span for one in (best, other) for code, span in zip(_codes(one), one.value_spans, strict=True)}
    citations = best.citations + [citation for citation in other.citations if citation not in best.citations]
    qualifiers = list(dict.fromkeys(best.qualifiers + other.qualifiers))
    return _with_places(replace(best, citations=citations, qualifiers=qualifiers), spans)


def _contradicts(best: Reading, other: Reading) -> bool:
    firm = min(best.strength, other.strength) == _DATA_IS_THERE and _A_CHOICE not in other.qualifiers
    in_europe = {"CH", "GB"} & _regions(best) and "europ" in other.clause.folded and _codes(other) == ["EU"]
    return firm and not _regions(best) & _regions(other) and not in_europe


def _is_exclusive(reading: Reading) -> bool:
    return words_for("locations", reading.clause).has("exclusive", reading.clause.folded)
