"""Getting a batch's runs done, on this machine or by workers. Either way yields each item as it ends."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import TYPE_CHECKING

from vendor_review.errors import DatabaseDownError, VendorReviewError
from vendor_review.portfolio.batch import Item
from vendor_review.portfolio.patience import Patience
from vendor_review.portfolio.supervisor import Attempts, Supervisor
from vendor_review.store import Store

if TYPE_CHECKING:
    from vendor_review.portfolio.jobs import Queue

Endings = Generator[tuple[Item, str | None], None, None]  # with what went wrong, if the run itself cannot say

_POLL_SECONDS = 0.5


def review_here(store: Store, items: list[Item], jobs: int, patience: Patience, say: Callable[[str], None]) -> Endings:
    supervisor = Supervisor(store, jobs, Attempts(), patience, say)

    def finish(item: Item) -> tuple[Item, str | None]:
        try:
            patience.through(lambda: item.record(store))
            supervisor.finish(item.run_id)
        except DatabaseDownError:
            raise
        except VendorReviewError as error:
            return item, str(error)
        return item, None

    threads = ThreadPoolExecutor(jobs)
    try:
        endings = as_completed([threads.submit(finish, item) for item in items if item.needs_work])
        yield from ((item, None) for item in items if not item.needs_work)
        yield from (ending.result() for ending in endings)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        supervisor.close()


def enqueue(queue: Queue, items: list[Item], patience: Patience) -> int:
    """A run that failed in this batch has had its turn."""
    waiting = [item for item in items if item.needs_work and not (item.continued and item.status == "failed")]

    def record_and_add() -> None:
        for item in waiting:
            item.record(queue.store)
        queue.add(item.run_id for item in waiting)

    patience.through(record_and_add)
    return len(waiting)


def await_workers(queue: Queue, items: list[Item], patience: Patience) -> Endings:
    while items:
        still_open = patience.through(queue.open_runs)
        yield from ((item, None) for item in items if item.run_id not in still_open)
        items = [item for item in items if item.run_id in still_open]
        time.sleep(_POLL_SECONDS if items else 0)
