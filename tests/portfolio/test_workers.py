"""Real workers on a real PostgreSQL."""

import pytest

import vendor_review
from tests.portfolio.vendors import (
    Gate,
    address,
    findings,
    json_from,
    list_of,
    started,
    states,
    vendors_online,
    wait_until,
)
from vendor_review.portfolio.supervisor import MOST_DEATHS, StoredAttempts
from vendor_review.store import open_store

NAMES = ("alder", "birch", "cedar")
WORKER = ("worker", "--jobs", 1, "--until-empty")


@pytest.fixture
def proxy(monkeypatch):
    with vendors_online(monkeypatch, *NAMES) as online:
        yield online


@pytest.fixture
def undisturbed(proxy, tmp_path, request):
    """Made in a folder, before the test's database is named."""
    expected = {
        address(name): findings(vendor_review.review(address(name), home=tmp_path / "alone").state) for name in NAMES
    }
    assert all(found["soc2"][:2] == ("verified", "yes") for found in expected.values())
    request.getfixturevalue("database")
    proxy.requests.clear()
    return expected


@pytest.mark.parametrize("mishap", ["a worker is killed", "the database restarts"])
def test_every_review_ends_with_the_findings_of_an_undisturbed_run(
    undisturbed, proxy, cluster, tmp_path, capsys, mishap
):
    queue = ("batch", list_of(tmp_path, *NAMES), "--queue")
    gate = Gate(proxy, *(address(name) + "security" for name in NAMES))
    code, queued = json_from(capsys, *queue)
    assert (code, json_from(capsys, *queue)[1]) == (0, queued)
    with started(*WORKER) as first, started(*WORKER) as second:
        wait_until(lambda: len(gate.reached) == 2)
        first.kill() if mishap == "a worker is killed" else cluster.restart()
        gate.open()
        code, reports = json_from(capsys, *queue, "--wait")
        messages = first.communicate()[1] + second.communicate()[1]
    assert (code, second.returncode) == (0, 0)
    assert [report["run_id"] for report in reports] == [run["run_id"] for run in queued]
    assert {state["vendor_url"]: findings(state) for state in states()} == undisturbed
    assert [proxy.requests.count(address(name)) for name in NAMES] == [1, 1, 1], "a run began again"
    assert "Traceback" not in messages


def test_a_run_that_has_taken_whole_workers_with_it_is_given_up_with_its_reason(proxy, database, tmp_path, capsys):
    (run,) = json_from(capsys, "batch", list_of(tmp_path, "alder"), "--queue")[1]
    for _ in range(MOST_DEATHS):
        StoredAttempts(open_store()).begin(run["run_id"])
    with started(*WORKER) as worker:
        assert "died 3 times (the whole worker disappeared)" in worker.communicate()[1]
    (state,) = states()
    assert (state["status"], state["errors"][-1]["kind"], proxy.requests) == ("failed", "fatal", [])
    assert vendor_review.resume(run["run_id"]).state["status"] == "complete"


def test_a_worker_that_is_told_to_stop_hands_its_job_back_without_blame(proxy, database, tmp_path, capsys):
    (run,) = json_from(capsys, "batch", list_of(tmp_path, "alder"), "--queue")[1]
    gate, store = Gate(proxy, address("alder")), open_store()
    with started(*WORKER) as worker:
        wait_until(lambda: gate.reached)
        worker.terminate()
        worker.communicate()
    gate.open()
    with store.session.turn() as connection:
        assert connection.execute("SELECT status FROM procrastinate_jobs").fetchall() == [{"status": "todo"}]
    assert (worker.returncode, StoredAttempts(store).deaths(run["run_id"])) == (0, [])
