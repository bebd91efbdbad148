"""The first look at a site: where it really is, its home page and its sitemaps."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from vendor_review.web.results import Failure
from vendor_review.web.scope import Scope
from vendor_review.web.tasks import spawn
from vendor_review.web.tenants import is_shared_site, tenant_at
from vendor_review.web.urls import address_of, host_of, origin_of, registrable_domain
from vendor_review.workflow.crawl.reader import Reader, Reading
from vendor_review.workflow.crawl.sitemaps import Listing, Sitemaps

SECURITY_TXT = "/.well-known/security.txt"


@dataclass
class Survey:
    home: str
    scope: Scope
    entrances: list[str]  # read first, in this order
    listing: Listing = field(default_factory=Listing)
    notes: list[str] = field(default_factory=list)


class Surveyor:
    def __init__(self, start: str, reader: Reader, sitemaps: Sitemaps) -> None:
        self._start = start
        self._reader = reader
        self._sitemaps = sitemaps

    def survey(self) -> Survey:
        start, scope = self._start, Scope.of(self._start)
        root = _root(start)
        # A start seldom moves, so all that would be needed if it stays is asked for at once.
        arrival = self._reader.start(start, lambda url: not is_shared_site(url) or scope.admits(url))
        at_root = self._reader.start(root, lambda url: not is_shared_site(url) or url in scope)
        self._reader.start(origin_of(start) + SECURITY_TXT, scope.admits)
        listing = spawn(lambda: self._sitemaps.listing(root, scope))
        survey = Survey(root, scope, list(dict.fromkeys([start, root])))
        self._follow_move(survey, arrival.result(), at_root.result())
        self._add_main_site(survey, at_root.result())
        survey.listing = listing.result()
        if origin_of(survey.home) != origin_of(start) and not (survey.listing.urls and _same_host(survey.home, start)):
            further = self._sitemaps.listing(survey.home, survey.scope)
            survey.listing = Listing(further.urls + survey.listing.urls, further.failures + survey.listing.failures)
        return survey

    def _follow_move(self, survey: Survey, arrival: Reading | Failure, at_root: Reading | Failure) -> None:
        """A deep link that leaves while the home page stays is a link to another site, and no move."""
        landing = at_root if _is_open(at_root) else arrival
        if landing.url not in survey.scope:
            if not (_is_open(landing) or _has_only_a_gap(landing)) or is_shared_site(landing.url):
                return
            survey.scope = survey.scope.including(landing.url)
            survey.notes.append(f"{self._start} has moved to {landing.url}; the review follows it there.")
        if not _is_subdomain(landing.url) or not _is_open(at_root) or landing.url not in Scope.of(self._start):
            survey.home = _root(landing.url)

    def _add_main_site(self, survey: Survey, at_root: Reading | Failure) -> None:
        """From app.vendor.com to vendor.com, and from a bare domain that does not answer to its www."""
        home, host = survey.home, host_of(survey.home)
        if address_of(host) or "." not in host or tenant_at(home):
            return
        apex = home.replace(host, registrable_domain(home), 1)
        twins = [apex, apex.replace("://", "://www.", 1)]
        silent = isinstance(at_root, Failure) and at_root.kind in ("name_not_found", "proxy", "connection")
        if not _is_subdomain(home) and not silent:
            return
        for candidate in twins:
            reading = self._reader.read(candidate, survey.scope.__contains__)
            if isinstance(reading, Reading):
                survey.entrances.append(candidate)
                survey.home = _root(reading.url)
            if isinstance(reading, Reading) or not reading.no_answer:
                return


def _root(url: str) -> str:
    tenant = tenant_at(url)
    return tenant.prefix if tenant and urlsplit(tenant.prefix).path else origin_of(url) + "/"


def _is_subdomain(url: str) -> bool:
    return host_of(url).removeprefix("www.") != registrable_domain(url)


def _same_host(one: str, other: str) -> bool:
    return host_of(one).removeprefix("www.") == host_of(other).removeprefix("www.")


def _is_open(outcome: Reading | Failure) -> bool:
    """A sign-in form at another domain is an identity provider's, not the vendor's new home."""
    return isinstance(outcome, Reading) and not (outcome.obstacle and outcome.obstacle.kind == "login")


def _has_only_a_gap(outcome: Reading | Failure) -> bool:
    """The new site is there, but its front page is missing or closed to us."""
    at_front = urlsplit(outcome.url).path == "/"
    return isinstance(outcome, Failure) and at_front and outcome.kind in ("not_found", "robots", "blocked")
