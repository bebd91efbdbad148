"""Rows from the sheets of an Excel workbook."""

import io
import re
import warnings
from typing import Any

from openpyxl import load_workbook
from openpyxl.worksheet.worksheet import Worksheet

from vendor_review.documents.encoding import one_line
from vendor_review.errors import InputError
from vendor_review.portfolio.lists.cells import Row

_LINK_FORMULA = re.compile(r'=\s*HYPERLINK\(\s*"([^"]+)"\s*[,;)]', re.I)


def workbook_rows(body: bytes, *, hidden_too: bool) -> dict[str, list[Row]]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that it would not write back
            formulas, values = (load_workbook(io.BytesIO(body), data_only=only) for only in (False, True))
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise InputError("it is not a workbook that can be read; save it as .xlsx or .csv") from None
    return {
        sheet.title: _rows(sheet, values[sheet.title])
        for sheet in formulas.worksheets
        if hidden_too or sheet.sheet_state == "visible"
    }


def _rows(formulas: Worksheet, values: Worksheet) -> list[Row]:
    rows: dict[int, Row] = {}
    # Only the cells that exist: formatting alone can stretch a sheet to a million rows.
    for (number, column), cell in sorted(formulas._cells.items()):
        value = values.cell(number, column).value
        link = _link(cell)
        if value is not None or cell.value is not None:  # a formula has no value until a spreadsheet has run it
            row = rows.setdefault(number, Row(number, []))
            _put(row, column, one_line(str(cell.value if value is None else value)))
            row.links.update({column - 1: link} if link else {})
    _spread_merged_cells(formulas, rows)
    return [row for row in rows.values() if any(row.cells)]


def _link(cell: Any) -> str | None:
    formula = _LINK_FORMULA.match(str(cell.value))
    target = formula[1] if formula else cell.hyperlink and cell.hyperlink.target
    return target if target and (formula or target.lower().startswith("http")) else None


def _put(row: Row, column: int, text: str) -> None:
    row.cells.extend([""] * (column - len(row.cells)))
    row.cells[column - 1] = text


def _spread_merged_cells(sheet: Worksheet, rows: dict[int, Row]) -> None:
    """One policy merged down beside several vendors is the policy of each."""
    for merged in sheet.merged_cells.ranges:
        text = rows[merged.min_row].text(merged.min_col - 1) if merged.min_row in rows else ""
        for number in range(merged.min_row + 1, merged.max_row + 1):
            if text and number in rows:
                _put(rows[number], merged.min_col, text)
