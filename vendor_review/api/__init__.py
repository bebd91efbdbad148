"""What notebooks and scripts call. Importing it costs little: each function loads what it needs."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from typing import TYPE_CHECKING, Unpack

from vendor_review.api.arguments import checked_options, checked_tools, require
from vendor_review.api.checkpoints import Checkpoint
from vendor_review.api.run import Run, Runs
from vendor_review.llm.tools import Tool
from vendor_review.store import Store, open_store

if TYPE_CHECKING:
    from vendor_review.workflow.intake import FilePath, ReviewOptions


def review(
    url: str,
    *,
    home: FilePath | None = None,
    stop_before: str | None = None,
    on_progress: Callable[[str], None] | None = None,
    tools: Sequence[Tool] = (),
    **options: Unpack[ReviewOptions],
) -> Run:
    """Review a vendor. Bad input raises InputError; any later failure is recorded in the run that is returned."""
    tools = checked_tools(stop_before, on_progress, tools)
    return record(url, home, options).resume(stop_before=stop_before, on_progress=on_progress, tools=tools)


def stream(
    url: str,
    *,
    home: FilePath | None = None,
    stop_before: str | None = None,
    on_progress: Callable[[str], None] | None = None,
    tools: Sequence[Tool] = (),
    **options: Unpack[ReviewOptions],
) -> Generator[Checkpoint, None, None]:
    """Review a vendor, yielding each checkpoint once it is stored. Leaving the loop pauses the run."""
    tools = checked_tools(stop_before, on_progress, tools)
    return record(url, home, options).stream(stop_before=stop_before, on_progress=on_progress, tools=tools)


def resume(
    run_id: str,
    *,
    home: FilePath | None = None,
    stop_before: str | None = None,
    on_progress: Callable[[str], None] | None = None,
    tools: Sequence[Tool] = (),
) -> Run:
    """Continue a run from its last checkpoint. A finished run is returned as it is."""
    return open_run(run_id, home=home).resume(stop_before=stop_before, on_progress=on_progress, tools=tools)


def open_run(run_id: str, *, home: FilePath | None = None) -> Run:
    """A stored run, by its id or a unique prefix of it."""
    require("run_id", run_id)
    store = _store_in(home)
    return Run(store, store.resolve(run_id))


def list_runs(*, home: FilePath | None = None) -> Runs:
    """Every stored run, newest first."""
    store = _store_in(home)
    return Runs(Run(store, entry["run_id"]) for entry in store.records())


def record(url: str, home: FilePath | None, options: ReviewOptions, *, trust_start: bool = True) -> Run:
    """A run that is recorded and has not begun."""
    from vendor_review.workflow.intake import record_run

    require("url", url)
    store = _store_in(home)
    return Run(store, record_run(store, url, checked_options(options), trust_start=trust_start)["run_id"])


def _store_in(home: FilePath | None) -> Store:
    require("home", home)
    return open_store(home)
