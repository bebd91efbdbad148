"""Real reviews of a small site, through the command line. Its sentences are the plainest that can be written."""

import pytest

from tests.sites import page, serving


def terms(state):
    return page("Terms of Service", f"Our contract with you is governed by the laws of {state}.")


PAGES = {
    "/": page("Acme", "Acme makes timetables for ferries.", links=["/terms", "/security"]),
    "/terms": terms("Delaware"),
    "/security": page("Security", "We encrypt all customer data at rest."),
}


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with serving(PAGES) as served:
        yield served


@pytest.fixture
def run_id(cli, site):
    return cli(site.url, "--json").json["run_id"]
