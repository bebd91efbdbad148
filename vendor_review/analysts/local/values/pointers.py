"""Each pointer yields the indexes of passages worth verifying. Plain searches come first, since they cost least."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from urllib.parse import urlsplit

from vendor_review.documents.model import Document, Source
from vendor_review.language.text import fold, lower
from vendor_review.language.values.legal_forms import FORM_HINT
from vendor_review.language.values.places import read_places, read_places_in_field
from vendor_review.language.values.prices import read_money
from vendor_review.language.values.vocabulary import Words, page_language, vocabulary

_SHORT = 120  # a passage no longer than this may be a label, whose meaning comes from the lines above it


def companies(source: Source) -> Iterable[int]:
    document = source.document
    forms = (form.end() - 1 for form in FORM_HINT.finditer(document.text))
    return [*_passages_at(document, forms), *_holding(document, "companies", "keywords")]


def laws(source: Source) -> Iterator[int]:
    document = source.document
    words = _words("laws", document)
    for index in _holding(document, "laws", "keywords"):
        text = _text(document, index)
        if words.has("title", fold(text)):
            yield from (other for other in _under(document, index) if read_places(_text(document, other)))
        if read_places(text) or words.has("defined_place", fold(text)):
            yield index


def prices(source: Source) -> Iterator[int]:
    document = source.document
    for index in _holding(document, "prices", "keywords"):
        text = _text(document, index)
        if any(money.amount for money in read_money(text, document.language)):
            yield index
        elif len(text) < 5 and index + 1 < len(document.passages):  # a currency sign in a box of its own
            yield index + 1


def quotes(source: Source) -> Iterable[int]:
    return _saying(source.document, "offers", "quote_keywords", "by_quote")


def supplier_lists(source: Source) -> Iterable[int]:
    document = source.document
    passages = document.passages
    headers = [table.header.passage for table in document.tables if table.header]
    words = _words("suppliers", document)
    titled = [index for index in headers if words.has("name_column", fold(_text(document, index)))]
    if words.has("subprocessor", fold(urlsplit(source.url).path.replace("_", "-"))):
        titled += [index for index, passage in enumerate(passages) if passage.region == "main"][:1]
    return titled + [
        index
        for index in _holding(document, "suppliers", "keywords")
        if passages[index].kind in ("heading", "term")
        or _text(document, index).endswith(":")
        or words.has("subprocessor", folded := fold(_text(document, index)))
        or words.has("introduces", folded)
    ]


def missing_lists(source: Source) -> Iterable[int]:
    return _saying(source.document, "suppliers", "no_keywords", "uses_none", "not_public")


def locations(source: Source) -> Iterator[int]:
    document = source.document
    for index in _holding(document, "locations", "keywords"):
        near = [index, *_under(document, index), *(index - 1,) * (index > 0 and len(_text(document, index - 1)) < 40)]
        yield from (other for other in near if _names_place(_text(document, other)))


def _names_place(text: str) -> bool:
    return any(map(read_places_in_field, text.split("|")))


def _under(document: Document, index: int) -> Iterator[int]:
    """The short lines and rows that follow a passage, and its next sentence."""
    table = document.passages[index].table
    for other, passage in enumerate(document.passages[index + 1 : index + 15], index + 1):
        if other > index + 1 and passage.end - passage.start > _SHORT and (table is None or passage.table != table):
            return
        yield other


def _saying(document: Document, topic: str, keywords: str, *terms: str) -> list[int]:
    words = _words(topic, document)
    found = _holding(document, topic, keywords)
    return [index for index in found if any(words.has(term, fold(_text(document, index))) for term in terms)]


def _holding(document: Document, topic: str, name: str) -> list[int]:
    text = _lower(document.text)
    return _passages_at(document, (at for word in _words(topic, document).listed(name) for at in _find(text, word)))


def _find(text: str, word: str) -> Iterator[int]:
    at = text.find(word)
    while at >= 0:
        yield at + len(word) - 1
        at = text.find(word, at + len(word))


def _passages_at(document: Document, offsets: Iterable[int]) -> list[int]:
    found = {bisect_right(document.passages, offset, key=lambda passage: passage.start) - 1 for offset in offsets}
    return sorted(found - {-1})


def _words(topic: str, document: Document) -> Words:
    return vocabulary(topic, page_language(document.text, document.language))


def _text(document: Document, index: int) -> str:
    return document.text_of(document.passages[index])


_lower = lru_cache(maxsize=2)(lower)
