"""`langgraph dev` with the checkout's langgraph.json, driven as Studio's page drives it."""

import json
import shutil
import threading
from pathlib import Path

import httpx
import pytest
from langgraph_sdk import get_sync_client

import vendor_review
from tests.sites import page, serving
from tests.studio.server import GRAPH, eventually, listed, started
from vendor_review import api, demo
from vendor_review.cli import main
from vendor_review.store import open_store

pytest.importorskip("langgraph_api")

ROOT = Path(__file__).parents[2]
PAGES = {"/": page("Acme", "We hold a SOC 2 Type II report.")}


@pytest.fixture(scope="module")
def served_home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def server(tmp_path_factory, served_home):
    root = tmp_path_factory.mktemp("root")  # a copy, since the server keeps its threads in the working folder
    shutil.copy(ROOT / "langgraph.json", root)
    shutil.copytree(ROOT / "graphs", root / "graphs")
    with started(["langgraph_cli", "dev", "--no-reload"], root, served_home) as (_, url):
        yield url


@pytest.fixture
def client(server, served_home, monkeypatch):
    monkeypatch.setenv("VENDOR_REVIEW_HOME", str(served_home))
    with get_sync_client(url=server, api_key=None, timeout=240) as opened:
        yield opened


@pytest.fixture
def site():
    with serving(PAGES) as opened:
        yield opened


@pytest.fixture
def paused(client, site):
    """A stored run that stands before `confirm`."""
    run = vendor_review.review(site.url, stop_before="confirm")
    listed(client, run.run_id)
    return run


def printed(capsys, *words):
    capsys.readouterr()
    assert main([*words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def error_of(client, thread_id, **request):
    errors = [part.data for part in client.runs.stream(thread_id, GRAPH, **request) if part.event == "error"]
    assert len(errors) == 1
    return errors[0]["message"]


def test_the_form_asks_for_a_url_and_a_few_options(client):
    assistant = client.assistants.search(graph_id=GRAPH)[0]["assistant_id"]
    form = client.assistants.get_schemas(assistant)["input_schema"]
    assert form["required"] == ["vendor_url"]
    assert set(form["properties"]) == {"vendor_url", "max_pages", "max_steps", "policy", "model", "allow_private"}


def test_the_drawn_graph_is_the_command_lines_with_its_named_branches(client, paused):
    edges = client.assistants.get_graph(GRAPH)["edges"]
    drawn = {(edge["source"], edge["target"], edge.get("data")) for edge in edges}
    assert drawn == {(edge.source, edge.target, edge.data) for edge in paused.graph.get_graph().edges}
    assert {("verify", "confirm", "invariants hold"), ("verify", "reject", "invariants broken")} <= drawn


def test_a_review_started_in_studio_is_a_stored_run(client, capsys):
    thread = client.threads.create()["thread_id"]
    with demo.serve() as url:
        state = client.runs.wait(thread, GRAPH, input={"vendor_url": url, "max_pages": 40, "model": ""})
    assert (state["status"], state["run_id"], state["settings"]["max_pages"]) == ("complete", thread, 40)
    assert [state["requirements"][name]["value"] for name in ("soc2", "breach_notification")] == ["type2", 48]

    history = [entry["values"].get("last_node") for entry in reversed(client.threads.get_history(thread, limit=100))]
    assert list(filter(None, history)) == [checkpoint.node for checkpoint in vendor_review.open_run(thread).checkpoints]
    assert history[-3:] == ["verify", "confirm", "report"]
    assert {run["run_id"]: run["status"] for run in printed(capsys, "runs")}[thread] == "complete"
    assert main(["verify", thread]) == 0


def test_a_run_of_the_command_line_opens_and_looking_alters_nothing(client, site, capsys):
    run = vendor_review.open_run(printed(capsys, site.url)["run_id"])
    files = sorted(run.store.run_folder(run.run_id).iterdir())
    before = [path.read_bytes() for path in files]
    assert client.threads.get_state(listed(client, run.run_id))["values"] == run.state
    history = client.threads.get_history(run.run_id, limit=100)
    assert {each.checkpoint_id for each in run.checkpoints} <= {entry["checkpoint_id"] for entry in history}
    assert [path.read_bytes() for path in files] == before


def test_an_invalid_verified_edit_is_refused_with_its_reason(client, paused):
    before = paused.checkpoints
    requirements = paused.state["requirements"]
    requirements["soc2"] |= {"status": "verified", "answer": "yes"}
    with pytest.raises(httpx.HTTPStatusError, match="soc2 is verified without evidence"):
        client.threads.update_state(paused.run_id, {"requirements": requirements}, as_node="confirm")
    assert "cannot change" in error_of(client, paused.run_id, command={"update": {"requirements": requirements}})
    assert paused.checkpoints == before


def test_an_edited_verdict_is_refused_and_a_harmless_edit_is_kept(client, paused):
    verdicts = paused.state["verdicts"]
    verdicts["soc2"]["finding"]["answer"] = "no"
    with pytest.raises(httpx.HTTPStatusError, match="only the verify node writes verdicts"):
        client.threads.update_state(paused.run_id, {"verdicts": verdicts}, as_node="verify")
    client.threads.update_state(paused.run_id, {"notes": ["Seen in Studio."]}, as_node="verify")
    state = client.runs.wait(paused.run_id, GRAPH)
    assert (state["requirements"]["soc2"]["answer"], state["notes"]) == ("yes", ["Seen in Studio."])
    assert main(["verify", paused.run_id]) == 0


def test_a_run_that_another_process_holds_is_left_alone(client, paused):
    before = paused.checkpoints
    with paused.store.hold(paused.run_id):
        assert "held by another process" in error_of(client, paused.run_id)
        with pytest.raises(httpx.HTTPStatusError, match="held by another process"):
            client.threads.update_state(paused.run_id, {"notes": ["x"]}, as_node="verify")
    assert paused.checkpoints == before


def test_studio_holds_the_run_that_it_works_on_and_frees_it_at_an_interrupt(client, site):
    thread, store, held = client.threads.create()["thread_id"], open_store(), []
    site.pages["/"] = lambda _: held.append(store.is_held(thread)) or PAGES["/"]
    client.runs.wait(thread, GRAPH, input={"vendor_url": site.url}, interrupt_before=["verify"])
    assert set(held) == {True}
    assert vendor_review.open_run(thread).checkpoints[-1].next_node == "verify"
    assert vendor_review.resume(thread).findings["soc2"].value == "type2"


def test_a_failure_is_recorded_and_studio_resumes_from_it(client):
    with serving(PAGES) as gone:
        pass
    thread = client.threads.create()["thread_id"]
    message = error_of(client, thread, input={"vendor_url": gone.url})
    failed = vendor_review.open_run(thread).state
    assert (failed["status"], failed["terminal_reason"]) == ("failed", message)
    with serving(PAGES, httpx.URL(gone.url).port):
        state = client.runs.wait(thread, GRAPH, checkpoint=client.threads.get_state(thread)["checkpoint"])
    assert (state["status"], state["errors"], state["requirements"]["soc2"]["value"]) == ("complete", [], "type2")
    assert main(["verify", thread]) == 0


def test_a_run_that_was_only_recorded_begins_in_studio(client, site):
    run = api.record(site.url, None, {})
    assert client.runs.wait(listed(client, run.run_id), GRAPH)["status"] == "complete"


@pytest.mark.parametrize(
    ("form", "reason"),
    [({"url": "x"}, "'url' is not an input"), ({"vendor_url": "http://127.0.0.1/", "max_pages": 0}, "whole number")],
)
def test_bad_input_is_explained_and_leaves_nothing(client, served_home, form, reason):
    thread = client.threads.create()["thread_id"]
    assert reason in error_of(client, thread, input=form)
    assert not (served_home / "runs" / thread).exists()


def test_new_input_cannot_restart_a_run(client, paused, site):
    before = paused.checkpoints
    assert "has already begun" in error_of(client, paused.run_id, input={"vendor_url": site.url})
    assert paused.checkpoints == before


def test_copying_a_thread_forks_the_run_and_deleting_one_keeps_it(client, paused):
    before = paused.checkpoints
    copy = client.threads.copy(paused.run_id)["thread_id"]
    assert client.runs.wait(copy, GRAPH)["requirements"]["soc2"]["value"] == "type2"
    assert main(["verify", copy]) == 0
    client.threads.delete(paused.run_id)
    assert not client.threads.search(ids=[paused.run_id])
    assert paused.checkpoints == before


def test_running_again_from_an_earlier_checkpoint_keeps_the_first_branch(client, paused):
    first = paused.resume().checkpoints
    earlier = next(each for each in first if each.next_node == "verify")
    assert client.runs.wait(paused.run_id, GRAPH, checkpoint_id=earlier.checkpoint_id)["status"] == "complete"
    assert paused.checkpoints[: len(first)] == first != paused.checkpoints
    assert main(["verify", paused.run_id]) == 0


def test_nothing_branches_from_before_the_start(client, paused):
    before = paused.checkpoints
    for entry in client.threads.get_history(paused.run_id, limit=100)[-2:]:
        assert "cannot begin again" in error_of(client, paused.run_id, checkpoint=entry["checkpoint"])
        with pytest.raises(httpx.HTTPStatusError, match="cannot begin again"):
            client.threads.update_state(
                paused.run_id, {"vendor_url": "acme.example"}, as_node="__start__", checkpoint=entry["checkpoint"]
            )
    assert paused.checkpoints == before


def test_a_refused_branch_does_not_set_a_finished_run_back(client, paused):
    earlier, requirements = paused.checkpoints[-1].checkpoint_id, paused.state["requirements"]
    before = paused.resume().checkpoints
    requirements["soc2"] |= {"status": "verified", "answer": "yes"}

    def branch(values):
        client.threads.update_state(paused.run_id, [[values, "verify"]], as_node="__copy__", checkpoint_id=earlier)

    with pytest.raises(httpx.HTTPStatusError, match="verified without evidence"):
        branch({"requirements": requirements})
    assert paused.checkpoints == before
    branch({"notes": ["Tried again."]})
    assert paused.resume().state["notes"] == ["Tried again."]


def test_cancelling_with_a_rollback_frees_the_run_and_keeps_its_checkpoints(client, site):
    thread, asked, cancelled = client.threads.create()["thread_id"], threading.Event(), threading.Event()
    site.pages["/"] = lambda _: asked.set() or (cancelled.wait(240) and PAGES["/"])
    attempt = client.runs.create(thread, GRAPH, input={"vendor_url": site.url})
    assert asked.wait(240)
    client.runs.cancel(thread, attempt["run_id"], action="rollback")
    run = vendor_review.open_run(thread)
    eventually(lambda: not run.store.is_held(thread))
    cancelled.set()
    assert run.checkpoints[0].node == "start"
    assert run.resume().findings["soc2"].value == "type2"


@pytest.mark.parametrize(("origin", "allowed"), [("https://smith.langchain.com", True), ("https://a.example", False)])
def test_only_studios_page_may_call_the_server_from_a_browser(server, origin, allowed):
    asked = {"Origin": origin, "Access-Control-Request-Method": "POST"}
    assert ("access-control-allow-origin" in httpx.options(f"{server}/threads", headers=asked).headers) is allowed
