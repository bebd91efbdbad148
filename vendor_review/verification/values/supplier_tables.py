"""Suppliers in the rows of a table."""

import re
from collections import Counter
from functools import lru_cache

from vendor_review.language.text import fold
from vendor_review.language.values.vocabulary import Words
from vendor_review.verification.clause import Clause
from vendor_review.verification.values.supplier_entries import Entry, country_in, is_never_a_word, is_place, purpose_in
from vendor_review.verification.values.supplier_names import certain_names, names_in_cell

_COOKIE_NAME = re.compile(r"_+[a-z]")


def in_tables(section: list[Clause], explicit: bool, words: Words) -> list[Entry]:
    """A table of categories or safeguards also has capitalised cells, so something must show that they are names."""
    records = {entry.clause.passage.table: entry for clause in section for entry in _in_record(clause, words)}
    others = {clause.passage.table for clause in section if clause.cells and _COOKIE_NAME.match(clause.text)}
    rows = [clause for clause in section if clause.cells and clause.passage.table not in {*records, *others}]
    found = [entry for row in rows for entry in _in_row(row, words)]
    proven = {
        entry.clause.passage.table
        for entry in found
        if entry.certain or (_is_headed_as_names(entry.clause, explicit, words) and is_never_a_word(entry))
    }
    named = list(records.values()) if any(entry.certain for entry in records.values()) else []
    return named + [entry for entry in found if entry.clause.passage.table in proven]


def _in_record(row: Clause, words: Words) -> list[Entry]:
    """A table for each supplier, whose first row is "Name | Stripe"."""
    earlier = row.neighbour(-1)
    is_first = row.passage.table is not None and not (earlier and earlier.passage.table == row.passage.table)
    label, bar, value = row.text.partition(" | ")
    if not is_first or " | " in value or not words["name_column"].fullmatch(fold(label).rstrip(":")):
        return []
    names = [name for name in names_in_cell(value, words) if name.certain or not _is_column_name(value, words)]
    return [Entry(row, *name.moved(len(label + bar))) for name in names[:1]]


def _is_column_name(text: str, words: Words) -> bool:
    return " " in text or any(words.has(term, fold(text)) for term in ("name_column", "field_label"))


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
        (purpose_in(texts[column]) for column in described or others[:1] if not is_place(texts[column])), None
    )
    country = next(filter(None, (country_in(texts[column]) for column in reversed(placed))), None)
    offset = _start_of_cell(row, named)
    names = names_in_cell(texts[named], words) if offset >= 0 else []
    return [Entry(row, *name.moved(offset), purpose, country) for name in names]


def _start_of_cell(row: Clause, column: int) -> int:
    """Below zero for a cell that reaches down from an earlier row."""
    table = row.document.tables[row.passage.table or 0]
    own = next(other for other in table.rows if other.passage == row.index)
    return own.cells[column][0] - row.passage.start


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
    headed = [_promise_of_names(fold(name), words) for name in headers]
    return max(range(len(headers)), key=lambda column: (known[column] + 1.5 * headed[column], -column))


def _promise_of_names(header: str, words: Words) -> float:
    """ "Sub-processor" promises names more than "Company" does, and that more than "Service"."""
    if words.has("category_column", header):
        return 0
    return (
        words.has("name_column", header)
        + words.has("supplier_column", header)
        + words.has("company_column", header) / 2
    )
