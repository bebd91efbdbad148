"""What could not be read, and what it might have answered: "could not read" must not pass for "does not say"."""

from collections.abc import Mapping
from typing import get_args

from vendor_review.checklist import Checklist
from vendor_review.errors import SiteUnreachableError
from vendor_review.state.run import Page, Problem
from vendor_review.web.fetcher import Fetcher
from vendor_review.web.results import Failure, FailureKind, printable
from vendor_review.web.urls import host_of, origin_of
from vendor_review.workflow.crawl.appraisal import CORE_KINDS, Lead
from vendor_review.workflow.crawl.needs import answerable
from vendor_review.workflow.crawl.reader import Reading
from vendor_review.workflow.crawl.survey import SECURITY_TXT
from vendor_review.workflow.crawl.variants import variant_of
from vendor_review.workflow.crawl.vocabulary import TOPIC

_SITE_ANSWERED = ("not_found", "login", "too_large", "bad_response", "time_limit")
_FATAL = set(get_args(FailureKind)).difference(_SITE_ANSWERED)


class Problems:
    def __init__(self, checklist: Checklist, fetcher: Fetcher, home: str) -> None:
        self._checklist = checklist
        self._fetcher = fetcher
        self._home = home
        self._found: list[tuple[Lead | None, str, str, str]] = []
        self._elsewhere: dict[str, Lead] = {}
        self._at_entrance: list[Failure | None] = []
        self.out_of_time: Failure | None = None

    def note(self, lead: Lead, outcome: Reading | Failure, pages: list[Page]) -> str | None:
        """Returns what is wrong, if anything. Raises SiteUnreachableError if the network has gone."""
        if lead.via == "start" or lead.kind == "home":
            self._at_entrance.append(outcome if isinstance(outcome, Failure) else None)
        if isinstance(outcome, Failure):
            self._check_network(lead, outcome, pages)
            if outcome.kind == "time_limit":
                self.out_of_time = outcome
            elif lead.via != "guess" or self._guess_exists(lead, outcome):
                self._found.append((lead, lead.url, outcome.kind, outcome.reason))
            return outcome.reason
        if outcome.obstacle:
            # A site that answers every address with its sign-in form or its empty shell says nothing of a guess.
            if lead.via != "guess" or lead.kind == "home" or _is_really_there(lead, outcome):
                self._found.append((lead, lead.url, outcome.obstacle.kind, outcome.obstacle.reason))
            return outcome.obstacle.reason
        if lead.via == "link" and lead.kind in CORE_KINDS and self._is_home(outcome.url) != self._is_home(lead.url):
            self._found.append((lead, lead.url, "not_found", "not found (it redirects to the home page)"))
        return None

    def note_aside(self, failure: Failure) -> None:
        self._found.append((None, failure.url, failure.kind, failure.reason))

    def note_elsewhere(self, lead: Lead) -> None:
        if lead.kind in ("terms", "privacy", "dpa", "subprocessors", "security", "sla") and lead.is_clear:
            self._elsewhere.setdefault(lead.kind, lead)

    def raise_if_unreachable(self, pages: list[Page]) -> None:
        """For when no lead is left."""
        failures = [failure for failure in self._at_entrance if failure and failure.kind in _FATAL]
        if failures and self._at_entrance[0] in failures and _has_nothing(pages) and None not in self._at_entrance:
            raise SiteUnreachableError(failures[0].url, f"{failures[0].url} cannot be read: {failures[0].reason}")

    def added_to(self, errors: list[Problem], covered: Mapping[str, int], pages: list[Page]) -> list[Problem]:
        new = [
            Problem(
                url=url, kind=kind, reason=printable(why, 400), requirements=self._stakes(lead, kind, covered, pages)
            )
            for lead, url, kind, why in [*self._found, *self._unfollowed(covered)]
            if kind != "not_found" or (lead and (lead.via == "start" or (lead.kind in CORE_KINDS and lead.is_clear)))
        ]
        if self.out_of_time:
            everything = list(self._checklist.requirements)
            new.append(Problem(url=None, kind="time_limit", reason=self.out_of_time.reason, requirements=everything))
        known = {(error["url"], error["kind"]) for error in errors}
        unique = {(error["url"], error["kind"]): error for error in new}
        return errors + [error for key, error in unique.items() if key not in known]

    def _unfollowed(self, covered: Mapping[str, int]) -> list[tuple[Lead | None, str, str, str]]:
        reason = "linked from the vendor's menu, but on another site; if it is the vendor's, pass it with --document"
        return [(lead, lead.url, "off_site", reason) for kind, lead in self._elsewhere.items() if not covered[kind]]

    def _stakes(self, lead: Lead | None, problem: str, covered: Mapping[str, int], pages: list[Page]) -> list[str]:
        if lead is None:
            return []
        if problem == "not_found":
            is_missed = lead.via == "link" and not covered[lead.kind]
            return answerable(self._checklist, lead.kind) if is_missed else []
        # Behind an unread front page may lie the links to everything.
        if (lead.via == "start" or lead.kind == "home") and (
            _has_nothing(pages) or not any(covered[k] for k in CORE_KINDS)
        ):
            return list(self._checklist.requirements)
        is_telling = lead.kind in CORE_KINDS or lead.kind.startswith(TOPIC) or lead.kind in ("home", "faq")
        return answerable(self._checklist, lead.kind) if is_telling and lead.is_clear else []

    def _check_network(self, lead: Lead, failure: Failure, pages: list[Page]) -> None:
        """One page that fails is that page's fault, unless the site that we have been reading is silent too."""
        if not failure.no_answer or not pages:
            return
        known = [page["url"] for page in pages if origin_of(page["url"]) == origin_of(failure.url)]
        if not known and (lead.via == "guess" or failure.kind in ("proxy", "certificate")):
            return
        if silence := self._fetcher.probe(pages[0]["url"]):
            if silence.no_answer:
                reason = silence.reason.rpartition("forbids all pages: ")[2]
                raise SiteUnreachableError(failure.url, f"{host_of(silence.url)} stopped answering: {reason}")

    def _guess_exists(self, lead: Lead, failure: Failure) -> bool:
        is_nearby = origin_of(lead.url) == origin_of(self._home)
        if lead.kind == "home":
            return is_nearby and not failure.gone
        return is_nearby and failure.kind in ("too_large", "too_slow", "off_site")

    def _is_home(self, url: str) -> bool:
        return variant_of(url).family == variant_of(self._home).family


def _is_really_there(lead: Lead, reading: Reading) -> bool:
    if reading.obstacle is None or reading.obstacle.kind == "not_found":
        return False
    if reading.obstacle.kind in ("login", "needs_javascript") and not reading.obstacle.partial:
        return "trust" in reading.document.title.lower() or lead.kind in reading.document.title.lower()
    return True


def _has_nothing(pages: list[Page]) -> bool:
    return all(page["url"].endswith(SECURITY_TXT) for page in pages)
