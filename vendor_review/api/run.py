"""A handle on one stored run. Looking through it never alters the run."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import cached_property
from typing import TYPE_CHECKING, Any, Unpack

from vendor_review.errors import IncompatibleRunError, InputError, StoreError
from vendor_review.llm.tools import Tool, own_tools
from vendor_review.settings import did_you_mean
from vendor_review.state.run import NODES, VendorReviewState, is_finished
from vendor_review.store import Store
from vendor_review.store.history import Checkpoint, all_checkpoints, latest_checkpoint, thread_config
from vendor_review.store.migrations import compatibility, current_schema

if TYPE_CHECKING:
    from pathlib import Path

    from langchain_core.runnables import RunnableConfig

    from vendor_review.workflow.forking import ForkOptions
    from vendor_review.workflow.graph import Graph
    from vendor_review.workflow.intake import FilePath


class Run:
    def __init__(self, store: Store, run_id: str) -> None:
        self.store = store
        self.run_id = run_id

    def __repr__(self) -> str:
        return f"<Run {self.run_id}>"

    @property
    def state(self) -> VendorReviewState:
        """A fresh copy of the last stored state."""
        from vendor_review.workflow.intake import recorded_first_state

        self._require_readable()
        last = latest_checkpoint(self.store, self.run_id)
        state = last.state if last else recorded_first_state(self.store, self.run_id)
        if state is None:
            raise StoreError(f"run {self.run_id[:8]} has no record in {self.store.location}")
        return state

    @property
    def checkpoints(self) -> Sequence[Checkpoint]:
        """Oldest first."""
        self._require_readable()
        return all_checkpoints(self.store, self.run_id)

    @property
    def conversation(self) -> list[dict[str, Any]]:
        """All that a model was told and said, oldest first.

        Each message has `thread`, `step`, `role`, `content`, `tool_calls` and `tool_call_id`.
        """
        from vendor_review.workflow.research.transcript import readable

        return [readable(self.store, entry) for entry in self.state["context"]]

    @cached_property
    def graph(self) -> Graph:
        """The compiled LangGraph graph, behind the same guard as any other writer."""
        from vendor_review.store.guard import GuardedSaver
        from vendor_review.workflow.graph import build_graph

        self._require_readable()
        return build_graph(self.store, GuardedSaver(self.store))

    @property
    def config(self) -> RunnableConfig:
        return thread_config(self.run_id)

    def resume(
        self,
        *,
        stop_before: str | None = None,
        on_progress: Callable[[str], None] | None = None,
        tools: Sequence[Tool] = (),
    ) -> Run:
        """Work on the run until it ends, fails or is about to enter the node `stop_before`."""
        from vendor_review.workflow.runner import advance

        require_node(stop_before)
        tools = own_tools(tools)
        for _ in advance(self.store, self.run_id, stop_before=stop_before, on_progress=on_progress, tools=tools):
            pass
        return self

    def stream(
        self,
        *,
        stop_before: str | None = None,
        on_progress: Callable[[str], None] | None = None,
        tools: Sequence[Tool] = (),
    ) -> Iterator[Checkpoint]:
        """Like `resume`, yielding each new checkpoint once it is stored."""
        from vendor_review.workflow.runner import advance

        require_node(stop_before)
        tools = own_tools(tools)
        seen = latest_checkpoint(self.store, self.run_id)
        steps = advance(self.store, self.run_id, stop_before=stop_before, on_progress=on_progress, tools=tools)
        with closing(steps):
            for _ in steps:
                last = latest_checkpoint(self.store, self.run_id)
                if last and (seen is None or last.checkpoint_id != seen.checkpoint_id):
                    seen = last
                    yield last

    def fork(self, checkpoint: Checkpoint | None = None, **options: Unpack[ForkOptions]) -> Run:
        """A new run that stands where `checkpoint` stood, by default the last at which something was open.

        `resume` carries it on. This run stays as it is.
        """
        from vendor_review.workflow.forking import fork_run

        unfinished = (each for each in reversed(self.checkpoints) if not is_finished(each.state["status"]))
        chosen = checkpoint or next(unfinished, None)
        if not isinstance(chosen, Checkpoint) or chosen.state["run_id"] != self.run_id:
            raise InputError(f"fork needs one of the checkpoints of run {self.run_id[:8]}")
        return Run(self.store, fork_run(self.store, chosen, options))

    def export(self, format: str, path: FilePath, *, policy: FilePath | None = None) -> Path:
        """Write the report as html, md, json, csv, xlsx, email or bundle, to a file or into a folder."""
        from vendor_review.api.exports import export
        from vendor_review.workflow.reporting import report_of

        return export(self, report_of(self.state, self.store, policy), format, path)

    def _require_readable(self) -> None:
        record = self.store.record(self.run_id)
        if record and record["schema_version"] > current_schema():
            raise IncompatibleRunError(f"run {self.run_id[:8]} cannot be opened: {compatibility(record).reason}")


def require_node(name: str | None) -> None:
    if name is not None and name not in NODES:
        hint = did_you_mean(name, NODES) or f"; choose from {', '.join(NODES)}"
        raise InputError(f"{name!r} is not a node of the graph{hint}")
