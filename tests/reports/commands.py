"""Real reviews of a small site, through the command line. Its sentences are the plainest that can be written."""

import json
from typing import NamedTuple

import pytest

from tests.sites import page, serving
from vendor_review.cli import main


def terms(state):
    return page("Terms of Service", f"These Terms are governed by the laws of the State of {state}.")


PAGES = {
    "/": page("Acme", "Acme makes timetables for ferries.", links=["/terms", "/security"]),
    "/terms": terms("Delaware"),
    "/security": page("Security", "We encrypt all customer data at rest."),
}


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: Result(main([str(word) for word in words]), *capsys.readouterr())


@pytest.fixture
def site():
    with serving(PAGES) as served:
        yield served


@pytest.fixture
def run_id(cli, site):
    return cli(site.url, "--json").json["run_id"]
