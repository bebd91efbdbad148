"""Any number of invented vendors behind one proxy on loopback, with pages of the weight of real ones."""

import random
import re
import time
from contextlib import contextmanager

from tests.portfolio.vendors import pages_of
from tests.sites import page, serving

MARK = "Qqq"  # stands for the vendor's name, so that no sentence repeats from one vendor to the next
PARAGRAPHS = {
    **{"": 25, "pricing": 20, "about": 15, "faq": 25, "security": 25, "subprocessors": 3},
    **{"terms": 70, "privacy": 60, "dpa": 50, "sla": 12, "cookies": 15, "contact": 3},
}
CLAIMS = {
    "terms": "These terms are governed by the laws of Ireland. Subscriptions renew automatically until cancelled.",
    "pricing": "The Team plan costs $12 per user per month.",
    "dpa": "We will give you 30 days' notice before we add a new subprocessor.",
    "sla": "We guarantee a monthly uptime of 99.9%.",
}
SUBJECTS = (MARK, f"The {MARK} team", f"A customer of {MARK}", f"Each {MARK} administrator", f"Either party at {MARK}")
VERBS = ("may review", "will keep", "shall not disclose", "can export", "is responsible for", "must protect")
OBJECTS = (
    *("the shift plans in a workspace", "personal data that users submit", "invoices and the fees on them"),
    *("the records of an account", "confidential information", "reports on the use of the service"),
)
ENDINGS = (
    *("as the order form describes", "for as long as the agreement lasts", "where the law requires it"),
    *("unless both sides agree otherwise in writing", "with reasonable care and skill", "within the product"),
)
MENU_ITEM = (
    '<li class="flex items-center gap-2 px-4 py-2 text-sm hover:bg-slate-100"><a class="group inline-flex" '
    'href="/blog/note-{0}"><svg viewBox="0 0 24 24" class="h-4 w-4"><path d="{1}"/></svg><span>Note {0}</span></a></li>'
)


def _pattern():
    chance, small = random.Random(0), pages_of(MARK)
    menu = "".join(MENU_ITEM.format(number, "M4 6h16M4 12h16" * 25) for number in range(70))

    def paragraph():
        return " ".join(" ".join(map(chance.choice, (SUBJECTS, VERBS, OBJECTS, ENDINGS))) + "." for _ in range(6))

    pages = {}
    for path, length in PARAGRAPHS.items():
        claims = small.get(f"http://{MARK}.example/{path}", "</h1>").partition("</h1>")[2].removesuffix("</main>")
        body = [claims or CLAIMS.get(path, paragraph())]
        body += [f"<h2>Part {n}</h2>" if n % 6 == 0 else paragraph() for n in range(length)]
        links = [f"/{other}" for other in PARAGRAPHS if other]
        pages[path] = page(path.title() or MARK, *body, links=links) + f"<footer><ul>{menu}</ul></footer>"
    return pages


class _Pages:
    def __init__(self, latency):
        self._latency, self._pattern = latency, _pattern()

    def get(self, url, missing):
        time.sleep(self._latency)
        found = re.fullmatch(r"http://(\w+)\.example/(\w*)", url)
        return self._pattern[found[2]].replace(MARK, found[1].title()) if found and found[2] in PARAGRAPHS else missing


@contextmanager
def invented_vendors(latency):
    """Yields the proxy. It answers for any http://NAME.example/, each request after `latency` seconds."""
    with serving({}) as proxy:
        proxy.pages = _Pages(latency)
        yield proxy


def addresses(count):
    return [f"http://firm{number}.example/" for number in range(count)]
