"""A handle on one stored run. Looking through it never alters the run."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import cached_property
from typing import TYPE_CHECKING, Any, Unpack

from vendor_review.api.arguments import checked_options, checked_tools, require
from vendor_review.api.checkpoints import Checkpoint, Checkpoints
from vendor_review.api.display import Shown
from vendor_review.api.findings import Finding, Findings
from vendor_review.errors import IncompatibleRunError, InputError, StoreError
from vendor_review.llm.tools import Tool
from vendor_review.state.run import VendorReviewState, is_finished
from vendor_review.store import Store
from vendor_review.store.history import all_checkpoints, latest_checkpoint, thread_config
from vendor_review.store.migrations import compatibility, current_schema
from vendor_review.store.records import damaged_record

if TYPE_CHECKING:
    from pathlib import Path

    from langchain_core.runnables import RunnableConfig

    from vendor_review.api.display.tables import Table
    from vendor_review.workflow.forking import ForkOptions
    from vendor_review.workflow.graph import Graph
    from vendor_review.workflow.intake import FilePath


class Run(Shown):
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
    def checkpoints(self) -> Checkpoints:
        """Oldest first."""
        self._require_readable()
        return Checkpoints(map(Checkpoint._of, all_checkpoints(self.store, self.run_id)))

    @property
    def findings(self) -> Findings:
        """By requirement id, as they stand in the last stored state."""
        from vendor_review.workflow.reporting import report_of

        views = report_of(self.state, self.store, with_previous=False).findings
        return Findings({name: Finding(view, self.store) for name, view in views.items()})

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
        from vendor_review.api.graph import ReviewGraph
        from vendor_review.store.guard import GuardedSaver
        from vendor_review.workflow.graph import build_graph

        self._require_readable()
        return ReviewGraph.of(build_graph(self.store, GuardedSaver(self.store)))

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

        tools = checked_tools(stop_before, on_progress, tools)
        for _ in advance(self.store, self.run_id, stop_before=stop_before, on_progress=on_progress, tools=tools):
            pass
        return self

    def stream(
        self,
        *,
        stop_before: str | None = None,
        on_progress: Callable[[str], None] | None = None,
        tools: Sequence[Tool] = (),
    ) -> Generator[Checkpoint, None, None]:
        """Like `resume`, yielding each new checkpoint once it is stored."""
        from vendor_review.workflow.runner import advance

        tools = checked_tools(stop_before, on_progress, tools)
        steps = advance(self.store, self.run_id, stop_before=stop_before, on_progress=on_progress, tools=tools)
        return self._checkpoints_during(steps)

    def _checkpoints_during(self, steps: Generator[None, None, None]) -> Generator[Checkpoint, None, None]:
        seen = latest_checkpoint(self.store, self.run_id)
        with closing(steps):
            for _ in steps:
                last = latest_checkpoint(self.store, self.run_id)
                if last and (seen is None or last.checkpoint_id != seen.checkpoint_id):
                    seen = last
                    yield Checkpoint._of(last)

    def fork(self, checkpoint: Checkpoint | None = None, **options: Unpack[ForkOptions]) -> Run:
        """A new run that stands where `checkpoint` stood, by default the last at which something was open.

        `resume` carries it on. This run stays as it is.
        """
        from vendor_review.workflow.forking import fork_run

        unfinished = (each for each in reversed(self.checkpoints) if not is_finished(each.state["status"]))
        chosen = next(unfinished, None) if checkpoint is None else checkpoint
        if not isinstance(chosen, Checkpoint) or chosen.state["run_id"] != self.run_id:
            raise InputError(f"fork needs one of the checkpoints of run {self.run_id[:8]}")
        return Run(self.store, fork_run(self.store, chosen, checked_options(options)))

    def export(self, format: str, path: FilePath, *, policy: FilePath | None = None) -> Path:
        """Write the report as html, md, json, csv, xlsx, email or bundle, to a file or into a folder."""
        from vendor_review.api.exports import export
        from vendor_review.workflow.reporting import report_of

        for name, value in (("format", format), ("path", path), ("policy", policy)):
            require(name, value)
        return export(self, report_of(self.state, self.store, policy), format, path)

    def _tables(self) -> list[Table]:
        from vendor_review.api.display.results import run_table

        state, record = self.state, self.store.record(self.run_id)
        return [run_table(state, record["next_node"] if record else None)]

    def _require_readable(self) -> None:
        record = self.store.record(self.run_id)
        if record and record["schema_version"] > current_schema():
            raise IncompatibleRunError(f"run {self.run_id[:8]} cannot be opened: {compatibility(record).reason}")


class Runs(Shown, list[Run]):
    """Stored runs, newest first."""

    __repr__ = Shown.__str__

    def _tables(self) -> list[Table]:
        from vendor_review.api.display.results import runs_table

        records = [run.store.record(run.run_id) or damaged_record(run.run_id, "it is gone") for run in self]
        return [runs_table(records)]
