"""The analysis of one review in a second process, which reads each page while the first is still loading LangGraph.

It changes no result. It writes nothing, ends when its parent does, and if it fails the parent does the work itself.
"""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

from vendor_review.state.run import Page, VendorReviewState
from vendor_review.workflow.workspace import Workspace

_KEY = "second core"
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_PAGES_REHEARSED = 6  # enough to compile most patterns; more would keep the parent's questions waiting


def start(state: VendorReviewState, workspace: Workspace) -> None:
    if (os.cpu_count() or 1) > 1:
        with suppress(OSError):
            child = workspace.scratch[_KEY] = _Child()
            workspace.closing.callback(child.close)
            child.tell("open", str(workspace.store.home), state)
            workspace.on_page = lambda page: child.tell("prepare", page)


def analysed(state: VendorReviewState, workspace: Workspace, question: str, *arguments: Any) -> Any:
    """What the method of `Analysis` named `question` returns, from whichever process can give it."""
    answer = workspace.scratch[_KEY].ask(question, *arguments) if _KEY in workspace.scratch else None
    if answer is not None:
        return answer
    from vendor_review.workflow.analysis import Analysis

    return getattr(Analysis(workspace.checklist, state["vendor_url"], workspace.source), question)(*arguments)


class _Child:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is for the parent
        )
        self._telling = threading.Lock()

    def tell(self, *message: Any) -> None:
        assert self._process.stdin
        with self._telling, suppress(OSError, ValueError):
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()

    def ask(self, *message: Any) -> Any:
        """None if the child has died."""
        assert self._process.stdout
        self.tell(*message)
        with suppress(OSError, ValueError):
            return json.loads(self._process.stdout.readline())
        return None

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:
            pass


def serve() -> None:
    import gc

    gc.set_threshold(200_000, 5, 5)
    from vendor_review.store import open_store
    from vendor_review.workflow.analysis import Analysis

    messages = map(json.loads, sys.stdin.buffer)
    _, home, state = next(messages)
    workspace = Workspace(open_store(home), state)
    analysis = Analysis(workspace.checklist, state["vendor_url"], workspace.source)
    prepared: list[Page] = []
    for question, *arguments in messages:
        if question != "prepare":
            print(json.dumps(getattr(analysis, question)(*arguments)), flush=True)
            continue
        prepared += arguments
        found = analysis.proposals(arguments)
        if len(prepared) <= _PAGES_REHEARSED:
            names = {proposal["requirement"] for proposal in found}
            analysis.verdicts(arguments, {name: [one for one in found if one["requirement"] == name] for name in names})
