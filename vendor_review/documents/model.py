"""A document as text, cut into passages that know where they stand."""

from dataclasses import dataclass
from typing import Literal

PassageKind = Literal["heading", "sentence", "list_item", "table_row", "term", "definition", "control"]
Region = Literal["main", "nav", "footer", "aside", "quotation", "picture"]


@dataclass(frozen=True, slots=True)
class Passage:
    """The smallest thing that can be quoted: a sentence, a heading or a table row. Links are passage indexes."""

    start: int
    end: int
    kind: PassageKind
    block: int  # the sentences of one paragraph or list item share it
    region: Region = "main"
    heading: int | None = None  # the nearest heading above; for a heading, the one that it stands under
    lead_in: int | None = None  # what introduces its list, or the term or question that it answers
    card: int | None = None  # shared by the passages of one repeated box, such as a plan or a supplier
    table: int | None = None  # index into Document.tables
    page: int | None = None  # in a PDF, from 1
    is_link: bool = False  # nearly all of it is link text


@dataclass(frozen=True, slots=True)
class Row:
    passage: int
    cells: tuple[tuple[int, int], ...]  # a span for each column; a merged cell's span repeats


@dataclass(frozen=True, slots=True)
class Table:
    header: Row | None
    rows: tuple[Row, ...]


@dataclass(frozen=True, slots=True)
class Link:
    url: str  # absolute
    text: str
    passage: int | None = None
    language: str | None = None  # from hreflang


@dataclass(frozen=True, slots=True)
class Obstacle:
    """Why a document, or a part of it, cannot be read."""

    kind: str
    reason: str
    partial: bool = False  # the text that is there can still be quoted


@dataclass(frozen=True)
class Document:
    format: Literal["html", "pdf", "docx", "text"]
    text: str
    passages: tuple[Passage, ...] = ()
    tables: tuple[Table, ...] = ()
    links: tuple[Link, ...] = ()
    struck: tuple[tuple[int, int], ...] = ()  # spans shown crossed out
    title: str = ""
    site_name: str = ""
    language: str | None = None  # ISO 639-1, judged by the text itself
    refresh_url: str | None = None
    obstacle: Obstacle | None = None

    def text_of(self, passage: Passage) -> str:
        return self.text[passage.start : passage.end]

    def headings_of(self, passage: Passage) -> list[str]:
        """The headings that a passage stands under, nearest first."""
        found = []
        while passage.heading is not None:
            passage = self.passages[passage.heading]
            found.append(self.text_of(passage))
        return found


@dataclass(frozen=True, eq=False)
class Source:
    """A stored document as analysts and verification see it."""

    url: str
    text_hash: str
    document: Document
    supplied: bool = False
