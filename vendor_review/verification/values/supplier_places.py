"""The place that a row, a line or a card gives for one supplier, with what is said of that supplier."""

from dataclasses import dataclass, replace

from vendor_review.language.text import fold
from vendor_review.language.values.places import Place
from vendor_review.language.values.vocabulary import Words
from vendor_review.language.vocabulary import US
from vendor_review.verification.clause import Clause
from vendor_review.verification.values.context import words_for
from vendor_review.verification.values.storage_places import runs_of_places, storage_places
from vendor_review.verification.values.supplier_names import leading_name

_PAGES = ("subprocessors", "dpa", "privacy", "security")
_LONGEST_LABEL = 40
_RECORD = 5  # passages from a supplier's name down to its place


@dataclass(frozen=True)
class SupplierPlace:
    places: list[Place]
    about: str  # its name and purpose
    support: list[Clause]


def supplier_place(clause: Clause, words: Words) -> SupplierPlace | None:
    columns = words_for("suppliers", clause)
    if clause.cells and clause.header_clause is None:
        return _in_bare_row(clause, columns, words)
    if clause.cells:
        return _in_row(clause, columns, words)
    return _on_card(clause, columns, words) or _in_line(clause, columns, words) if _may_list(clause, columns) else None


def _may_list(clause: Clause, columns: Words) -> bool:
    return clause.page.kind in _PAGES or any(columns.has("title", title.folded) for title in clause.heading_clauses)


def region_row(row: Clause, words: Words) -> SupplierPlace | None:
    """A row in a table of the regions that the service runs in."""
    title = next((title for title in row.heading_clauses[:1] if words["regions_title"].fullmatch(title.folded)), None)
    columns = words_for("suppliers", row)
    placed = [text for name, text in row.cells if columns.has("place_column", fold(name))]
    if not (title and placed and row.header_clause) or words.has("other_table", fold(row.header)):
        return None
    if row.page.kind not in (*_PAGES, "docs", "faq"):
        return None
    places = [place for text in placed for place in _in_field(row, row.text.rfind(text), text, words)]
    return SupplierPlace(places, row.text, [row.header_clause, title])


def _in_row(row: Clause, columns: Words, words: Words) -> SupplierPlace | None:
    cells = [(fold(name), text) for name, text in row.cells]
    placed = [text for name, text in cells if columns.has("place_column", name) and not words.has("seat_column", name)]
    if not placed or row.header_clause is None or not columns.has("name_column", fold(row.header)):
        return None
    said = [
        text
        for name, text in cells[1:]
        if text not in placed and (columns.has("purpose_column", name) or columns.has("name_column", name))
    ]
    places = _in_field(row, row.text.rfind(placed[-1]), placed[-1], words)
    return SupplierPlace(places, " | ".join([cells[0][1], *said[:2]]), [row.header_clause])


def _in_bare_row(row: Clause, columns: Words, words: Words) -> SupplierPlace | None:
    name = leading_name(row.text, columns)
    if name is None or not name.certain or US in row.vendor.masked(row.text[: name.end]):
        return None
    return SupplierPlace(_in_field(row, name.end, row.text[name.end :], words), row.text, [])


def _in_field(clause: Clause, offset: int, text: str, words: Words) -> list[Place]:
    """ "US company, data in Frankfurt" names two places, and one of them holds the data."""
    places = storage_places(text, words) or [place for run in runs_of_places(text, words) for place in run]
    return [replace(place, start=place.start + offset, end=place.end + offset) for place in places]


def _on_card(line: Clause, columns: Words, words: Words) -> SupplierPlace | None:
    label, colon, _ = line.folded.partition(":")
    runs = runs_of_places(line.text, words) if len(line.text) < 90 else []
    is_field = bool(colon) and len(label) < _LONGEST_LABEL and columns.has("place_column", label)
    if not runs or not (is_field or (runs[0][0].start == 0 and line.passage.kind != "heading")):
        return None
    near = [other for distance in range(1, _RECORD + 1) if (other := line.neighbour(-distance))]
    name = next((other for other in near if _is_supplier(other, line, columns)), None)
    if name is None:
        return None
    record = [other for other in reversed(near) if other.index >= name.index]
    record += [other for distance in (1, 2) if len(record) == 1 and (other := line.neighbour(distance))]
    return SupplierPlace(_in_field(line, 0, line.text, words), " | ".join(other.text for other in record), record)


def _is_supplier(other: Clause, line: Clause, columns: Words) -> bool:
    """An unknown name counts where the page repeats the line's label for one supplier after another."""
    name = leading_name(other.text, columns)
    label = line.text.partition(":")[0]
    is_field = ":" in line.text and line.document.text.count(f"{label}:") > 1
    return name is not None and (name.certain or (is_field and name.end >= len(other.text) - 1))


def _in_line(line: Clause, columns: Words, words: Words) -> SupplierPlace | None:
    name = leading_name(line.text, columns)
    if name is None or not name.certain or line.text[name.end :].lstrip()[:1] not in ("(", "—", "–", "-", ":"):
        return None
    if line.vendor.masked(line.text[: name.end]) != line.text[: name.end]:
        return None
    return SupplierPlace(_in_field(line, name.end, line.text[name.end :], words), line.text, [])
