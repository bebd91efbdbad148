"""No way of writing gets an invalid state into any checkpoint, on either back end."""

import asyncio

import pytest
from langgraph.types import Command, Overwrite

import vendor_review
from vendor_review import StateInvariantError, validate_state
from vendor_review.errors import RunBusyError
from vendor_review.workflow import graph


def cheating(state, evidence_ids):
    claim = {"status": "verified", "answer": "yes", "finding": "Offers MFA.", "evidence_ids": evidence_ids}
    return {**state["requirements"], "mfa": {**state["requirements"]["mfa"], **claim}}


def assert_history_is_clean(run):
    """As LangGraph gives it, which includes the writes of half-saved steps."""
    states = [snapshot.values for snapshot in run.graph.get_state_history(run.config)] + [
        run.graph.get_state(run.config).values
    ]
    for state in filter(lambda values: "requirements" in values, states):
        validate_state(state, run.store)
        assert state["requirements"]["mfa"]["status"] != "verified"
    for saved in run.graph.checkpointer.list(run.config):
        assert "Offers MFA." not in repr(saved.pending_writes)


@pytest.mark.parametrize(
    ("node", "ids", "message"),
    [("extract", [], "verified without evidence"), ("confirm", ["ev_0"], "not in the evidence")],
)
def test_a_node_that_misbehaves_fails_the_run(store, ferncast, monkeypatch, node, ids, message):
    with monkeypatch.context() as patch:
        patch.setitem(graph.STEPS, node, lambda state, _: {"requirements": cheating(state, ids)})
        run = vendor_review.review(ferncast.url)
    assert run.state["status"] == "failed"
    assert message in run.state["errors"][-1]["reason"]
    assert_history_is_clean(run)
    assert run.resume().state["requirements"]["soc2"]["status"] == "verified"


def test_a_node_that_alters_its_input_gains_nothing(store, ferncast, monkeypatch):
    def mutate(state, _):
        state["requirements"].update(cheating(state, []))
        return {}

    monkeypatch.setitem(graph.STEPS, "extract", mutate)
    run = vendor_review.review(ferncast.url)
    assert run.state["status"] == "failed"
    assert_history_is_clean(run)


def test_every_kind_of_edit_is_refused(store, ferncast):
    run = vendor_review.review(ferncast.url, stop_before="report")
    before, app, config = run.state, run.graph, run.config
    for ids in ([], ["ev_0"], before["requirements"]["soc2"]["evidence_ids"]):
        bad = cheating(before, ids)
        for edit in (
            lambda bad: app.update_state(config, {"requirements": bad}),
            lambda bad: app.update_state(config, {"requirements": bad}, as_node="confirm"),
            lambda bad: app.update_state(config, {"requirements": Overwrite(bad)}, as_node="confirm"),
            lambda bad: asyncio.run(app.aupdate_state(config, {"requirements": bad}, as_node="confirm")),
            lambda bad: app.invoke(Command(update={"requirements": bad}), config),
        ):
            with pytest.raises(StateInvariantError):
                edit(bad)
    assert run.state == before
    assert_history_is_clean(run)
    assert run.resume().state["status"] == "complete"


def test_a_verdict_cannot_be_edited_in_for_confirm_to_write(store, ferncast):
    run = vendor_review.review(ferncast.url, stop_before="confirm")
    verdicts = run.state["verdicts"]
    verdicts["data_sale"]["finding"]["answer"] = "yes"
    with pytest.raises(StateInvariantError, match="verdict"):
        run.graph.update_state(run.config, {"verdicts": verdicts}, as_node="verify")
    assert run.resume().state["requirements"]["data_sale"]["answer"] == "no"


def test_a_valid_edit_is_stored_and_named(store, ferncast):
    run = vendor_review.review(ferncast.url, stop_before="report")
    run.graph.update_state(run.config, {"vendor_name": "Ferncast Ltd"}, as_node="confirm")
    assert run.checkpoints[-1].node == "(edited)"
    assert run.resume().state["vendor_name"] == "Ferncast Ltd"


def test_a_held_run_takes_no_second_holder_and_no_edit(store, ferncast):
    run = vendor_review.review(ferncast.url, stop_before="extract")
    with store.hold(run.run_id):
        assert store.is_held(run.run_id)
        with pytest.raises(RunBusyError, match="held by another process"):
            run.resume()
        with pytest.raises(RunBusyError):
            run.graph.update_state(run.config, {"vendor_name": "Other"}, as_node="fetch")
    assert not store.is_held(run.run_id)


def test_a_run_that_a_reviewer_decided_on_cannot_be_set_back(store, ferncast, cli):
    run = vendor_review.review(ferncast.url)
    assert cli("decide", run.run_id, "--reviewer", "Security lead", "--sign-off", "approved").code == 0
    earlier = {"configurable": {"thread_id": run.run_id, "checkpoint_id": run.checkpoints[2].checkpoint_id}}
    with pytest.raises(StateInvariantError, match="fork it instead"):
        run.graph.update_state(earlier, {"notes": ["Again."]}, as_node="fetch")
    assert run.state["status"] == run.fork().resume().state["status"] == "complete"
