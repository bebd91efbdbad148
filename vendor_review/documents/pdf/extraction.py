"""Lines of text and their places, from PDFium. Nothing else touches the library."""

import ctypes
import re
import threading
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from vendor_review.documents.encoding import one_line
from vendor_review.documents.limits import MAX_PDF_PAGES, UnreadableError, check_length
from vendor_review.documents.outline import BULLET
from vendor_review.documents.pdf.columns import Word, split_columns

_LOCK = threading.Lock()  # PDFium is not thread-safe, even across documents
_HYPHENS = "\x02\ufffe"  # how PDFium gives a hyphen at the end of a line
_LINE = re.compile(f"[^\r\n{_HYPHENS}]+[{_HYPHENS}]?")
_WORD = re.compile(r"\S+")
_SYMBOL_FONT = str.maketrans("\uf0b7\uf0a7\uf0d8\uf0fc\uf0fb✔✘", "•••✓✗✓✗")
_SMALLEST_TEXT = 1.5  # points


@dataclass(slots=True)
class Line:
    """A line, or the part of one that stands in one column. `top` and `bottom` count down from the page's top."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    page: int
    bold: bool = False
    hyphenated: bool = False
    after_gap: bool = False  # text that the file holds just before it is left out

    @property
    def size(self) -> float:
        return self.bottom - self.top


@dataclass(slots=True)
class Page:
    lines: list[Line]
    height: float
    links: list[str]
    is_picture: bool


def extract(body: bytes) -> tuple[str, list[Page]]:
    """The title and the pages."""
    try:
        with _LOCK, closing(pypdfium2.PdfDocument(body)) as pdf:
            return _title_of(pdf), _pages_of(pdf)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise UnreadableError("locked_pdf", "the PDF is locked with a password") from error
        raise UnreadableError("damaged", "the PDF is damaged or cut short") from error


def _title_of(pdf: Any) -> str:
    try:
        return one_line(pdf.get_metadata_value("Title"))[:300]
    except UnicodeError:
        return ""


def _pages_of(pdf: Any) -> list[Page]:
    if len(pdf) > MAX_PDF_PAGES:
        raise UnreadableError(
            "too_many_pages", f"the PDF has {len(pdf):,} pages, and at most {MAX_PDF_PAGES:,} are read"
        )
    pages, length = [], 0
    for index in range(len(pdf)):
        with closing(pdf[index]) as page, closing(page.get_textpage()) as text:
            length += text.count_chars()
            check_length(length)
            reader = _PageReader(page, text, index + 1)
            lines = reader.lines()
            is_picture = sum(len(line.text) for line in lines) < 25 and reader.has(pdfium.FPDF_PAGEOBJ_IMAGE)
            pages.append(Page(lines, reader.height, _links_of(pdf, page), is_picture))
    return pages


def _links_of(pdf: Any, page: Any) -> list[str]:
    links, position, link = [], ctypes.c_int(0), pdfium.FPDF_LINK()
    buffer = ctypes.create_string_buffer(2048)
    while pdfium.FPDFLink_Enumerate(page, position, link):
        if 1 < pdfium.FPDFAction_GetURIPath(pdf, pdfium.FPDFLink_GetAction(link), buffer, len(buffer)) <= len(buffer):
            links.append(buffer.value.decode("utf-8", "replace"))
    return links


class _PageReader:
    def __init__(self, page: Any, text: Any, number: int) -> None:
        self._page, self._raw, self._number = page, text.raw, number
        self._left, bottom, self._right, self._top = page.get_bbox()
        self.height: float = self._top - bottom
        self._text: str = text.get_text_range(errors="replace")
        self._indexes_agree = len(self._text) == text.count_chars()
        self._column_starts: list[float] = []
        self._box = pdfium.FS_RECTF()
        self._font = ctypes.create_string_buffer(128)

    def lines(self) -> list[Line]:
        lines, skipped = [], False
        for match in _LINE.finditer(self._text):
            for start, end in self._columns(*match.span()):
                line = self._line(start, end)
                if self._is_hidden(line, start) and self._is_hidden(line, end - 1):
                    skipped = True
                elif line.text:
                    line.after_gap, skipped = skipped, False
                    lines.append(line)
        return lines

    def has(self, *kinds: int) -> bool:
        return not self._kinds.isdisjoint(kinds)

    @cached_property
    def _kinds(self) -> set[int]:
        return {part.type for part in self._page.get_objects()}

    def _columns(self, start: int, end: int) -> list[tuple[int, int]]:
        words = [self._word(match) for match in _WORD.finditer(self._text, start, end)]
        runs = split_columns(words, self._column_starts)
        if len(runs) > 1:
            self._column_starts = [*self._column_starts[-12:], *(run[0].left for run in runs[1:])]
        return [(run[0].start, run[-1].start + len(run[-1].text)) for run in runs]

    def _word(self, match: re.Match[str]) -> Word:
        right = self._place(match.end() - 1).right
        box = self._place(match.start())
        return Word(match[0], match.start(), box.left, right, box.bottom, box.top - box.bottom)

    def _line(self, start: int, end: int) -> Line:
        text = one_line(self._text[start:end].translate(_SYMBOL_FONT))
        left, right = self._place(start).left, self._place(end - 1).right
        # A bullet, or a footnote's mark at the end, is in another size than its line.
        sample = min(start + 2, end - 1) if BULLET.match(text) else start
        box = self._place(sample)
        line = Line(text, left, right, self._top - box.top, self._top - box.bottom, self._number)
        line.bold = self._is_bold(sample) and self._is_bold(max(start, end - 2))
        line.hyphenated = self._text[end - 1] in _HYPHENS
        return line

    def _index(self, position: int) -> int:
        return position if self._indexes_agree else int(pdfium.FPDFText_GetCharIndexFromTextIndex(self._raw, position))

    def _place(self, position: int) -> Any:
        pdfium.FPDFText_GetLooseCharBox(self._raw, self._index(position), self._box)
        return self._box

    def _is_bold(self, position: int) -> bool:
        self._font.value = b""
        pdfium.FPDFText_GetFontInfo(self._raw, self._index(position), self._font, len(self._font), None)
        return any(weight in self._font.value.lower() for weight in (b"bold", b"black", b"heavy"))

    def _is_hidden(self, line: Line, position: int) -> bool:
        if 0 < line.size < _SMALLEST_TEXT or line.bottom < 0 or line.top > self.height:
            return True
        if line.right < self._left or line.left > self._right:
            return True
        part = pdfium.FPDFText_GetTextObject(self._raw, self._index(position))
        if pdfium.FPDFTextObj_GetTextRenderMode(part) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE:
            return not self.has(pdfium.FPDF_PAGEOBJ_IMAGE)  # over a scan, it is the recognised text
        colour = [ctypes.c_uint() for _ in "rgba"]
        is_white = pdfium.FPDFPageObj_GetFillColor(part, *colour) and all(c.value > 250 for c in colour[:3])
        backgrounds = (pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_SHADING)
        return bool(is_white) and not self.has(*backgrounds)
