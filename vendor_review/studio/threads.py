"""Telling the server about the stored runs. It shows only the threads that were created through it."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from langgraph_sdk import get_client
from starlette.applications import Starlette

from vendor_review.store import Store
from vendor_review.store.records import RunRecord, newest_first
from vendor_review.studio import GRAPH_ID

_POLL_SECONDS = 1


def listing_app(store: Store) -> Starlette:
    """An app without routes, which the server runs for its lifespan."""

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        task = asyncio.create_task(_keep_listing(store))
        try:
            yield
        finally:
            task.cancel()

    return Starlette(lifespan=lifespan)


async def _keep_listing(store: Store) -> None:
    listed: set[str] = set()
    while True:
        try:
            for record in await asyncio.to_thread(_unlisted, store, listed):
                await _list(record)
                listed.add(record["run_id"])
        except Exception as error:  # a database that is down now may be up in a moment
            logging.getLogger(__name__).warning("The stored runs cannot be listed just now: %s", error)
        await asyncio.sleep(_POLL_SECONDS)


def _unlisted(store: Store, listed: set[str]) -> list[RunRecord]:
    """Oldest first, since Studio shows the thread that was created last at the top."""
    return newest_first(map(store.record, set(store.run_ids()) - listed))[::-1]


async def _list(record: RunRecord) -> None:
    # Without an address or a key, the client calls the server inside this process.
    await get_client(api_key=None).threads.create(
        thread_id=record["run_id"],
        graph_id=GRAPH_ID,
        metadata={"vendor_url": record["vendor_url"], "started_at": record["started_at"]},
        if_exists="do_nothing",
    )
