"""Points at the passages that may hold a company, a price, a law, a list of suppliers or a place.

No value is claimed: verification reads it, together with the rest of the card, table or list.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from vendor_review.analysts.local.values import pointers
from vendor_review.checklist import Requirement
from vendor_review.documents.model import Source
from vendor_review.documents.respelling import respelled
from vendor_review.language.text import LANGUAGES
from vendor_review.language.values.capitals import with_capitals
from vendor_review.state.findings import Answer, Citation, Proposal

Pointer = Callable[[Source], Iterable[int]]

_MOST = 150  # for one answer on one page
_LONGEST_PASSAGE = 4000


def _propose(by: Mapping[Answer, Pointer], requirement: Requirement, source: Source, vendor_url: str) -> list[Proposal]:
    document = source.document
    if document.language not in (None, *LANGUAGES):
        return []
    return [
        Proposal(
            requirement=requirement.id,
            answer=answer,
            value=None,
            citations=[Citation(text_hash=source.text_hash, start=passage.start, end=passage.end)],
            value_spans=[],
            details={},
            found_by="local",
        )
        for answer, pointer in by.items()
        for index in sorted(set(pointer(respelled(source, with_capitals))))[:_MOST]
        if (passage := document.passages[index]).end - passage.start <= _LONGEST_PASSAGE
    ]


PROPOSERS: Mapping[str, Callable[[Requirement, Source, str], list[Proposal]]] = {
    "company": partial(_propose, {"yes": pointers.companies}),
    "jurisdiction": partial(_propose, {"yes": pointers.laws}),
    "price": partial(_propose, {"yes": pointers.prices, "no": pointers.quotes}),
    "companies": partial(_propose, {"yes": pointers.supplier_lists, "no": pointers.missing_lists}),
    "places": partial(_propose, {"yes": pointers.locations}),
}
