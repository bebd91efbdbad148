"""SIGKILL anywhere, then `resume --all`, gives the findings of an undisturbed run."""

import random
import signal
import subprocess
import sys
import threading
import time

import pytest

import vendor_review
from tests.durability import victims
from tests.models import KEY, giving_up, serving_model
from tests.sites import serving
from tests.vendor import PAGES, findings
from vendor_review.state.hashing import content_hash
from vendor_review.store import open_store


@pytest.fixture(scope="module")
def vendor(tmp_path_factory):
    with serving(PAGES) as site:
        yield site, findings(vendor_review.review(site.url, home=tmp_path_factory.mktemp("undisturbed")).state)


def resume_the_dead_run(cli, site):
    store = open_store()
    (listed,) = cli("runs", "--json").json
    assert not listed["live"]
    stored = {path for path, body in PAGES.items() if store.has(content_hash(body.encode()))}
    site.requests.clear()
    assert cli("resume", "--all").code == 0
    assert not stored & set(site.requests)
    assert cli("verify", listed["run_id"]).code == 0
    assert cli("runs", "--json").json[0]["status"] == "complete"
    return vendor_review.open_run(listed["run_id"])


def die(url, options, moment):
    process = victims.start(victims.review_and_die, url, options, moment)
    process.join()
    assert process.exitcode == -signal.SIGKILL


@pytest.mark.parametrize(
    "moment",
    [
        *("start", "discover", "fetch", "extract", "verify", "confirm", "reject", "report"),
        "before the first checkpoint",
        "between writes and their checkpoint",
        "between the last checkpoint and the record",
        "between writing a report and recording it",
    ],
)
def test_a_death_at_a_chosen_moment(cli, vendor, tmp_path, moment):
    site, undisturbed = vendor
    die(site.url, {"out": tmp_path / "out"}, moment)
    assert findings(resume_the_dead_run(cli, site).state) == undisturbed
    assert sorted(path.suffix for path in (tmp_path / "out").iterdir()) == [".html", ".json", ".md"]


@pytest.mark.parametrize("node", ["think", "act"])
def test_a_death_in_the_models_loop_pays_for_no_reply_twice(cli, vendor, monkeypatch, tmp_path, node):
    site, _ = vendor
    with serving_model(giving_up) as model:
        monkeypatch.setenv("OPENAI_BASE_URL", model.url)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        undisturbed = findings(vendor_review.review(site.url, model="scripted", home=tmp_path / "other").state)
        calls = len(model.requests)
        die(site.url, {"model": "scripted"}, node)
        assert findings(resume_the_dead_run(cli, site).state) == undisturbed
    assert len(model.requests) == 2 * calls > 0


@pytest.mark.parametrize("seed", range(4))
def test_a_death_at_a_random_moment(cli, vendor, seed):
    site, undisturbed = vendor
    begun = victims.PROCESSES.Event()
    process = victims.start(victims.review, site.url, {}, begun)
    assert begun.wait(60)
    time.sleep(random.Random(seed).uniform(0, 0.3))
    process.kill()
    process.join()
    assert findings(resume_the_dead_run(cli, site).state) == undisturbed


def test_ctrl_c_stops_cleanly_and_says_how_to_go_on(cli):
    asked, released = threading.Event(), threading.Event()

    def slow(_):
        asked.set()
        released.wait(60)
        return PAGES["/terms"]

    with serving({**PAGES, "/terms": slow}) as site:
        process = subprocess.Popen(
            [sys.executable, "-m", "vendor_review", site.url],
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits "ignore"
        )
        assert asked.wait(60)
        assert cli("runs", "--json").json[0]["live"]
        process.send_signal(signal.SIGINT)
        said = process.communicate(timeout=60)[1]
        released.set()
        assert (process.returncode, "Traceback" in said) == (130, False)
        assert cli(*said.rpartition("vendor-review ")[2].split(), "--json").json["status"] == "complete"


def test_eight_reviews_at_once_in_one_home_all_finish(cli, vendor):
    site, undisturbed = vendor
    for process in [victims.start(victims.review, site.url, {}) for _ in range(8)]:
        process.join()
    runs = [vendor_review.open_run(listed["run_id"]) for listed in cli("runs", "--json").json]
    assert [findings(run.state) for run in runs] == [undisturbed] * 8
