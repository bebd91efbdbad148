"""Which law governs the vendor's terms."""

import re

from vendor_review.language.text import fold
from vendor_review.language.values.companies import read_companies
from vendor_review.language.values.laws import Law, most_specific, read_laws
from vendor_review.language.values.places import place_name, read_places
from vendor_review.language.values.vocabulary import Words
from vendor_review.verification.clause import Clause
from vendor_review.verification.reading import NO_LEAD, Outcome, Reading, RefutedError
from vendor_review.verification.settling import conflict
from vendor_review.verification.values.context import (
    above,
    cite,
    cut_off_from,
    depth,
    is_supposed,
    listed,
    words_for,
)

_CHECKS = ["statement", "names_a_law", "governs_the_terms", "not_a_side_document"]
_BRITISH = {"engl": "England and Wales", "scot": "Scotland", "northern": "Northern Ireland"}
_FOR_SOME, _FOR_DISPUTES, _FOR_ALL = 1, 2, 3


def read(clause: Clause) -> Reading:
    words = words_for("laws", clause)
    if clause.is_question:
        raise RefutedError("it is a question, with no plain answer", NO_LEAD)
    naming, laws = _named_laws(clause, words)
    strength = _governs_the_terms(clause, words)
    _not_a_side_document(clause, words)
    is_sentence = naming is clause and not clause.is_fragment
    if is_sentence and strength > _FOR_SOME and is_supposed(clause, laws[0].start, laws[0].end):
        raise RefutedError("it supposes that law, or gives it for another time", promise=2)
    law = _default(naming, laws, words)
    if law.code == "US" and words.has("unnamed_state", naming.folded):
        raise RefutedError("it chooses the law of a state that it does not name", promise=4)
    others = list(dict.fromkeys(place_name(other.code) for other in laws if other.code != law.code))
    return Reading(
        clause,
        "yes",
        cite([clause, *cut_off_from(clause), naming, clause.header_clause]),
        f"Its terms are governed by the law of {_as_written(naming, law)}.",
        value=law.code,
        value_spans=[naming.span(law.start, law.end)],
        qualifiers=_qualifiers(clause, others, strength),
        checks=_CHECKS,
        strength=min(strength, _FOR_DISPUTES) if law.code in ("US", "EU", "CA", "AU") or others else strength,
    )


def _qualifiers(clause: Clause, other_laws: list[str], strength: int) -> list[str]:
    scope = ["for some customers only"] * (strength == _FOR_SOME)
    if other_laws:
        scope = [f"{listed(other_laws)} for some customers or matters"]
    return scope + ["consumer or website terms"] * clause.page.consumer


def _as_written(clause: Clause, law: Law) -> str:
    """The United Kingdom has one code but three systems of law."""
    written = clause.folded[law.start : law.end] if law.code == "GB" else ""
    return next(
        (name for start, name in _BRITISH.items() if written.startswith(start)), place_name(law.code, article=True)
    )


def _named_laws(clause: Clause, words: Words) -> tuple[Clause, list[Law]]:
    """The laws, and the passage that names them: a template says "the Country" and defines it elsewhere."""
    if laws := _in_column(clause, words) or read_laws(clause.text, words.language):
        return clause, laws
    if words.has("defined_place", clause.folded):
        for index in range(len(clause.document.passages)):
            other = clause.setting.clause(index)
            if len(other.text) < 120 and words.has("definition", other.folded) and (laws := _places(other)):
                return other, laws
    label = words.pattern(r"\W*{title}[\w &]{0,20}[\"”]? ?(?:[:|—–-]|is|means)").match(clause.folded)
    is_bare = clause.is_fragment and words.has("title", above(clause)) and not words.has("dispute", clause.folded)
    if (label or is_bare or _answers_its_title(clause, words)) and (laws := _places(clause)):
        run_up = clause.folded[label.end() if label else 0 : laws[0].start]
        if words.has("dispute", run_up) or (not label and (len(run_up.split()) > 4 or read_companies(clause.text))):
            raise RefutedError("it names the place of a court, a hearing or an office, not a law", NO_LEAD)
        return clause, laws[:1]
    if said := words.pattern(r"{chosen}.{0,40}{law} of the {somewhere}[^.;]{0,80}?(?:[(,:—–]|{which_is})").search(
        clause.folded
    ):
        laws = _places(clause, said.end(), said.end() + 40)
    elif words.has("its_laws", clause.folded):
        laws = _places(clause)
    if not laws:
        raise RefutedError("it names a place, but not its law", NO_LEAD)
    return clause, laws[:1]


def _answers_its_title(clause: Clause, words: Words) -> bool:
    """Right under "Governing law", a sentence that is only a place, or a place and a proviso."""
    title, places = clause.neighbour(-1), read_places(clause.text)
    if not (title and places and title.is_fragment and words.has("title", title.folded)):
        return False
    before, after = clause.folded[: places[0].start], clause.folded[places[-1].end :]
    if words.has("dispute", before):
        return False
    return bool(words.pattern("(?:{link} )*").fullmatch(before) and words.pattern(r"\.?$|,? {proviso}").match(after))


def _in_column(clause: Clause, words: Words) -> list[Law]:
    cell = next((text for name, text in clause.cells if words.has("title", name.lower())), "")
    start = clause.text.rfind(f"| {cell}")
    return _places(clause, start, start + len(cell) + 2)[:1] if cell and start >= 0 else []


def _places(clause: Clause, start: int = 0, end: int = 200) -> list[Law]:
    places = [place for place in read_places(clause.text) if start <= place.start < end and place.kind != "city"]
    return most_specific([Law(place.start, place.end, place.code) for place in places if place.code])


def _not_a_side_document(clause: Clause, words: Words) -> None:
    near = " | ".join((clause.folded, above(clause), clause.previous_clause.folded if clause.previous_clause else ""))
    if words.has("side_document", near):
        raise RefutedError("that law governs only transfer clauses or another side document", promise=2)
    if words.has("others_contract", fold(clause.vendor.masked(clause.text))):
        raise RefutedError("that law governs someone else's contract", NO_LEAD)
    is_side_page = clause.page.kind in ("dpa", "privacy", "subprocessors", "disclosure")
    holds_terms = (
        clause.page.kind == "privacy" and "terms" in clause.source.url and words.has("agreement", clause.folded)
    )
    if is_side_page and not holds_terms and not words.has("main_terms", near):
        raise RefutedError("that law governs only this document, not the terms", promise=4)


def _governs_the_terms(clause: Clause, words: Words) -> int:
    text = " ".join(other.folded for other in (*(clause.openers or cut_off_from(clause)), clause))
    titled = words.has("title", f"{words['passing_title'].sub('', text)} | {above(clause)} | {clause.header.lower()}")
    about_terms = words.has("agreement", text)
    short = clause.is_fragment or clause.passage.kind == "table_row" or len(text) < 80
    denied = words.has("denial", words["set_aside"].sub("", text)[:160])
    if denied or not (words.has("governs", text) or (titled and (short or not words.has("other_duty", text)))):
        raise RefutedError("it mentions a law, but does not say that it governs", NO_LEAD)
    if words.has("other_duty", text) and not (titled or words.has("chosen", text)):
        raise RefutedError("it is about obeying a law, not about the law of the contract", NO_LEAD)
    is_choice = (short and words.has("plain_choice", text)) or words.has("excludes_other_law", text)
    speaks_for_itself = is_choice and clause.page.kind == "terms"
    if not (titled or about_terms or words.has("dispute", text) or speaks_for_itself):
        raise RefutedError("it does not say that this law governs the terms", promise=2)
    if clause.page.kind != "terms" and not (titled or words.has("this_agreement", text)):
        raise RefutedError("it does not say that this law governs the terms", promise=2)
    if _is_for_some(clause, text, words):
        return _FOR_SOME
    return _FOR_ALL if about_terms or (titled and not words.has("arbitration", text)) else _FOR_DISPUTES


def _is_for_some(clause: Clause, text: str, words: Words) -> bool:
    opening = text[: found.start()] if (found := words["law"].search(text)) else text
    if words.has("everyone_else", opening):
        return False
    titles = [title for title in (*clause.headings[:3], *clause.lead_ins[:1]) if len(title) < 120]
    regional = any(read_places(title) and not read_laws(title) for title in titles) or words.has(
        "scoped", fold(" ".join(titles))
    )
    return (
        regional
        or clause.passage.kind == "table_row"
        or words.has("scoped", opening)
        or _follows_a_region(clause, words)
    )


def _follows_a_region(clause: Clause, words: Words) -> bool:
    """ "If you are in Europe, we are Acme B.V. These terms are governed by Dutch law." """
    earlier = clause.previous_clause
    if earlier is None or not words.starts("scoped", earlier.folded) or words.has("everyone_else", earlier.folded):
        return False
    return bool(read_places(earlier.text)) and not read_laws(earlier.text, words.language)


def _default(clause: Clause, laws: list[Law], words: Words) -> Law:
    """Of several laws, the one for all other customers."""
    start = 0
    for part in re.split(r"(?<=;)|(?=\((?:[a-d]|i+)\))|(?<=,)(?= (?:and|or)\b)", clause.folded):
        inside = [law for law in laws if start <= law.start < start + len(part)]
        if inside and words.has("everyone_else", part):
            return inside[0]
        start += len(part)
    exception = words["opens_with_exception"].search(clause.folded)
    return next((law for law in laws if exception and law.start >= exception.end()), laws[0])


def choose(readings: list[Reading]) -> Outcome:
    best, *rest = sorted(readings, key=lambda reading: (_rank(reading), reading.strength), reverse=True)
    rivals = [other for other in rest if other.strength == _FOR_ALL and not _agree(best, other)]
    rival = next((other for other in rivals if not other.clause.page.side_terms), None)
    if rival is None:
        return Outcome(best)
    sides = (
        f"One clause names the law of {place_name(str(best.value))}, another that of {place_name(str(rival.value))}."
    )
    if (_rank(best), best.strength) == (_rank(rival), rival.strength) and not _outnumbers(best, rival, readings):
        return Outcome(None, [conflict(best, rival, f"{sides} Neither outranks the other.", settled=False)])
    return Outcome(best, [conflict(best, rival, f"{sides} The main terms for customers prevail.", settled=True)])


def _agree(first: Reading, second: Reading) -> bool:
    """A clause that names several laws agrees with one that names any of them."""
    return any(law.code == second.value for law in read_laws(first.clause.text)) or first.value == second.value


def _outnumbers(best: Reading, rival: Reading, readings: list[Reading]) -> bool:
    votes = [reading.value for reading in readings if reading.strength == _FOR_ALL]
    return votes.count(best.value) > votes.count(rival.value)


def _rank(reading: Reading) -> tuple[bool, int, int]:
    page = reading.clause.page
    return page.kind == "terms" and not page.side_terms, page.authority, -depth(reading.clause)
