"""Tells a document's format from its bytes, and hands it to the reader for that format."""

import re
from typing import Literal
from urllib.parse import urlsplit

from vendor_review.documents.encoding import decode_markup, decode_text, is_binary
from vendor_review.documents.limits import UnreadableError
from vendor_review.documents.model import Document, Obstacle

EXTRACTOR_VERSION = 2

Format = Literal["html", "pdf", "docx", "text"]

_PDF = re.compile(rb"[^<]{0,1024}?%PDF-\d")
_OLE = b"\xd0\xcf\x11\xe0"
_STARTS_AS_HTML = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype\s+html|html|head|body)\b", re.I)
_HTML_TAG = re.compile(r"</?(?:html|head|body|title|meta|div|span|p|a|br|h[1-6]|li|table|script|main)[\s>/]", re.I)


def read_document(body: bytes, url: str, content_type: str = "") -> Document:
    """Read any bytes. What cannot be read comes back with an `obstacle` that says why."""
    path, media_type = _path_of(url), content_type.partition(";")[0].strip().lower()
    found = _format_of(body, path, media_type)
    try:
        return _read_as(found, body, url, content_type, path.endswith(".pdf") or media_type == "application/pdf")
    except UnreadableError as error:
        return Document(found, "", obstacle=Obstacle(error.kind, str(error)))


def _read_as(found: Format, body: bytes, url: str, content_type: str, promised_pdf: bool) -> Document:
    # Each reader brings a library that most runs, or most commands, never need.
    if found == "pdf":
        from vendor_review.documents.pdf import read_pdf

        return read_pdf(body, url)
    if found == "docx":
        from vendor_review.documents.docx import read_docx

        return read_docx(body)
    if found == "html":
        from vendor_review.documents.html import read_html

        return read_html(decode_markup(body, content_type), url, promised_pdf)
    from vendor_review.documents.plain import read_plain

    _check_is_text(body, promised_pdf)
    return read_plain(decode_text(body, content_type), url)


def _check_is_text(body: bytes, promised_pdf: bool) -> None:
    if promised_pdf:
        raise UnreadableError("not_a_pdf", "it is named as a PDF, but is not one")
    if body.startswith(_OLE):
        raise UnreadableError("unsupported", "it is an old or password-protected Office file; save it as DOCX or PDF")
    if is_binary(body) or body.startswith(b"{\\rtf"):
        raise UnreadableError("unsupported", "it is not HTML, PDF, DOCX or plain text")


def _format_of(body: bytes, path: str, media_type: str) -> Format:
    if _PDF.match(body):
        return "pdf"
    if body.startswith(b"PK\x03\x04"):
        return "docx"
    if is_binary(body):
        return "text"
    opening = decode_text(body[:4096], partial=True)
    if _STARTS_AS_HTML.match(opening):
        return "html"
    if "html" in media_type or path.endswith((".html", ".htm")):
        return "html" if opening.lstrip().startswith("<") or _HTML_TAG.search(opening) or b"</" in body else "text"
    if media_type in ("text/plain", "text/markdown") or path.endswith((".txt", ".md")):
        return "text"
    return "html" if opening.lstrip().startswith("<") and _HTML_TAG.search(opening) else "text"


def _path_of(url: str) -> str:
    try:
        return urlsplit(url).path.lower()
    except ValueError:
        return ""
