"""Bytes into text: HTML, PDF, DOCX and plain text, as passages that know where they stand."""

from vendor_review.documents.encoding import decode_text
from vendor_review.documents.model import Document, Passage, Source
from vendor_review.documents.reading import EXTRACTOR_VERSION, read_document
from vendor_review.documents.storage import dump_document, load_document

__all__ = [
    "EXTRACTOR_VERSION",
    "Document",
    "Passage",
    "Source",
    "decode_text",
    "dump_document",
    "load_document",
    "read_document",
]
