"""Suppliers as tables, lines, cards and sentences name them, with purpose and country where they are given."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache

from vendor_review.language.text import fold
from vendor_review.language.values.places import narrowest, read_places, read_places_in_field
from vendor_review.language.values.vocabulary import Words
from vendor_review.language.vocabulary import US
from vendor_review.verification.clause import Clause
from vendor_review.verification.values.supplier_names import certain_names, enumerated, leading_name, names_in_cell

_RECORD = 6  # passages that describe one supplier on a card
_LONGEST_PURPOSE = 140
_SEPARATORS = "(—–-:,|•·\n"
_SAFEGUARD = re.compile(r"(?:EU|UK|Swiss)\W{1,3}U\.?S\.?\W+D|(?:EU|UK)\W(?:SCC|Standard|GDPR|IDTA|Addendum|Ext|adeq)")


@dataclass(frozen=True)
class Entry:
    clause: Clause
    start: int
    end: int
    certain: bool
    purpose: str | None = None
    country: str | None = None
    support: tuple[Clause, ...] = ()

    @property
    def name(self) -> str:
        return " ".join(self.clause.text[self.start : self.end].split())

    @property
    def rest(self) -> str:
        return self.clause.text[self.end :]


# Tables


def in_tables(section: list[Clause], explicit: bool, words: Words) -> list[Entry]:
    """A table of categories or safeguards also has capitalised cells, so something must show that they are names."""
    found = [entry for clause in section if clause.cells for entry in _in_row(clause, words)]
    proven = {
        entry.clause.passage.table
        for entry in found
        if entry.certain or (_is_headed_as_names(entry.clause, explicit, words) and _is_never_a_word(entry))
    }
    return [entry for entry in found if entry.clause.passage.table in proven]


def _is_headed_as_names(row: Clause, explicit: bool, words: Words) -> bool:
    header = fold(row.cells[_name_column(row, words)][0])
    return words.has("name_column" if explicit else "subprocessor", header)


def _in_row(row: Clause, words: Words) -> list[Entry]:
    headers, texts = [fold(name) for name, _ in row.cells], [text for _, text in row.cells]
    if len(set(texts)) < min(2, len(texts)):
        return []  # one cell across the table is a title
    named = _name_column(row, words)
    others = [column for column in range(len(texts)) if column != named]
    placed = [column for column in others if words.has("place_column", headers[column]) or not any(headers)]
    described = [column for column in others if words.has("purpose_column", headers[column]) and column not in placed]
    described.sort(key=lambda column: "data" in headers[column] and "purpose" not in headers[column])
    purpose = next(
        (_purpose(texts[column]) for column in described or others[:1] if not _is_place(texts[column])), None
    )
    country = next(filter(None, (_country(texts[column]) for column in reversed(placed))), None)
    offset = row.text.find(texts[named], sum(len(text) for text in dict.fromkeys(texts[:named])))
    names = names_in_cell(texts[named], words) if offset >= 0 else []
    return [Entry(row, *name.moved(offset), purpose, country) for name in names]


def _name_column(row: Clause, words: Words) -> int:
    """The column that holds most well-known names; failing that, the first that is headed like one."""
    table = row.document.tables[row.passage.table or 0]
    cells = [[row.document.text[slice(*cell)] for cell in other.cells] for other in table.rows[:12]]
    return _best_column(tuple(name for name, _ in row.cells), tuple(map(tuple, cells)), words)


@lru_cache(maxsize=32)
def _best_column(headers: tuple[str, ...], rows: tuple[tuple[str, ...], ...], words: Words) -> int:
    known = Counter(
        column
        for row in rows
        for column, text in enumerate(row)
        if any(one.start == 0 for one in certain_names(text[:80]))
    )
    headed = [words.has("name_column", fold(name)) + words.has("supplier_column", fold(name)) for name in headers]
    return max(range(len(headers)), key=lambda column: (known[column] + 1.5 * headed[column], -column))


# Lines and cards


def in_lines(section: list[Clause], explicit: bool, beside_table: bool, words: Words) -> list[Entry]:
    """Lines that start with a well-known name, lines shaped like them, and lines that give a category its names."""
    lines = [clause for clause in section if clause.passage.table is None and _starts_line(clause)]
    named = [Entry(clause, *name) for clause in lines if (name := leading_name(clause.text, words))]
    named = [
        entry
        for entry in named
        if _is_set_off(entry, beside_table) and US not in entry.clause.vendor.masked(entry.name)
    ]
    kept = _proven_by_shape(named, explicit)
    starts = {entry.clause.index for entry in kept}
    others = [line for line in lines if not starts & {line.index, line.passage.heading, line.passage.lead_in}]
    described = [_described(entry, starts, words) for entry in kept]
    return [one for entry in described for one in _with_partners(entry, words)] + _under_categories(others, words)


def _with_partners(entry: Entry, words: Words) -> list[Entry]:
    """ "Stripe and Paddle: payments" gives both the same purpose."""
    head = re.match(r"[^:—–]{0,80}?(?= ?[:—–]| - |$)", entry.clause.text)
    if head is None or not words.pattern(r"(?: \([^()]*\))?(?:, | {and} | / )[A-Z]").match(entry.rest):
        return [entry]
    names = [name for name in enumerated(head[0], words) if name.start >= entry.end and name.certain]
    entry = replace(entry, purpose=_purpose(entry.clause.text[head.end() :])) if names else entry
    return [entry, *(replace(entry, start=name.start, end=name.end) for name in names)]


def _starts_line(clause: Clause) -> bool:
    earlier = clause.previous_clause
    return earlier is None or earlier.passage.kind == "heading" or clause.document.format == "pdf"


def _is_set_off(entry: Entry, beside_table: bool) -> bool:
    """A sentence that merely starts with a name is no entry, unless it is an item of a list."""
    passage, mark = entry.clause.passage, entry.rest.lstrip(" .")[:1]
    if passage.kind == "control" or (passage.is_link and mark not in _SEPARATORS):
        return False
    if not entry.certain and mark == "," and passage.kind == "sentence":
        return False  # "Additionally, ..."
    if beside_table:
        return entry.certain and (passage.kind == "list_item" or mark in ("—", "–", ":"))
    return passage.kind != "sentence" or entry.clause.is_fragment or mark in _SEPARATORS or mark.isupper()


def _proven_by_shape(named: list[Entry], explicit: bool) -> list[Entry]:
    candidates = [entry for entry in named if entry.certain or _is_never_a_word(entry)]
    repeated = {name for name, count in Counter(entry.name for entry in candidates).items() if count > 2}
    candidates = [entry for entry in candidates if entry.certain or entry.name not in repeated]
    alike = Counter(map(_shape, candidates))
    certain = Counter(_shape(entry) for entry in candidates if entry.certain)

    def is_proven(entry: Entry) -> bool:
        shape = _shape(entry)
        is_item = (
            entry.clause.passage.kind == "list_item" and len(entry.name.split()) <= 2 and bool(_country(entry.rest))
        )
        if explicit:
            return certain[shape] > 0 or (is_item and alike[shape] > 1)
        return certain[shape] * 2 >= alike[shape] or certain[shape] > 2

    return [entry for entry in candidates if entry.certain or is_proven(entry)]


def _shape(entry: Entry) -> tuple[object, ...]:
    clause, earlier, below = entry.clause, entry.clause.neighbour(-1), entry.clause.neighbour(1)
    passage, mark = clause.passage, entry.rest.strip(" .")[:1]
    if mark or passage.kind == "list_item":
        return passage.kind, passage.lead_in if passage.kind == "list_item" else mark in _SEPARATORS
    opens_card = passage.card is not None and (earlier is None or earlier.passage.card != passage.card)
    if opens_card:
        return passage.kind, "opens a card"
    before_place = below is not None and _is_place(below.text)
    level = len(clause.heading_clauses) if passage.kind == "heading" else None
    return passage.kind, level, before_place, below and (below.passage.kind, below.passage.is_link)


def _is_never_a_word(entry: Entry) -> bool:
    """A page that also writes all its words in small letters is using them as words."""
    text = entry.clause.document.text
    return not all(f" {word} " in text or f" {word}, " in text for word in entry.name.lower().split())


def _under_categories(lines: list[Clause], words: Words) -> list[Entry]:
    """ "Payments: Stripe and Paddle", "Email (Postmark)". A lone name counts where most others are well known."""
    found = [entry for line in lines for entry in _under_category(line, words)]
    balance: Counter[int | None] = Counter()
    for entry in found:
        balance[entry.clause.passage.heading] += 1 if entry.certain else -1
    proven = {entry.clause for entry in found if entry.certain or balance[entry.clause.passage.heading] > 0}
    return [entry for entry in found if entry.clause in proven]


def _under_category(line: Clause, words: Words) -> list[Entry]:
    label = re.match(r"\W*([^:(—–]{3,60}?) ?(?:[:(—–]| - ) ?", line.text)
    if label is None or len(label[1].split()) > 6 or '"' in fold(line.text[: label.end()]):
        return _named_in(line, words) if line.passage.kind == "list_item" else []
    category = fold(label[1])
    if words["field_label"].fullmatch(category) or words.has("other_list", category):
        return []
    if words.has("provider", category) and len(line.text) - label.end() > 60:
        return _named_in(line, words)
    names = enumerated(line.text, words)
    if not names and (lone := leading_name(line.text[label.end() :], words)):
        names = [lone.moved(label.end())] if line.text[label.end() + lone.end :].strip(" .)")[:1] in "(" else []
    country = _country(line.text[names[0].end :]) if len(names) == 1 else None
    purpose = None if words["name_column"].fullmatch(category) else _purpose(label[1])
    return [Entry(line, *name, purpose, country) for name in names]


def _described(entry: Entry, starts: set[int], words: Words) -> Entry:
    """With the purpose and country from the rest of its line, or else from the lines of its card."""
    said = re.sub(r"^\W*\([^()]*(?:\([^()]*\)[^()]*)?\)(?=\W+\w)", "", entry.rest)
    is_address = bool(re.search(r"\d{4}", said[:120])) or _is_place(said)
    entry = replace(entry, purpose=None if is_address else _purpose(said), country=_country(entry.rest))
    own = entry.clause.passage
    for distance in range(1, _RECORD + 1):
        line = entry.clause.neighbour(distance)
        if line is None or line.index in starts or line.passage.kind in ("heading", "table_row"):
            break
        apart = line.passage.block != own.block and line.passage.lead_in != entry.clause.index
        if line.passage.card != own.card or (
            apart and own.card is None and (said.strip(" .:") or own.kind == "list_item")
        ):
            break
        entry = _with_line(entry, line, words)
    return entry


def _with_line(entry: Entry, line: Clause, words: Words) -> Entry:
    label, colon, value = line.text.partition(":")
    label = fold(label) if colon and len(label) < 30 else ""
    if _is_place(line.text) or words.has("place_column", label):
        country = None if entry.country else _country(value if label else line.text)
        return replace(entry, country=country, support=(*entry.support, line)) if country else entry
    if entry.purpose or line.passage.is_link or (label and not words.has("purpose_column", label)):
        return entry
    if words["field_label"].fullmatch(line.folded.strip(": ")) or words.has("safeguard", line.folded):
        return entry
    purpose = _purpose(value if label else line.text)
    return replace(entry, purpose=purpose, support=(*entry.support, line)) if purpose else entry


# Sentences


def in_sentences(section: list[Clause], words: Words) -> list[Entry]:
    return [entry for clause in section if clause.passage.table is None for entry in _named_in(clause, words)]


def _named_in(clause: Clause, words: Words) -> list[Entry]:
    names = enumerated(clause.text, words)
    remark = words.pattern(r" \(([^()]{2,80})\)|,? {for} ([^,;().]{3,80}?)(?=[,;.(]| {and} $|$)")
    found = []
    for name, stop in zip(names, [*(name.start for name in names[1:]), len(clause.text)], strict=False):
        said = remark.match(clause.folded, name.end, stop)
        about = clause.text[slice(*said.span(said.lastindex or 0))] if said else ""
        found.append(Entry(clause, *name, None if _is_place(about) else _purpose(about), _country(about)))
    return found


def _purpose(text: str) -> str | None:
    first = re.split(r"\n|(?<=[a-z)])\. (?=[A-Z])", text.strip())[0]
    first = re.sub(r"^[\W_]+|[\s.;,:—–-]+$", "", first)
    if first.count(")") > first.count("("):
        first = first.partition(")")[0]
    if len(first) > _LONGEST_PURPOSE:
        first = first[:_LONGEST_PURPOSE].rpartition(" ")[0] + "…"
    return " ".join(first.split()) or None


def _country(text: str) -> str | None:
    """ISO codes, without those of "EU-US Data Privacy Framework" and the like."""
    places = read_places_in_field(_SAFEGUARD.sub("", text))
    named = [
        place
        for place in places
        if place.kind != "adjective"
        and not any(company.start <= place.start < company.end for company in certain_names(text))
    ]
    return ", ".join(narrowest(place.country for place in named if place.country)) or None


def _is_place(text: str) -> bool:
    return sum(place.end - place.start for place in read_places(text)) * 2 > len(re.sub(r"\W", "", text))
