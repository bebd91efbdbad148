"""All the stored pages of one vendor, and the way from a citation to its clauses."""

from bisect import bisect_left
from collections.abc import Sequence

from vendor_review.documents.model import Source
from vendor_review.language.names import PageNames, Vendor, defined_names, page_names
from vendor_review.state.findings import Citation
from vendor_review.verification.clause import Clause, Setting
from vendor_review.verification.pages import page_of

_Key = tuple[str, str, bool]


class Site:
    def __init__(self, sources: Sequence[Source], vendor_url: str, earlier: "Site | None" = None) -> None:
        """`earlier` is the same site with other pages. Its clauses are kept while the vendor's names stay the same."""
        self._sources = {source.text_hash: source for source in reversed(sources)}
        self._names: dict[_Key, tuple[PageNames, list[str]]] = earlier._names if earlier else {}
        for source in sources:
            if _key(source) not in self._names:
                names = page_names(source.url, vendor_url, source.document), [*defined_names(source.document.text)]
                self._names[_key(source)] = names
        stated = [source.document.site_name for source in sources if len(source.document.site_name.split()) <= 3]
        stated += [name for source in sources for name in self._names[_key(source)][1]]
        pages = [self._names[_key(source)][0] for source in sources if not source.supplied]
        self.vendor = Vendor(vendor_url, pages, stated)
        self._settings: dict[tuple[_Key, tuple[str, ...]], Setting] = earlier._settings if earlier else {}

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

    def is_replaced(self, clause: Clause) -> bool:
        """Whether it stands on an archived page, and a current page of that kind was read too."""
        if not clause.page.archived:
            return False
        pages = (self._setting(text_hash).page for text_hash in self._sources)
        return any(page.kind == clause.page.kind and not page.archived and not page.consumer for page in pages)

    def _setting(self, text_hash: str) -> Setting:
        source = self._sources[text_hash]
        key = _key(source), self.vendor.names
        if key not in self._settings:
            self._settings[key] = Setting(source, page_of(source), self.vendor)
        return self._settings[key]


def _key(source: Source) -> _Key:
    return source.url, source.text_hash, source.supplied
