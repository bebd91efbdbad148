"""Where a line of a PDF passes from one column to the next."""

import re
from itertools import pairwise
from typing import NamedTuple

_MARKER = re.compile(r"[^\w✓✗]|o|\(?(?:\w|[ivx]{1,4})[.)]|\d{1,2}(?:\.\d{1,2})*\.?")
_WIDEST_INDENT = 45  # points between a bullet or clause number and its text
# In heights of the line:
_WIDEST_SPACE = 0.9
_WIDEST_JUSTIFIED_SPACE = 3.5
_USUAL_SPACE = 0.35


class Word(NamedTuple):
    text: str
    start: int  # in the page's text
    left: float
    right: float
    foot: float
    size: float


def split_columns(words: list[Word], column_starts: list[float]) -> list[list[Word]]:
    """`column_starts` are where the columns of the lines just above began."""
    gaps = [after.left - before.right for before, after in pairwise(words)]
    runs = [words[:1]] if words else []
    for index, (gap, word) in enumerate(zip(gaps, words[1:], strict=True)):
        neighbours = gaps[max(0, index - 1) : index] + gaps[index + 1 : index + 2]
        if gap > _USUAL_SPACE * word.size and _starts_column(runs[-1], word, neighbours, column_starts):
            runs.append([word])
        else:
            runs[-1].append(word)
    return runs


def _starts_column(run: list[Word], word: Word, neighbours: list[float], column_starts: list[float]) -> bool:
    gap = word.left - run[-1].right
    if len(run) == 1 and gap < _WIDEST_INDENT and _MARKER.fullmatch(run[0].text):
        return False
    if gap < _WIDEST_JUSTIFIED_SPACE * word.size and any(abs(gap - other) < 0.05 * gap for other in neighbours):
        return False
    if abs(word.foot - run[-1].foot) > 0.4 * word.size or any(abs(word.left - left) < 1 for left in column_starts):
        return True
    return gap > word.size * (_WIDEST_JUSTIFIED_SPACE if word.text.islower() and not neighbours else _WIDEST_SPACE)
