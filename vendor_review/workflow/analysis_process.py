"""What the second process of a review does: it answers its parent, and rehearses while it waits.

Rehearsing the checklist's examples compiles the commonest patterns; rehearsing pages leaves their passages judged.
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
    entries = workspace.checklist.requirements
    examples = [partial(try_example, entry, example) for entry in entries.values() for example in entry.examples[:1]]
    rehearsals: deque[Callable[[], object]] = deque(examples)
    prepared: list[Page] = []
    while True:
        while rehearsals and messages.empty():
            rehearsals.popleft()()
        question, *arguments = messages.get()
        if question == "prepare":
            prepared += arguments
            found = analysis.proposals(prepared)
            by_name = ({name: [one for one in found if one["requirement"] == name]} for name in entries)
            rehearsals = deque(partial(analysis.verdicts, prepared, proposals) for proposals in by_name)
        else:
            print(json.dumps(getattr(analysis, question)(*arguments)), flush=True)


def _listen(messages: SimpleQueue[list[Any]]) -> None:
    try:
        # Not sys.stdin, whose lock a failing process would wait for as it ends.
        for line in os.fdopen(0, "rb"):
            messages.put(json.loads(line))
    finally:
        os._exit(0)  # the parent has ended
