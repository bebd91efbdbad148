"""All the stored pages of one vendor, and the way from a citation to its clauses."""

from bisect import bisect_left
from collections.abc import Sequence

from vendor_review.documents.model import Source
from vendor_review.language.names import Vendor, defined_names, page_names
from vendor_review.state.findings import Citation
from vendor_review.verification.clause import Clause, Setting
from vendor_review.verification.pages import page_of


class Site:
    def __init__(self, sources: Sequence[Source], vendor_url: str) -> None:
        self._sources = {source.text_hash: source for source in reversed(sources)}
        documents = [source.document for source in sources]
        stated = [document.site_name for document in documents if len(document.site_name.split()) <= 3]
        stated += [name for document in documents for name in defined_names(document.text)]
        pages = [page_names(source.url, vendor_url, source.document) for source in sources if not source.supplied]
        self.vendor = Vendor(vendor_url, pages, stated)
        self._settings: dict[str, Setting] = {}

    def knows(self, citation: Citation) -> bool:
        return citation["text_hash"] in self._sources

    def clauses(self, citation: Citation) -> list[Clause]:
        """The passages that a citation covers. None, unless it starts and ends exactly where passages do."""
        if not self.knows(citation):
            return []
        setting = self._setting(citation["text_hash"])
        passages = setting.source.document.passages
        first = bisect_left(passages, citation["start"], key=lambda passage: passage.start)
        last = bisect_left(passages, citation["end"], key=lambda passage: passage.end)
        if not first <= last < len(passages):
            return []
        if (passages[first].start, passages[last].end) != (citation["start"], citation["end"]):
            return []
        return [setting.clause(index) for index in range(first, last + 1)]

    def _setting(self, text_hash: str) -> Setting:
        if text_hash not in self._settings:
            source = self._sources[text_hash]
            self._settings[text_hash] = Setting(source, page_of(source), self.vendor)
        return self._settings[text_hash]
