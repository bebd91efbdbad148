"""Shows that reading a document costs no more than linearly in its size.

    python benchmarks/document_scaling.py

Each format is read at two sizes, one ten times the other, so a linear reader gives a ratio near 10.
Exits 1 if a ratio is above 15, or if runaway nesting costs more to refuse than the large page costs to read.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.documents.samples import docx_bytes, pdf_bytes, put
from vendor_review.documents import read_document

WORST_RATIO = 15
CLAUSE = "The supplier keeps each record in the region that the order names. It tells the customer of"
PARAGRAPHS_A_PAGE = 12


def html(pages: int) -> bytes:
    table = "<table><tr><th>Name<th>Place<tr><td>Nimbus<td>Ireland</table>"
    paragraphs = f"<p>{CLAUSE} <a href=/changes>changes</a>.</p>" * PARAGRAPHS_A_PAGE
    section = f"<section><h2>Storage</h2>{paragraphs}{table}</section>"
    return f"<!doctype html>{section * pages}".encode()


def pdf(pages: int) -> bytes:
    body = "".join(put(CLAUSE if line % 4 < 3 else "any change.", 680 - 12 * line) for line in range(48))
    return pdf_bytes(*(put("Acme Ltd", 760) + body + put(f"Page {page + 1}", 30) for page in range(pages)))


def docx(pages: int) -> bytes:
    return docx_bytes(f"<p><r><t>{CLAUSE} changes.</t></r></p>" * PARAGRAPHS_A_PAGE * pages)


def text(pages: int) -> bytes:
    return (f"{CLAUSE}\nchanges.\n\n" * PARAGRAPHS_A_PAGE * pages).encode()


def cpu_seconds(body: bytes, obstacle: str | None = None) -> float:
    times = []
    for _ in range(5):
        started = time.process_time()
        found = read_document(body, "https://acme.example/").obstacle
        times.append(time.process_time() - started)
        if (found and found.kind) != obstacle:
            sys.exit(f"expected the obstacle {obstacle}, but got {found}")
    return min(times)


def main() -> int:
    makers: list[Callable[[int], bytes]] = [html, pdf, docx, text]
    costs = {make.__name__: (cpu_seconds(make(30)), cpu_seconds(make(300))) for make in makers}
    print("format   30 pages  300 pages  ratio")
    for name, (small, large) in costs.items():
        print(f"{name:6} {small * 1000:7.0f} ms {large * 1000:7.0f} ms {large / small:6.1f}")
    refusal = cpu_seconds(b"<div>" * 200_000 + b"</div>" * 200_000, "too_deep") / costs["html"][1]
    print(f"refusing 200,000 nested tags costs {refusal:.2f} of reading 300 pages of HTML")
    return int(refusal > 1 or any(large / small > WORST_RATIO for small, large in costs.values()))


if __name__ == "__main__":
    sys.exit(main())
