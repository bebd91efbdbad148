import threading

import pypdfium2

from vendor_review.documents.assembly import assemble
from vendor_review.documents.limits import UnreadableError
from vendor_review.documents.model import Document
from vendor_review.documents.encoding import clean
from vendor_review.documents.plain import _paragraphs, _wrap_width

_LOCK = threading.Lock()


def read_pdf(body: bytes, url: str) -> Document:
    try:
        with _LOCK, pypdfium2.PdfDocument(body) as pdf:
            pages = [page.get_textpage().get_text_range() for page in pdf]
    except pypdfium2.PdfiumError as error:
        raise UnreadableError("damaged", "the PDF is damaged") from error
    blocks = []
    for number, text in enumerate(pages, 1):
        lines = [line.strip() for line in clean(text).splitlines() if line.strip()]
        for block in _paragraphs(lines, _wrap_width(lines), url):
            block.page = number
            blocks.append(block)
    return assemble("pdf", blocks)
