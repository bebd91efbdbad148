"""The analysis of one review in a second process, which reads each page while the first is still loading LangGraph.

It changes no result. It writes nothing, ends when its parent does, and if it fails the parent does the work itself.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from vendor_review.state.run import VendorReviewState
    from vendor_review.workflow.workspace import Workspace

_KEY = "second core"
_START = "import sys; sys.path[:] = sys.argv[1:]; from vendor_review.workflow.analysis_process import serve; serve()"


class SecondCore:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            process_group=0,  # Ctrl-C is for the parent
        )
        self._telling = threading.Lock()

    def join(self, state: VendorReviewState, workspace: Workspace) -> None:
        workspace.scratch[_KEY] = self
        self._tell("open", str(workspace.store.home), state)
        workspace.on_page = lambda page: self._tell("prepare", page)

    def ask(self, *message: Any) -> Any:
        """None if the process has died."""
        assert self._process.stdout
        self._tell(*message)
        with suppress(OSError, ValueError):
            return json.loads(self._process.stdout.readline())
        return None

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:
            pass

    def _tell(self, *message: Any) -> None:
        assert self._process.stdin
        with self._telling, suppress(OSError, ValueError):
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()


@contextmanager
def second_core() -> Iterator[SecondCore | None]:
    """None where there is only one core, or no process can be started."""
    core = None
    with suppress(OSError):
        core = SecondCore() if (os.cpu_count() or 1) > 1 else None
    if core is None:
        yield None
        return
    with closing(core):
        yield core


def analysed(state: VendorReviewState, workspace: Workspace, question: str, *arguments: Any) -> Any:
    """What the method of `Analysis` named `question` returns, from whichever process can give it."""
    answer = workspace.scratch[_KEY].ask(question, *arguments) if _KEY in workspace.scratch else None
    if answer is not None:
        return answer
    from vendor_review.workflow.analysis import Analysis

    analysis = Analysis(workspace.checklist, state["vendor_url"], workspace.source)
    return getattr(workspace.scratch.setdefault("analysis", analysis), question)(*arguments)
