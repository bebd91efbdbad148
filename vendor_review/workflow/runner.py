"""Carrying a recorded run forward from wherever it stands, and recording a failure instead of throwing it."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from contextlib import nullcontext, suppress
from typing import TYPE_CHECKING, Any

from vendor_review.errors import IncompatibleRunError, StoreError, VendorReviewError
from vendor_review.state.run import Problem, Update, is_finished
from vendor_review.store import Store
from vendor_review.store.history import Checkpoint, latest_checkpoint, thread_config
from vendor_review.store.migrations import Compatibility, compatibility
from vendor_review.store.records import record_of
from vendor_review.workflow.crawl import read_ahead
from vendor_review.workflow.intake import recorded_first_state
from vendor_review.workflow.workspace import Workspace

if TYPE_CHECKING:
    from vendor_review.workflow.graph import Graph
    from vendor_review.workflow.second_core import SecondCore


def advance(
    store: Store,
    run_id: str,
    *,
    stop_before: str | None = None,
    on_progress: Callable[[str], None] | None = None,
    tools: Sequence[Any] = (),
    second_core: SecondCore | None = None,
) -> Generator[None, None, None]:
    """Hold the run and work on it, yielding whenever a checkpoint has been stored."""
    record = store.record(run_id)
    if record and record["status"] != "damaged":
        _require_resumable(run_id, compatibility(record))
        if is_finished(record["status"]):
            return
    with store.hold(run_id):
        last = latest_checkpoint(store, run_id)
        if last and _settle_record(store, last):
            return
        state = last.state if last else recorded_first_state(store, run_id)
        if state is None:
            raise StoreError(f"run {run_id[:8]} has no record in {store.location}")
        with Workspace(store, state, on_progress, tools) as workspace:
            if second_core:
                second_core.join(state, workspace)
            if last is None and stop_before is None:
                read_ahead(state, workspace)  # the site answers while LangGraph loads
            yield from _run(workspace, state["vendor_url"], last, stop_before)


def give_up(store: Store, run_id: str, reason: str) -> None:
    """Record that an unfinished run has failed, without entering the step that it stands before."""
    from vendor_review.store.guard import GuardedSaver
    from vendor_review.workflow.graph import build_graph

    with store.hold(run_id):
        graph = build_graph(store, GuardedSaver(store, holder=True))
        last = latest_checkpoint(store, run_id)
        if last and _settle_record(store, last):
            return
        if last := last or _begin(graph, store, run_id):
            with Workspace(store, last.state) as workspace:
                _record_failure(graph, workspace, VendorReviewError(reason))


def _require_resumable(run_id: str, verdict: Compatibility) -> None:
    if verdict.kind == "cannot_resume":
        raise IncompatibleRunError(f"run {run_id[:8]} cannot safely resume: {verdict.reason}")


def _settle_record(store: Store, last: Checkpoint) -> bool:
    """Whether the run is finished. A death just after a checkpoint leaves the record behind it."""
    record = record_of(last.state, last.next_node, store.record(last.state["run_id"]))
    _require_resumable(record["run_id"], compatibility(record))
    if is_finished(record["status"]):
        store.save_record(record)
    return is_finished(record["status"])


def _run(
    workspace: Workspace, vendor_url: str, last: Checkpoint | None, stop_before: str | None
) -> Generator[None, None, None]:
    from vendor_review.store.guard import GuardedSaver
    from vendor_review.workflow.graph import build_graph

    store, config = workspace.store, thread_config(workspace.run_id)
    graph = build_graph(store, GuardedSaver(store, holder=True), lambda _: nullcontext(workspace))
    try:
        if last and (last.state["status"] == "failed" or last.was_migrated):
            errors = [problem for problem in last.state["errors"] if problem["kind"] != "fatal"]
            # The whole state, so that a migration is stored in this one transaction too.
            _amend(graph, last, {**last.state, "status": "running", "terminal_reason": None, "errors": errors})
            yield
        # Input would start the graph again, so a run that has begun gets none.
        for _ in graph.stream(
            None if last else {"vendor_url": vendor_url},
            config,
            stream_mode="updates",
            durability="sync",
            interrupt_before=[stop_before] if stop_before else None,
        ):
            yield
    except Exception as error:
        _record_failure(graph, workspace, error)
    yield


def _begin(graph: Graph, store: Store, run_id: str) -> Checkpoint | None:
    """Store the first checkpoint and go no further, so that there is a state to keep a failure in."""
    if first := recorded_first_state(store, run_id):
        graph.update_state(thread_config(run_id), {**first, "last_node": "start"}, as_node="start")
    return latest_checkpoint(store, run_id)


def _amend(graph: Graph, last: Checkpoint, update: Update) -> None:
    """Writing as the node that ran last leaves the same node to run next."""
    graph.update_state(thread_config(last.state["run_id"]), update, as_node=last.state["last_node"])


def _record_failure(graph: Graph, workspace: Workspace, error: Exception) -> None:
    expected = isinstance(error, VendorReviewError)
    reason = workspace.redact(str(error) if expected else f"unexpected {type(error).__name__}: {error}")
    store, run_id = workspace.store, workspace.run_id
    store.free_reserve(run_id)
    with suppress(VendorReviewError):
        if last := latest_checkpoint(store, run_id) or _begin(graph, store, run_id):
            fatal = Problem(
                url=getattr(error, "url", None) if expected else None, kind="fatal", reason=reason, requirements=[]
            )
            errors = [*(problem for problem in last.state["errors"] if problem["kind"] != "fatal"), fatal]
            if not is_finished(last.state["status"]):
                _amend(graph, last, {**last.state, "status": "failed", "terminal_reason": reason, "errors": errors})
                return
    raise StoreError(f"{reason}. Run {run_id[:8]} is kept as it last stood, and can be resumed") from error
