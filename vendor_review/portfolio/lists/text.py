"""Rows from a text file: separated values, or one vendor a line."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from vendor_review.documents.encoding import decode_text, one_line
from vendor_review.portfolio.lists.cells import Row, address_or_none, heads_addresses

_SEPARATORS = "\t;,|"
_SAMPLE_LINES = 300
_LINE = re.compile(r"[^\r\n]+\Z|[^\r\n]*(?:\r{0,2}\n|\r)")
_DECLARED = re.compile(r'"?sep=(.)"?[\s;,]*', re.I)  # Excel's way to name the separator
_COMMENT = re.compile(r"\s*(?:#\s+\w|#[\w:/-]+\.\w|#{2}|// |```)")
_BULLET = re.compile(r"^(?:[-*•·–]|\d+[.)])\s+")
_NAMED = re.compile(r"(?P<name>.+?)(?::\s+|\s+[-–—]\s+|\s*[(<]|\s+(?=https?://|www\.))(?P<address>[^\s(<]+?)[)>]?")


def text_rows(body: bytes) -> list[Row]:
    lines = _LINE.findall(decode_text(body).replace("\0", ""))
    if lines and (declared := _DECLARED.fullmatch(lines[0])):
        return list(_rows(["\n", *lines[1:]], declared[1]))
    separator = max(_SEPARATORS, key=lambda candidate: _fit(list(_rows(lines[:_SAMPLE_LINES], candidate))))
    rows = list(_rows(lines, separator))
    return list(map(_listed, rows)) if all(len(row.cells) == 1 for row in rows[1:] or rows) else rows


def _fit(rows: list[Row]) -> tuple[int, int, int]:
    """The right separator sets the most addresses and headings free, in rows of one width."""
    freed = sum(row.has_address() or any(map(heads_addresses, row.cells)) for row in rows)
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    width, alike = widths.most_common(1)[0] if widths else (1, 0)
    return freed, alike, width


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    for number, record in enumerate(_records(lines, separator), start=1):
        cells = [one_line(cell) for cell in record]
        if any(cell.strip("-=_: ") for cell in cells) and not _is_comment(cells):
            yield Row(number, cells)


def _is_comment(cells: list[str]) -> bool:
    """A header or a vendor's name may start with # too."""
    return (
        bool(_COMMENT.match(cells[0]))
        and not any(map(heads_addresses, cells))
        and not any(map(address_or_none, cells[1:]))
    )


def _records(lines: list[str], separator: str) -> Iterator[list[str]]:
    """A stray quotation mark spoils its own line, and does not swallow the lines below it."""
    position = 0
    while position < len(lines):
        rest = (lines[index] for index in range(position, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            record, length = next(reader), reader.line_num
        except csv.Error:
            record, length = _loosely_split(lines[position], separator), 1
        yield record
        position += length


def _loosely_split(line: str, separator: str) -> list[str]:
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return line.replace('"', "").split(separator)
    return next(csv.reader([line.rstrip()], delimiter=separator, skipinitialspace=True), [])


def _listed(row: Row) -> Row:
    """A line of a plain list may have a bullet, a remark after # and a name before the address."""
    text = _BULLET.sub("", row.cells[0]).partition(" #")[0]
    named = _NAMED.fullmatch(text)
    if named and address_or_none(named["address"]) and not address_or_none(named["name"]):
        text = named["address"]
    return Row(row.number, [text, *row.cells[1:]])
