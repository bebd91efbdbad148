"""`worker`, and what it shares with `batch`."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import TYPE_CHECKING

from vendor_review.cli.output import DONE, say
from vendor_review.errors import InputError
from vendor_review.portfolio.pool import JOBS_PER_CORE, cores
from vendor_review.store import Store, open_store
from vendor_review.store.local import LocalStore

if TYPE_CHECKING:
    from vendor_review.portfolio.jobs import Queue


def add_arguments(parser: ArgumentParser) -> None:
    add_jobs(parser)
    parser.add_argument("--until-empty", action="store_true", help="stop when no job is left, instead of waiting")


def add_jobs(parser: ArgumentParser) -> None:
    summary = f"vendors to review at a time (default {JOBS_PER_CORE} a core)"
    parser.add_argument("--jobs", metavar="N", type=count, default=JOBS_PER_CORE * cores(), help=summary)


def count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 10_000:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 to 10000")
    return int(text)


def queue_of(store: Store) -> Queue:
    if isinstance(store, LocalStore):
        raise InputError("the queue is kept in PostgreSQL; set VENDOR_REVIEW_DATABASE_URL to a database")
    from vendor_review.portfolio.jobs import Queue
    from vendor_review.store.postgres import PostgresStore

    assert isinstance(store, PostgresStore)
    return Queue(store)


def run(arguments: Namespace) -> int:
    queue = queue_of(open_store())
    from vendor_review.portfolio.worker import Worker

    say(f"working on the queue in {queue.store.location}, {arguments.jobs} at a time")
    Worker(queue, arguments.jobs, say).run(until_empty=arguments.until_empty)
    return DONE
