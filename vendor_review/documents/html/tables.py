"""Tables: by their tags, by their ARIA roles, or built from plain boxes."""

from itertools import groupby, takewhile

from vendor_review.documents.blocks import Block
from vendor_review.documents.html.boxes import Box
from vendor_review.documents.html.cards import mark_cards
from vendor_review.documents.limits import MAX_COLUMNS
from vendor_review.documents.rows import Cell, is_column_name, names_columns, table_blocks

_SYMBOLS = ("✓", "✗", "–", "—")
_Found = tuple[int, int, list[list[Cell]]]  # the blocks from and up to, and the rows that they make


def make_table(box: Box, blocks: list[Block]) -> None:
    rows = _rows_in(box)
    if box.role in ("presentation", "none") or max((len(row.children) for row, _ in rows), default=0) < 2:
        mark_cards(_unwrapped(box), blocks)
        return
    made = [[_cell(cell, blocks, in_head) for cell in row.children] for row, in_head in rows]
    inside = [block for cells in made for cell in cells for block in cell.blocks]
    caption = blocks[box.start : box.end - len(inside)]
    if caption + inside == box.within(blocks):
        box.rewrite(blocks, caption + table_blocks(made))


def is_grid_row(box: Box, blocks: list[Block]) -> bool:
    """Whether its children could be the cells of a row, and so must stay apart until the rows around it are known."""
    cells = box.children
    if (
        not 2 <= len(cells) <= 10
        or sum(cell.size for cell in cells) != box.size
        or any(cell.size > 3 for cell in cells)
    ):
        return False
    if len(cells) == 2:
        return box.looks.is_row and len(blocks[box.start].text) > 4 and not _is_symbol(cells[1], blocks)
    return box.looks.is_row or (_has_symbols(box, blocks) and not _is_symbol(cells[0], blocks))


def make_grid(box: Box, blocks: list[Block]) -> bool:
    """Turns runs of row-like children into tables, and says whether there were any."""
    if len(box.children) < 2:
        return False
    tables = [table for run in _runs_of_rows(box, blocks) if (table := _grid(run, blocks))] or _flat_grids(box, blocks)
    rebuilt, position = [], box.start
    for start, end, rows in tables:
        rebuilt += blocks[position:start] + table_blocks(rows)
        position = end
    if tables:
        box.rewrite(blocks, rebuilt + blocks[position:])
    return bool(tables)


def _runs_of_rows(box: Box, blocks: list[Block]) -> list[list[Box]]:
    def width(child: Box) -> int:
        return len(child.children) if 2 <= len(child.children) <= 10 and child.size <= 30 else 0

    rows = [_unwrapped(child) for child in box.children if child.size]
    return [run for columns, group in groupby(rows, width) if columns and len(run := list(group)) > 1]


def _grid(run: list[Box], blocks: list[Block]) -> _Found | None:
    ticked = sum(is_grid_row(row, blocks) and len(row.children) > 2 and _has_symbols(row, blocks) for row in run)
    rows = [[Cell(cell.within(blocks)) for cell in row.children] for row in run]
    headed = run[0].looks.is_head and run[-1].looks.is_row
    if not (ticked * 3 >= len(run) or headed or (names_columns(rows[0]) and is_column_name(rows[0][-1].text))):
        return None
    if sum(len(cell.blocks) for cells in rows for cell in cells) != run[-1].end - run[0].start:
        return None
    for cell in rows[0]:
        cell.is_header = headed or (ticked > 0 and not rows[0][0].blocks)
    return run[0].start, run[-1].end, rows


def _flat_grids(box: Box, blocks: list[Block]) -> list[_Found]:
    """Cells with nothing around their rows: a few column names, and then the values in turn."""
    found = []
    for is_cell, group in groupby(
        box.children, lambda child: child.size == 1 and blocks[child.start].kind == "sentence"
    ):
        if is_cell and len(cells := list(group)) >= 6 and cells[-1].end - cells[0].start == len(cells):
            found += _flat_grid(cells[0].start, blocks[cells[0].start : cells[-1].end])
    return found


def _flat_grid(start: int, run: list[Block]) -> list[_Found]:
    first = next((index for index, block in enumerate(run) if is_column_name(block.text)), len(run))
    width = len(list(takewhile(lambda block: is_column_name(block.text), run[first : first + MAX_COLUMNS])))
    if width < 3:
        return []
    chunks = (run[index : index + width] for index in range(first, len(run) - width + 1, width))
    rows = [[Cell([block]) for block in chunk] for chunk in takewhile(lambda chunk: len(chunk[0].text) < 60, chunks)]
    if len(rows) < 3 or any(is_column_name(cells[0].text) for cells in rows[1:]):
        return []
    for cell in rows[0]:
        cell.is_header = True
    return [(start + first, start + first + width * len(rows), rows)]


def _has_symbols(row: Box, blocks: list[Block]) -> bool:
    return any(_is_symbol(cell, blocks) for cell in row.children[1:])


def _is_symbol(cell: Box, blocks: list[Block]) -> bool:
    return cell.size == 1 and blocks[cell.start].text in _SYMBOLS


def _unwrapped(box: Box) -> Box:
    while len(box.children) == 1 and box.children[0].size == box.size:
        box = box.children[0]
    return box


def _rows_in(table: Box) -> list[tuple[Box, bool]]:
    """Each row, and whether it stands in the table's head."""
    rows, waiting = [], [(child, False) for child in reversed(table.children)]
    while waiting:
        box, in_head = waiting.pop()
        if box.tag == "tr" or box.role == "row":
            rows.append((box, in_head))
        else:
            waiting += [(child, in_head or box.tag == "thead") for child in reversed(box.children)]
    return rows


def _cell(box: Box, blocks: list[Block], in_head: bool) -> Cell:
    def span(name: str) -> int:
        given = (box.given.get(name) or box.given.get(f"aria-{name}") or "").strip()
        return max(1, int(given)) if given.isdecimal() and len(given) < 6 else 1

    return Cell(box.within(blocks), span("colspan"), span("rowspan"), in_head or box.role == "columnheader")
