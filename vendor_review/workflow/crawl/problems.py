"""What could not be read, and what it might have answered: "could not read" must not pass for "does not say"."""

from dataclasses import dataclass, replace

from vendor_review.checklist import Checklist
from vendor_review.documents import Document
from vendor_review.state.run import Problem
from vendor_review.web.results import Failure, printable
from vendor_review.web.urls import origin_of
from vendor_review.workflow.crawl.appraisal import CORE_KINDS, Lead
from vendor_review.workflow.crawl.frontier import Frontier
from vendor_review.workflow.crawl.needs import answerable, chiefly_answered

_WORTH_NAMING_ELSEWHERE = ("terms", "privacy", "dpa", "subprocessors", "security", "sla")
_ELSEWHERE = "linked by the vendor, but on another site; if it is the vendor's own, pass it with --document"
_UNSUPPORTED = "a kind of file that is not read; save it as PDF or text, and pass it with --document"
_CATCH_ALLS = ("login", "blocked", "needs_javascript", "server_error", "redirect_loop", "off_site", "dropped")
_LEAST_MERIT_AT_STAKE = 28
_LONGEST_TITLE, _LONGEST_MENUS = 60, 3000  # characters


def is_hollow(document: Document) -> bool:
    own = [passage for passage in document.passages if passage.region not in ("nav", "footer")]
    is_titles = all(passage.kind == "heading" and not passage.is_link for passage in own)
    return is_titles and sum(p.end - p.start for p in own) < _LONGEST_TITLE and len(document.text) < _LONGEST_MENUS


@dataclass(frozen=True)
class _Miss:
    lead: Lead
    kind: str
    reason: str
    title: str = ""


class Problems:
    """Judged when a step ends, since only then is it known whether another page made up for one that failed."""

    def __init__(self, checklist: Checklist, frontier: Frontier, home: str) -> None:
        self._checklist = checklist
        self._frontier = frontier
        self._home = origin_of(home)
        self._misses: list[_Miss] = []
        self._asides: list[Problem] = []
        self._out_of_reach: dict[str, _Miss] = {}  # by kind of page; named only if no other page of the kind is read
        self._admits_absence = False
        self.out_of_time = False

    def note(self, lead: Lead, kind: str, reason: str, title: str = "") -> None:
        if kind == "time_limit":
            self.out_of_time = True
            self._asides.append(Problem(url=None, kind=kind, reason=reason, requirements=self._everything()))
        elif kind == "robots" and lead.via == "guess" and origin_of(lead.url) == self._home:
            self._misses.append(_Miss(lead, kind, reason))
            self._note_out_of_reach(_Miss(lead, kind, f"{reason}, so it is not known whether there is such a page"))
        else:
            self._admits_absence |= kind == "not_found" and lead.via == "guess" and lead.kind != "security.txt"
            self._misses.append(_Miss(lead, kind, printable(reason, 400), title))

    def note_sitemap(self, failure: Failure) -> None:
        self._asides.append(Problem(url=failure.url, kind=failure.kind, reason=failure.reason, requirements=[]))

    def note_elsewhere(self, lead: Lead) -> None:
        self._note_out_of_reach(_Miss(lead, "off_site", _ELSEWHERE))

    def note_unsupported(self, lead: Lead) -> None:
        self._note_out_of_reach(_Miss(lead, "unsupported", _UNSUPPORTED))

    def _note_out_of_reach(self, miss: _Miss) -> None:
        if miss.lead.kind in _WORTH_NAMING_ELSEWHERE and miss.lead.is_clear:
            self._out_of_reach.setdefault(miss.lead.kind, miss)

    def added_to(self, errors: list[Problem]) -> list[Problem]:
        misses = [*filter(self._is_worth_naming, map(self._with_later_links, self._misses))]
        named = {miss.lead.kind for miss in misses}
        misses += [
            miss
            for kind, miss in self._out_of_reach.items()
            if self._lacks(kind) and (miss.lead.via != "guess" or kind not in named)
        ]
        found = [
            Problem(url=miss.lead.url, kind=miss.kind, reason=miss.reason, requirements=self._at_stake(miss))
            for miss in misses
        ]
        known = {(error["url"], error["kind"]) for error in errors}
        unique = {(error["url"], error["kind"]): error for error in found + self._asides}
        return errors + [error for key, error in unique.items() if key not in known]

    def _with_later_links(self, miss: _Miss) -> _Miss:
        """What was only a guess may since have turned up in a link."""
        known = self._frontier.lead_for(miss.lead.url)
        is_confirmed = miss.lead.via == "guess" and known and known.via == "link"
        return replace(miss, lead=replace(miss.lead, via="link")) if is_confirmed else miss

    def _is_worth_naming(self, miss: _Miss) -> bool:
        lead = miss.lead
        is_expected = lead.via != "guess" and lead.kind in CORE_KINDS and lead.is_clear
        if miss.kind == "not_found":
            return lead.via == "start" or is_expected
        if miss.kind == "empty":
            return is_expected
        if lead.via != "guess":
            return True
        if origin_of(lead.url) != self._home:  # any name under a domain may resolve, and show a sign-in form
            return "trust" in miss.title.lower()
        # Some sites give every address the same wall. Where others are admitted to be absent, this one is there.
        return lead.kind == "home" or (self._admits_absence if miss.kind in _CATCH_ALLS else miss.kind != "robots")

    def _at_stake(self, miss: _Miss) -> list[str]:
        lead = miss.lead
        if miss.kind == "not_found":
            is_missed = lead.via == "link" and self._lacks(lead.kind)
            return chiefly_answered(self._checklist, lead.kind) if is_missed else []
        if (lead.via == "start" or lead.kind == "home") and all(map(self._lacks, CORE_KINDS)):
            return self._everything()  # the links to everything may be on it
        return answerable(self._checklist, lead.kind) if lead.merit >= _LEAST_MERIT_AT_STAKE else []

    def _lacks(self, kind: str) -> bool:
        return self._frontier.covered[kind] <= 0

    def _everything(self) -> list[str]:
        return list(self._checklist.requirements)
