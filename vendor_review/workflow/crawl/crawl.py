"""One step's view of the crawl: built from the state, advanced by reading, and turned back into an update."""

from collections import deque
from concurrent.futures import Future
from dataclasses import replace

from vendor_review.documents import Document
from vendor_review.state.run import Page, Update, VendorReviewState
from vendor_review.state.transitions import open_requirements
from vendor_review.web.results import Failure, printable
from vendor_review.web.scope import Scope
from vendor_review.web.tenants import tenant_at
from vendor_review.web.urls import origin_of
from vendor_review.workflow.crawl.appraisal import MERIT, Lead
from vendor_review.workflow.crawl.frontier import Frontier
from vendor_review.workflow.crawl.guesses import guessed_urls
from vendor_review.workflow.crawl.links import is_in_menu, is_own_tenant, links_of
from vendor_review.workflow.crawl.needs import demand
from vendor_review.workflow.crawl.problems import Problems
from vendor_review.workflow.crawl.reader import Reading
from vendor_review.workflow.crawl.session import Session
from vendor_review.workflow.crawl.survey import SECURITY_TXT
from vendor_review.workflow.crawl.variants import variant_of
from vendor_review.workflow.workspace import Workspace

# Twice a host's connections, so that they stay busy while earlier pages are parsed.
_IN_FLIGHT = 8
_GUESS_MERIT = 60.0


class Crawl:
    def __init__(self, state: VendorReviewState, workspace: Workspace, session: Session) -> None:
        self._state = state
        self._workspace = workspace
        self._session = session
        self.survey = session.survey()
        self.scope = Scope.of(state["vendor_url"], dict.fromkeys([*self.survey.scope.entries[1:], *state["scope"]]))
        self.pages = [page for page in state["pages"] if page["source"] != "supplied"]
        self.visited = dict.fromkeys(state["visited_urls"])
        self.problems = Problems(workspace.checklist, session.fetcher, self.survey.home)
        needed = demand(workspace.checklist, open_requirements(state))
        self.frontier = Frontier(needed, state["settings"]["max_pages"], self.survey.home)
        self._by_content = {workspace.source(page).document.text: page for page in self.pages}
        self._legal_page: str | None = None
        self._offer_known_leads()
        self._replay_visits()

    @property
    def room(self) -> int:
        return self._state["settings"]["max_pages"] - len(self.pages)

    def read(self, queued: list[str], at_least: float, most: int) -> None:
        """Reads the queue, then the leads worth `at_least` that turn up meanwhile.

        Responses are taken in the order of their requests, and each choice rests only on those taken so far.
        So the result is the same in whatever order they arrive.
        """
        waiting = deque(queued)
        in_flight: deque[tuple[Lead, Future[Reading | Failure]]] = deque()
        entrances = len(set(queued) & set(self.survey.entrances))
        while not self.problems.out_of_time:
            while most and len(in_flight) < min(_IN_FLIGHT, self.room) and (waiting or entrances <= 0):
                lead = self._take(waiting.popleft()) if waiting else self.take_best(at_least)
                if lead:
                    in_flight.append((lead, self._session.reader.start(lead.url, self.scope.admits)))
                    most -= 1
                elif not waiting:
                    break
            if not in_flight:
                return
            lead, reading = in_flight.popleft()
            self.admit(lead, reading.result())
            entrances = entrances - 1 if in_flight else 0

    def read_one(self, lead: Lead) -> Page | str:
        return self.admit(self.frontier.take(lead), self._session.reader.read(lead.url, self.scope.admits))

    def take_best(self, at_least: float = 0) -> Lead | None:
        """A guess comes after every clear lead, and is made only if its kind is still missing by then."""
        best = self.frontier.take_best(max(at_least, _GUESS_MERIT))
        return best or self._take_guess() or self.frontier.take_best(at_least)

    def admit(self, lead: Lead, outcome: Reading | Failure) -> Page | str:
        """Takes in what came of a lead: a page, or the reason why there is none."""
        outcome = self._unless_foreign(lead, outcome)
        reason = self.problems.note(lead, outcome, self.pages)
        self.visited[lead.url] = None
        if isinstance(outcome, Failure) or not outcome.is_readable:
            self.frontier.settle(lead)
            return reason or "the page holds no text"
        self.visited[outcome.url] = None
        page = self._by_content.setdefault(outcome.document.text, outcome.page)
        is_new = page is outcome.page and page not in self.pages
        if is_new:
            self.scope = self.scope.including(outcome.url)
            self.pages.append(page)
            self._offer_links(page["url"], outcome.document)
            self._workspace.say(f"read {printable(outcome.url)}")
        self._settle(lead, outcome.url, outcome.document if page["url"] == outcome.url else None)
        return page

    def update(self) -> Update:
        state = self._state
        notes = [note for note in self.survey.notes if note not in state["notes"]]
        changed: Update = {
            "pages": state["pages"] + self.pages[state["pages_fetched"] :],
            "pages_fetched": len(self.pages),
            "visited_urls": list(self.visited),
            "errors": self.problems.added_to(state["errors"], self.frontier.covered, self.pages),
            "notes": state["notes"] + notes,
            "scope": list(self.scope.entries[1:]),
        }
        return {key: value for key, value in changed.items() if value != dict(state)[key]}

    def _unless_foreign(self, lead: Lead, outcome: Reading | Failure) -> Reading | Failure:
        """A page at a tenant known only by its number must name the vendor."""
        if isinstance(outcome, Failure) or outcome.url in self.scope or is_own_tenant(outcome.url, self.scope, False):
            return outcome
        if tenant_at(outcome.url) and (not outcome.is_readable or self.scope.is_named_in(outcome.document.text)):
            return outcome
        return Failure(outcome.url, "off_site", "on another site, and does not name the vendor")

    def _settle(self, lead: Lead, url: str, document: Document | None) -> None:
        """A lead that only led back to the front page has found nothing of its kind."""
        fell_home = lead.kind != "home" and variant_of(url).family == variant_of(self.survey.home).family
        self.frontier.settle(lead, url, None if fell_home else document)
        if document and lead.kind in ("terms", "privacy") and lead.is_clear and not fell_home:
            self._legal_page = self._legal_page or url

    def _take(self, url: str) -> Lead | None:
        return None if url in self.visited else self.frontier.take(self._lead_for(url))

    def _lead_for(self, url: str) -> Lead:
        if url == self._state["vendor_url"]:
            return self._session.appraise(url, "", "start")
        if url in self.survey.entrances:
            return self._session.appraise(url, "", "guess")
        return self.frontier.lead_for(url) or self._session.appraise(url, "", "guess")

    def _take_guess(self) -> Lead | None:
        language = self.pages[0]["language"] if self.pages else None
        for kind, url in guessed_urls(self.survey.home, language, self._legal_page):
            if self.frontier.wants(kind) and not self.frontier.has_family(url):
                return self.frontier.take(self._session.appraise(url, "", "guess"))
        return None

    def _offer_known_leads(self) -> None:
        for origin in dict.fromkeys([origin_of(self._state["vendor_url"]), origin_of(self.survey.home)]):
            lead = self._session.appraise(origin + SECURITY_TXT, "", "guess")
            if not self.frontier.has_family(lead.url):
                self.frontier.offer(replace(lead, kind="security.txt", merit=MERIT["security.txt"]))
        for url in self.survey.listing.urls:
            if url in self.scope:
                self.frontier.offer(self._session.appraise(url, "", "sitemap"))
        for failure in self.survey.listing.failures:
            self.problems.note_aside(failure)
        for page in self.pages:
            self._offer_links(page["url"], self._workspace.source(page).document)

    def _replay_visits(self) -> None:
        documents = {page["url"]: self._workspace.source(page).document for page in self.pages}
        reached: set[str] = set()
        for url in self.visited:
            if url not in reached:
                final = self._session.reader.destination(url)
                self._settle(self.frontier.take(self._lead_for(url)), final, documents.get(final))
                reached.add(final)

    def _offer_links(self, page_url: str, document: Document) -> None:
        is_home = variant_of(page_url).family == variant_of(self.survey.home).family
        for url, link in links_of(document, self.survey.home):
            if link.language and not link.language.lower().startswith(("en", "x-")) and document.language == "en":
                continue
            if url in self.scope or is_own_tenant(url, self.scope, is_home or is_in_menu(link, document)):
                self.frontier.offer(self._session.appraise(url, link.text, "link"))
            elif is_in_menu(link, document):
                self.problems.note_elsewhere(self._session.appraise(url, link.text, "link"))
