"""A small vendor, and the ways in which tests look at its reviews."""

import json
from dataclasses import dataclass

from tests.sites import page
from vendor_review.cli import main

MENU = ("/security", "/terms", "/pricing", "/privacy")
PAGES = {
    "/": page("Ferncast", "Ferncast predicts when office plants need water.", links=MENU),
    "/security": page(
        "Security",
        "We hold a SOC 2 Type II report.",
        "We encrypt customer data at rest.",
        "We will notify you of a data breach within 72 hours.",
        links=MENU,
    ),
    "/terms": page("Terms of service", "These terms are governed by the laws of Ireland.", links=MENU),
    "/pricing": page("Pricing", "<h2>Seedling</h2>", "$9 per month", links=MENU),
    "/privacy": page("Privacy policy", "We do not sell personal data.", links=MENU),
}


def findings(state):
    """All that a review found, without what differs from run to run."""
    evidence = [{key: value for key, value in item.items() if key != "retrieved_at"} for item in state["evidence"]]
    kept = ("status", "requirements", "contradictions", "errors", "pages_fetched", "steps", "visited_urls")
    return {"evidence": evidence, **{key: state[key] for key in kept}}


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != "lock"}


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def command(capsys, *words):
    capsys.readouterr()
    code = main([str(word) for word in words])
    return Outcome(code, *capsys.readouterr())
