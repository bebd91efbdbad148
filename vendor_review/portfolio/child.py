"""A process that reviews: it reads run ids on standard input, and answers each with a line of JSON.

Standard input closes when its parent ends, however that happens, and then it ends at once. Its runs lose nothing
but the step in hand.
"""

import gc
import json
import os
import sys
import threading
from contextlib import suppress
from functools import cache
from typing import IO

from vendor_review.api.run import Run
from vendor_review.errors import VendorReviewError
from vendor_review.store import Store, open_store

_starting = threading.Lock()
_answering = threading.Lock()


def main() -> None:
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever a library prints must not pass for an answer
    for line in sys.stdin:
        threading.Thread(target=_review, args=(line.strip(), answers), daemon=True).start()
    os._exit(0)


@cache
def _store() -> Store:
    from vendor_review.api.many import load_engine

    load_engine()
    gc.freeze()  # what is loaded stays, so the collector need only look at what reviews leave behind
    return open_store()


def _review(run_id: str, answers: IO[str]) -> None:
    answer = {"run_id": run_id}
    try:
        with _starting:
            store = _store()
        Run(store, run_id).resume()
    except VendorReviewError as error:
        answer |= {"error": type(error).__name__, "reason": str(error)}
    except BaseException as error:  # unanswered, the run would be waited for for ever
        answer |= {"error": VendorReviewError.__name__, "reason": f"unexpected {type(error).__name__}: {error}"}
    with _answering, suppress(OSError):
        print(json.dumps(answer), file=answers, flush=True)
