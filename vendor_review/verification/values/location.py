"""In which countries or regions the service stores customer data."""

from dataclasses import replace
from enum import IntEnum, auto

from vendor_review.language.text import fold
from vendor_review.language.values.places import Place, narrowest, place_name, read_places
from vendor_review.language.values.suppliers import read_known_suppliers, trade_of
from vendor_review.language.values.vocabulary import Words
from vendor_review.state.findings import Citation
from vendor_review.verification.clause import Clause
from vendor_review.verification.reading import NO_LEAD, Reading, RefutedError
from vendor_review.verification.values.context import cite, listed, words_for
from vendor_review.verification.values.storage_places import is_a_seat, storage_places
from vendor_review.verification.values.storage_stance import is_affirmed
from vendor_review.verification.values.storage_subject import check_own_service
from vendor_review.verification.values.supplier_places import region_row, supplier_place

A_CHOICE = "depends on the plan or the customer's choice"
_CHECKS = ["statement", "place_of_storage", "own_service", "affirmed"]
_LONGEST_ANSWER = 120
_LONGEST_LABEL = 32


class Proof(IntEnum):
    """What is said to be in a place, from the weakest proof to the firmest."""

    HEDGED = auto()
    HOST = auto()  # this and the next two are read from a list of suppliers
    FILES = auto()
    DATABASE = auto()
    SERVICE = auto()
    DATA = auto()


_Found = tuple[list[Place], Proof, list[Clause]]


def read(clause: Clause) -> Reading:
    words = words_for("locations", clause)
    if clause.is_question or (clause.passage.region == "nav" and clause.is_fragment):
        raise RefutedError("it is a question or a menu item", NO_LEAD)
    places, proof, support = _of_region(clause, words) or _of_supplier(clause, words) or _in_statement(clause, words)
    spans = {place.country: clause.span(place.start, place.end) for place in reversed(places) if place.country}
    if not spans:
        raise RefutedError("it names no country, but at most an area", promise=4)
    qualifiers = [A_CHOICE] * (proof >= Proof.SERVICE and _is_a_choice(clause, words))
    qualifiers += ["may also be stored elsewhere"] * (proof == Proof.HEDGED or any(not place.code for place in places))
    qualifiers += ["read from its list of suppliers"] * (Proof.HOST <= proof <= Proof.DATABASE)
    reading = Reading(
        clause, "yes", cite([clause, *support]), "", qualifiers=qualifiers, checks=_CHECKS, strength=proof
    )
    return with_places(reading, dict(sorted(spans.items(), key=lambda item: item[1]["start"])))


def _is_a_choice(clause: Clause, words: Words) -> bool:
    """ "EU data residency" among a plan's features is an offer, and says nothing of the other plans."""
    on_a_plan = clause.page.kind == "pricing" or any(
        words.has("optional", title.folded) for title in clause.heading_clauses[:1]
    )
    return words.has("optional", clause.folded) or (
        on_a_plan and clause.is_fragment and words.has("feature_name", clause.folded)
    )


def with_places(reading: Reading, spans: dict[str, Citation]) -> Reading:
    codes = narrowest(spans)
    sentence = f"{'May store' if reading.strength == Proof.HEDGED else 'Stores'} customer data in {named(codes)}."
    return replace(reading, value=codes, value_spans=[spans[code] for code in codes], sentence=sentence)


def named(codes: list[str]) -> str:
    return listed([place_name(code, article=True) for code in codes])


def _of_region(clause: Clause, words: Words) -> _Found | None:
    region = region_row(clause, words)
    if region is None:
        return None
    if words.has("to_come", clause.folded) or words.has("negation", clause.folded):
        raise RefutedError("that region is only planned, or not on offer", promise=2)
    return region.places, Proof.SERVICE, region.support


def _of_supplier(clause: Clause, words: Words) -> _Found | None:
    supplier = supplier_place(clause, words)
    if supplier is None:
        return None
    about = fold(supplier.about)
    known = read_known_suppliers(supplier.about)
    may_host = (not known or trade_of(known[0].name) == "hosting") and not words.has("not_so", clause.folded)
    keeps = words["keeps_data"].search(about)
    if may_host and keeps and not words.has("other_data", about.partition(",")[0]):
        if words.ends("side_store", about[: keeps.start()]):
            raise RefutedError("it gives the place of a supplier that keeps only a side store", NO_LEAD)
        proof = Proof.DATABASE if words.has("database", about) else Proof.FILES
        return supplier.places, proof if known else Proof.HOST, supplier.support
    if may_host and _hosts_the_service(about, bool(known), words):
        return supplier.places, Proof.HOST, supplier.support
    raise RefutedError("it gives the place of a supplier that does not host the service", NO_LEAD)


def _hosts_the_service(about: str, is_known: bool, words: Words) -> bool:
    """Hosting comes first among its purposes, and may well be followed by others: "hosting, email and logs"."""
    hosts, side = words["hosts"].search(about), words["side_service"].search(about)
    if hosts is None or words.has("front_end", about):
        return False
    before = about[: hosts.start()]
    if not is_known and before[-2:-1].isalpha() and not words.ends("of_the_service", before):
        return False  # "telephony infrastructure"
    return side is None or bool(words.pattern(r"[,;&/]| {besides} ").search(about, hosts.end(), side.start()))


def _in_statement(clause: Clause, words: Words) -> _Found:
    label = _label_of(clause, words)
    opening = f"{label.folded.rstrip('?:')}: " if label else _row_label(clause, words)
    sequel = _sequel(clause, words)
    places = storage_places(clause.text, words, opening, sequel.folded if sequel else "")
    if not places:
        raise RefutedError("it names a place, but not as where data is stored", NO_LEAD)
    text = opening + fold(clause.vendor.masked(clause.text)) + (f" {sequel.folded}" if sequel else "")
    places = [place for place in places if is_affirmed(clause, place, words)]
    if not places or words.has("supposed", text) or words.has("defining", clause.folded[: places[0].start]):
        raise RefutedError("it denies, plans or supposes that place, and does not affirm it", promise=2)
    check_own_service(clause, text, places[0], words)
    support = [other for other in (label, sequel) if other]
    is_hedged = words.has("hedged", opening + clause.folded[: places[-1].end + 60])
    is_secondary = words.has("secondary_data", text[:60].partition(",")[0]) and not words.has(
        "customer_data", text[:40]
    )
    if is_hedged or is_secondary or is_a_seat(places[0], clause.text):
        return places, Proof.HEDGED, support
    direct = words.has("customer_data", text) and words.has("stores", text)
    return places, Proof.DATA if direct else Proof.SERVICE, support


def _sequel(clause: Clause, words: Words) -> Clause | None:
    """The next sentence, if it says that data is stored in the place that this one lets a customer choose."""
    following = clause.neighbour(1)
    if following is None or following.previous_clause is not clause or not words.has("chosen", clause.folded):
        return None
    return following if words.has("stored_there", following.folded) else None


def _label_of(clause: Clause, words: Words) -> Clause | None:
    """The lead-in, question or label about storage that a bare place answers."""
    stands_alone = _speaks_of_storage(clause, words) and not words.starts("goes_on_from_label", clause.folded)
    if stands_alone or read_places(clause.previous):
        return None
    for other in filter(None, (*clause.lead_in_clauses[:1], clause.neighbour(-1))):
        opens = other.text.endswith((":", "?")) or len(other.text) < _LONGEST_LABEL
        is_plain = other.passage.kind not in ("list_item", "table_row") and not other.passage.is_link
        is_answer = len(clause.text) <= _LONGEST_ANSWER or words.has("where_question", other.folded)
        if opens and is_plain and is_answer and _speaks_of_storage(other, words):
            return other
    return None


def _speaks_of_storage(clause: Clause, words: Words) -> bool:
    return words.has("stores", clause.folded) or words.has("machines", clause.folded)


def _row_label(clause: Clause, words: Words) -> str:
    """Among the facts of a security page, a bare "Location" is that of the data."""
    is_fact = clause.page.kind == "security" and len(clause.cells) == 2
    return "data location: " if is_fact and words["bare_label"].fullmatch(fold(clause.cells[0][1])) else ""
