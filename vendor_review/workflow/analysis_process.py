"""What the second process of a review does: it answers its parent, and rehearses while it waits.

Most of the cost of a first analysis is in compiling patterns, which a rehearsal does ahead of need.
"""

import gc
import json
import os
import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import Any

from vendor_review.state.run import Page

_PAGES_REHEARSED = 6  # enough to compile most patterns


def serve() -> None:
    gc.set_threshold(200_000, 5, 5)
    messages: SimpleQueue[list[Any]] = SimpleQueue()
    threading.Thread(target=_listen, args=(messages,), daemon=True).start()
    from vendor_review.store import open_store
    from vendor_review.workflow.analysis import Analysis
    from vendor_review.workflow.examples import try_example
    from vendor_review.workflow.workspace import Workspace

    _, home, state = messages.get()
    workspace = Workspace(open_store(home), state)
    analysis = Analysis(workspace.checklist, state["vendor_url"], workspace.source)
    entries = workspace.checklist.requirements.values()
    rehearsals: deque[Callable[[], object]] = deque(
        partial(try_example, entry, example) for entry in entries for example in entry.examples[:1]
    )
    prepared: list[Page] = []
    while True:
        while rehearsals and messages.empty():
            rehearsals.popleft()()
        question, *arguments = messages.get()
        if question != "prepare":
            rehearsals.clear()
            print(json.dumps(getattr(analysis, question)(*arguments)), flush=True)
            continue
        prepared += arguments
        found = analysis.proposals(arguments)
        if len(prepared) <= _PAGES_REHEARSED:
            names = {proposal["requirement"] for proposal in found}
            by_name = {name: [one for one in found if one["requirement"] == name] for name in names}
            rehearsals.appendleft(partial(analysis.verdicts, arguments, by_name))


def _listen(messages: SimpleQueue[list[Any]]) -> None:
    try:
        # Not sys.stdin, whose lock a failing process would wait for as it ends.
        for line in os.fdopen(0, "rb"):
            messages.put(json.loads(line))
    finally:
        os._exit(0)  # the parent has ended
