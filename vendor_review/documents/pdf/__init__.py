"""PDF files."""

from dataclasses import replace

from vendor_review.documents.assembly import assemble
from vendor_review.documents.blocks import Anchor
from vendor_review.documents.limits import UnreadableError
from vendor_review.documents.links import absolute, written_links
from vendor_review.documents.model import Document, Obstacle
from vendor_review.documents.pdf.extraction import Page, extract
from vendor_review.documents.pdf.furniture import remove_furniture
from vendor_review.documents.pdf.paragraphs import paragraphs_of
from vendor_review.documents.pdf.structure import blocks_of


def read_pdf(body: bytes, url: str) -> Document:
    title, pages = extract(body)
    obstacle = _missing_text(pages)
    furniture = remove_furniture(pages)
    blocks = blocks_of(paragraphs_of(pages)) + furniture
    anchors = [Anchor(target, "") for page in pages for link in page.links if (target := absolute(url, link))]
    anchors += [anchor for block in blocks for anchor in written_links(block.text)]
    return replace(assemble("pdf", blocks, anchors), title=title, obstacle=obstacle)


def _missing_text(pages: list[Page]) -> Obstacle | None:
    scanned = sum(page.is_picture for page in pages)
    if all(page.is_picture or not page.lines for page in pages):
        raise UnreadableError("scanned_pdf", "the PDF has no text to read, only pictures of its pages")
    if scanned * 3 >= len(pages):
        return Obstacle("scanned_pdf", f"{scanned} of the PDF's {len(pages)} pages are only pictures", partial=True)
    return None
