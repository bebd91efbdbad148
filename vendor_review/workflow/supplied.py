"""Documents that the vendor sent to the reviewer. They are stored and quoted like pages, and marked as supplied."""

import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from vendor_review.documents import Document, read_document
from vendor_review.errors import InputError
from vendor_review.settings import typed_path
from vendor_review.state.run import Page
from vendor_review.store import Store
from vendor_review.workflow.workspace import store_page

_LARGEST_MEGABYTES = 100


@dataclass(frozen=True)
class Supplied:
    url: str
    body: bytes
    document: Document


def read_supplied(path: Path) -> Supplied:
    try:
        with typed_path(path).open("rb") as file:
            body = file.read(_LARGEST_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise InputError(f"--document {path} cannot be read: {error.strerror}") from None
    if len(body) > _LARGEST_MEGABYTES * 2**20:
        raise InputError(f"--document {path} is larger than {_LARGEST_MEGABYTES} MB")
    # Only the name: a report is handed on, and the reviewer's folders are nobody's business.
    url = "supplied:///" + quote(os.fsencode(path.name))
    document = read_document(body, url)
    if document.obstacle and not document.obstacle.partial:
        raise InputError(f"--document {path} cannot be read: {document.obstacle.reason}")
    if not document.passages:
        raise InputError(f"--document {path} holds no text")
    return Supplied(url, body, document)


def store_supplied(store: Store, supplied: list[Supplied]) -> list[Page]:
    once = {item.body: item for item in supplied}
    return [store_page(store, item.url, item.body, item.document, "supplied") for item in once.values()]
