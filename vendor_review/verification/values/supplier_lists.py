"""The list of suppliers that a title, a sentence or a table's header introduces."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile

from vendor_review.language.text import fold
from vendor_review.language.values.places import read_places
from vendor_review.language.values.suppliers import family
from vendor_review.language.values.vocabulary import Words
from vendor_review.language.vocabulary import US
from vendor_review.verification.clause import Clause
from vendor_review.verification.values import supplier_entries as entries
from vendor_review.verification.values.context import words_for
from vendor_review.verification.values.supplier_entries import Entry

_LONGEST_SECTION = 1200  # passages
_RECORD = 6  # passages that describe one supplier on a card


@dataclass(frozen=True)
class SupplierList:
    opening: Clause
    section: list[Clause]
    entries: list[Entry]
    laid_out: bool  # as rows, lines or cards, and not in running text


def opening_of(clause: Clause) -> Clause | None:
    """What introduces the list that a passage belongs to. It may be the passage itself."""
    words = words_for("suppliers", clause)
    if clause.page.kind == "subprocessors":
        return _first_on_page(clause)
    candidates = (clause, clause.header_clause, *clause.lead_in_clauses, *clause.heading_clauses[:2])
    return next((other for other in candidates if other and _opens_list(other, words)), None)


def _first_on_page(clause: Clause) -> Clause:
    passages = clause.document.passages
    return clause.setting.clause(next((i for i, passage in enumerate(passages) if passage.region == "main"), 0))


def _opens_list(clause: Clause, words: Words) -> bool:
    if _is_header(clause):
        cells = clause.folded.split("|")
        described = any(words.has("purpose_column", cell) or words.has("place_column", cell) for cell in cells)
        return described and any(len(cell) < 40 and words.has("supplier_column", cell) for cell in cells[:2])
    if clause.passage.kind in ("heading", "term") or (clause.is_fragment and not clause.passage.is_link):
        if len(clause.text) < 100 and words.has("title", clause.folded):
            return True
    return words.has("introduces", clause.folded)


def _is_header(clause: Clause) -> bool:
    return clause.passage.table is not None and clause.header_clause is None and not clause.cells


@lru_cache(maxsize=64)
def list_under(opening: Clause) -> SupplierList:
    words = words_for("suppliers", opening)
    section = [clause for clause in _section(opening, words) if not _is_elsewhere(clause, opening, words)]
    laid_out = _rows(section, words) + _lines(section, words)
    laid_out = _distinct(sorted(laid_out, key=lambda entry: entry.clause.index))
    in_text = _distinct(_mentions(section, words), by_family=True)
    if len(laid_out) >= 2 or len(laid_out) >= len(in_text) or any(entry.clause.cells for entry in laid_out):
        return SupplierList(opening, section, laid_out, laid_out=True)
    return SupplierList(opening, section, in_text, laid_out=False)


def _section(opening: Clause, words: Words) -> list[Clause]:
    last = min(len(opening.document.passages), opening.index + _LONGEST_SECTION)
    rest = (opening.setting.clause(index) for index in range(opening.index + 1, last))
    if opening.page.kind == "subprocessors":
        return [opening, *(clause for clause in rest if clause.passage.region in ("main", "aside"))]
    if _is_header(opening):
        return list(takewhile(lambda clause: clause.passage.table == opening.passage.table, rest))
    rest = takewhile(lambda clause: clause.passage.region != "footer", rest)  # type: ignore[assignment]
    if opening.passage.kind == "heading":
        return [opening, *takewhile(lambda clause: _stands_under(clause, opening, words), rest)]
    return [opening, *takewhile(lambda clause: _goes_on_from(clause, opening, words), rest)]


def _stands_under(clause: Clause, title: Clause, words: Words) -> bool:
    return clause.passage.kind != "heading" or title in clause.heading_clauses or _is_a_name(clause, words)


def _goes_on_from(clause: Clause, opening: Clause, words: Words) -> bool:
    if opening in clause.lead_in_clauses or (clause.passage.block == opening.passage.block and opening.passage.kind != "table_row"):
        return True
    if clause.passage.kind == "heading":
        return _is_a_name(clause, words) or (opening.text.endswith(":") and opening.heading_clauses[:1] == clause.heading_clauses[:1] != [])
    if opening.passage.kind in ("list_item", "table_row"):
        return False
    earlier = clause.neighbour(-1)
    in_record = clause.previous_clause is not None or (earlier is not None and earlier.passage.kind == "heading")
    return clause.passage.kind != "sentence" or clause.is_fragment or in_record or _is_a_name(clause, words)


def _is_a_name(clause: Clause, words: Words) -> bool:
    name = entries.leading_name(clause.text, words)
    return name is not None and name[2]


def _is_elsewhere(clause: Clause, opening: Clause, words: Words) -> bool:
    """It belongs to a list of former suppliers, of cookies, or of what customers connect themselves."""
    titles = [title for title in clause.heading_clauses[:3] if title.passage.heading is not None or title is opening]
    if clause.passage.kind == "heading":
        titles.append(clause)
    if any(len(title.text) < 90 and words.has("other_list", title.folded) and not _is_a_name(title, words) for title in titles):
        return True
    if any(words.has("other_lead_in", other.folded) for other in clause.lead_in_clauses[:1] if not _is_a_name(other, words)):
        return True
    return words.has("dropped", clause.folded[:250]) or words.has("cookie_table", fold(clause.header))


def _rows(section: list[Clause], words: Words) -> list[Entry]:
    found = [entry for clause in section if clause.cells for entry in entries.in_row(clause, words)]
    # A table of categories or of safeguards also has capitalised cells.
    proven = {entry.clause.passage.table for entry in found if entry.certain or _is_headed_by_supplier(entry, words)}
    return [entry for entry in found if entry.clause.passage.table in proven]


def _is_headed_by_supplier(entry: Entry, words: Words) -> bool:
    header = fold(entry.clause.cells[entries.name_column(entry.clause, words)][0])
    return words.has("subprocessor", header) and _is_never_a_word(entry)


def _lines(section: list[Clause], words: Words) -> list[Entry]:
    """Lines that start with a well-known name, lines shaped like them, and lines that give a category its names."""
    lines = [clause for clause in section if clause.passage.table is None and _starts_line(clause)]
    named = [Entry(clause, *name) for clause in lines if (name := entries.leading_name(clause.text, words))]
    named = [entry for entry in named if _is_set_off(entry, words)]
    shapes = {_shape(entry) for entry in named if entry.certain}
    kept = [entry for entry in named if entry.certain or (_shape(entry) in shapes and _is_never_a_word(entry))]
    starts = {entry.clause.index for entry in kept}
    found = [_described(entry, starts, words) for entry in kept]
    for clause in lines:
        if clause.index not in starts and not _describes_a_name(clause, starts):
            found += _under_category(clause, words)
    return found


def _starts_line(clause: Clause) -> bool:
    earlier = clause.previous_clause
    return earlier is None or earlier.passage.kind == "heading" or clause.document.format == "pdf"


def _is_set_off(entry: Entry, words: Words) -> bool:
    """A sentence that merely starts with a name is no entry, unless it is an item of a list."""
    clause = entry.clause
    rest = clause.text[entry.end :]
    if clause.passage.is_link and len(rest.split()) > 1 and not rest.lstrip()[:1] in "(—–-:":
        return False
    return clause.passage.kind != "sentence" or clause.is_fragment or rest.lstrip(" .")[:1] in "(—–-:,|\n" or rest[1:2].isupper()


def _shape(entry: Entry) -> tuple[object, ...]:
    clause, below = entry.clause, entry.clause.neighbour(1)
    mark = re.sub(r"\w", "a", clause.text[entry.end :].strip(" .")[:1])
    if mark or clause.passage.kind == "list_item":
        return clause.passage.kind, clause.passage.lead_in if mark in "a" else "set off"
    is_place = below is not None and any(place.start == 0 for place in read_places(below.text[:40]))
    earlier = clause.neighbour(-1)
    opens_card = earlier is not None and earlier.passage.card != clause.passage.card
    level = clause.passage.heading if clause.passage.kind == "heading" else None
    return clause.passage.kind, level, opens_card, is_place, below and (below.passage.kind, below.passage.is_link)


def _is_never_a_word(entry: Entry) -> bool:
    """A page that also writes all its words in small letters is using them as words."""
    text = entry.clause.document.text
    return not all(re.search(rf"(?<![\w./@]){re.escape(word)}(?!\.?\w)", text) for word in entry.name.lower().split())


def _describes_a_name(clause: Clause, starts: set[int]) -> bool:
    return bool(starts & {clause.passage.heading, clause.passage.lead_in})


def _under_category(clause: Clause, words: Words) -> list[Entry]:
    """ "Payments: Stripe and Paddle", "Email (Postmark)"."""
    label = re.match(r"\W*([^:(—–]{3,60}?) ?(?:[:(—–]| - )", clause.text)
    if label is None and clause.passage.kind != "list_item":
        return []
    if label and (words["field_label"].fullmatch(fold(label[1])) or words.has("other_list", fold(label[1]))):
        return []
    purpose = entries.purpose_in(label[1]) if label else None
    spans = entries.enumerated(clause.text, words)
    country = entries.country_in(clause.text[spans[0][1] :]) if len(spans) == 1 else None
    return [Entry(clause, *span, purpose, country) for span in spans if span[2] or len(spans) > 2]


def _described(entry: Entry, starts: set[int], words: Words) -> Entry:
    """With the purpose and country from the rest of its line, or else from the lines of its card."""
    rest = entry.clause.text[entry.end :]
    purpose = entries.purpose_in(re.sub(r"^\W*\([^()]*\)(?=\W+\w)", "", rest).strip().removeprefix("(") if not _is_place(rest) else "")
    entry = replace(entry, purpose=purpose and _balanced(purpose), country=entries.country_in(rest))
    for distance in range(1, _RECORD + 1):
        below = entry.clause.neighbour(distance)
        if below is None or below.index in starts or below.passage.kind in ("heading", "table_row"):
            break
        if below.passage.card != entry.clause.passage.card or (purpose and below.passage.block != entry.clause.passage.block and entry.clause.passage.card is None):
            break
        entry = _with_line(entry, below, words)
    return entry


def _with_line(entry: Entry, line: Clause, words: Words) -> Entry:
    label, colon, value = line.text.partition(":")
    label = fold(label) if colon and len(label) < 30 else ""
    if _is_place(line.text) or words.has("place_column", label):
        country = entry.country or entries.country_in(line.text)
        return entry if country == entry.country else replace(entry, country=country, support=(*entry.support, line))
    if entry.purpose or line.passage.is_link or (label and not words.has("purpose_column", label)):
        return entry
    if words["field_label"].fullmatch(line.folded.strip(": ")) or words.has("safeguard", line.folded):
        return entry
    return replace(entry, purpose=entries.purpose_in(value if label else line.text), support=(*entry.support, line))


def _is_place(text: str) -> bool:
    return sum(place.end - place.start for place in read_places(text)) * 2 > len(re.sub(r"\W", "", text))


def _balanced(text: str) -> str:
    return text.replace(")", "", 1) if text.count(")") > text.count("(") else text


def _mentions(section: list[Clause], words: Words) -> list[Entry]:
    found = []
    for clause in section:
        spans = entries.enumerated(clause.text, words) if clause.passage.table is None else []
        for (start, end, certain), stop in zip(spans, [*(span[0] for span in spans[1:]), None], strict=False):
            said = words.pattern(r" \(([^()]{3,80})\)| {for} ([^,;().]{3,80}?)(?=[,;.(]| {and} $)").match(clause.folded[:stop], end)
            about = clause.text[slice(*said.span(said.lastindex or 0))] if said else ""
            purpose = None if _is_place(about) else entries.purpose_in(about)
            found.append(Entry(clause, start, end, certain, purpose, entries.country_in(about)))
    return found


def _distinct(found: list[Entry], by_family: bool = False) -> list[Entry]:
    """Each supplier once, and not the vendor itself."""
    kept: dict[str, Entry] = {}
    for entry in found:
        is_repeat = not entry.clause.cells and any(entry.name in other.name or other.name in entry.name for other in kept.values())
        if not entry.clause.vendor.masked(entry.name).startswith(US) and not is_repeat:
            kept.setdefault(family(entry.name) if by_family else entry.name.casefold(), entry)
    return list(kept.values())
