"""Work on threads that never keep the process alive, so that Ctrl-C ends it at once."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Generic, TypeVar

T = TypeVar("T")


def spawn(work: Callable[[], T]) -> Future[T]:
    future: Future[T] = Future()
    threading.Thread(target=_settle, args=(future, work), name="vendor-review-fetch", daemon=True).start()
    return future


def _settle(future: Future[T], work: Callable[[], T]) -> None:
    try:
        future.set_result(work())
    except BaseException as error:  # raised again in whoever waits for it
        future.set_exception(error)


class Once(Generic[T]):
    """Does the work for each key once, however many threads ask for it."""

    def __init__(self) -> None:
        self._results: dict[Hashable, Future[T]] = {}

    def get(self, key: Hashable, work: Callable[[], T]) -> T:
        mine: Future[T] = Future()
        result = self._results.setdefault(key, mine)
        if result is mine:
            _settle(mine, work)
        return result.result()
