"""Invented vendors behind a proxy on loopback, and the real command to review them with."""

import csv
import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.sites import page, serving
from vendor_review.api.run import Run
from vendor_review.cli import main
from vendor_review.store import open_store

SUPPLIERS = ("Amazon Web Services, Inc.", "Stripe, Inc.", "Mailbarn Ltd")
PATIENCE_SECONDS = 120


def address(name):
    return f"http://{name}.example/"


def pages_of(name, *, hours=72, suppliers=SUPPLIERS, sells=False):
    rows = "".join(f"<tr><td>{supplier}</td><td>Hosting</td><td>Ireland</td></tr>" for supplier in suppliers)
    company = f"{name.title()} Software Ltd"
    texts = {
        "": [f"{name.title()} plans shifts for small teams."],
        "terms": [f'These terms are an agreement between you and {company} ("we").'],
        "privacy": [
            "We sell your personal data to advertisers." if sells else "We do not sell your personal data.",
            f"We will notify customers of a personal data breach within {hours} hours.",
        ],
        "security": ["We hold a SOC 2 Type II report.", "All customer data is encrypted at rest."],
        "subprocessors": [
            "We use these subprocessors to process customer data.",
            f"<table><tr><th>Name</th><th>Purpose</th><th>Country</th></tr>{rows}</table>",
        ],
    }
    links = [f"/{path}" for path in texts if path]
    return {address(name) + path: page((path or name).title(), *text, links=links) for path, text in texts.items()}


@contextmanager
def vendors_online(monkeypatch, *names):
    """A request to a proxy names its whole URL, so an ordinary site with URLs for paths is one."""
    with serving({url: text for name in names for url, text in pages_of(name).items()}) as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        monkeypatch.setenv("HTTPS_PROXY", proxy.url)
        yield proxy


class Gate:
    """Keeps whoever asks for these pages waiting, in the middle of a review, until it is opened."""

    def __init__(self, proxy, *urls):
        self.reached, self._open = set(), threading.Event()
        for url in urls:
            proxy.pages[url] = lambda _, url=url, text=proxy.pages[url]: self._pass(url, text)

    def _pass(self, url, text):
        self.reached.add(url)
        self._open.wait(PATIENCE_SECONDS)
        return text

    def open(self):
        self._open.set()


def wait_until(condition):
    limit = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < limit, "it never happened"
        time.sleep(0.05)


def dead(name):
    return {address(name) + path: (502, {}, "No such host") for path in ("", "robots.txt")}


def list_of(folder, *names):
    path = folder / "vendors.txt"
    path.write_text("".join(f"{address(name)}\n" for name in names))
    return path


@contextmanager
def started(*words, **options):
    command = [sys.executable, "-m", "vendor_review", *map(str, words)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def children_of(pid):
    found = []
    for status in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(status.read_text().rpartition(")")[2].split()[1]) == pid:
                found.append(int(status.parent.name))
    return found


def kill_reviewing_processes():
    """Those of a batch that runs in this very process."""
    for child in children_of(os.getpid()):
        with suppress(OSError):
            if b"vendor_review.portfolio.child" in Path(f"/proc/{child}/cmdline").read_bytes():
                os.kill(child, signal.SIGKILL)


def json_from(capsys, *words):
    capsys.readouterr()
    code = main([*map(str, words), "--json"])
    return code, json.loads(capsys.readouterr().out)


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines(keepends=True)))


def states():
    store = open_store()
    return [Run(store, record["run_id"]).state for record in store.records()]


def findings(state):
    """What must not depend on how a run was disturbed."""
    quotes = {item["evidence_id"]: (item["url"], item["quote"]) for item in state["evidence"]}
    return {
        name: (entry["status"], entry["answer"], entry["value"], [quotes[key] for key in entry["evidence_ids"]])
        for name, entry in state["requirements"].items()
    }
