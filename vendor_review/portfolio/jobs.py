"""Runs as jobs on Procrastinate, in the store's own database.

A job holds nothing but a run's id. Doing one twice is harmless: a run has one holder, and a finished run is left alone.
"""

from collections.abc import Iterable

from vendor_review.errors import DatabaseDownError
from vendor_review.store.postgres import PostgresStore
from vendor_review.store.postgres_extra import postgres_extra
from vendor_review.store.postgres_session import has_table, set_up_once

with postgres_extra():
    from procrastinate import App, SyncPsycopgConnector
    from procrastinate.exceptions import ConnectorException
    from procrastinate.schema import SchemaManager
    from procrastinate.types import JSONDict

QUEUE = "vendor_review"
TASK = "vendor_review.review"

_OPEN_JOBS = """
    SELECT args->>'run_id' AS run_id FROM procrastinate_jobs WHERE queue_name = %s AND status IN ('todo', 'doing')
"""


class Queue:
    def __init__(self, store: PostgresStore) -> None:
        self.store = store
        with store.session.turn() as connection:
            set_up_once(
                connection,
                lambda: has_table(connection, "procrastinate_jobs"),
                lambda: connection.execute(SchemaManager.get_schema()),
            )

    def open_runs(self) -> set[str]:
        """Those that wait for a worker, or have one."""
        with self.store.session.turn() as connection:
            return {row["run_id"] for row in connection.execute(_OPEN_JOBS, [QUEUE])}

    def add(self, run_ids: Iterable[str]) -> None:
        already = self.open_runs()
        jobs: list[JSONDict] = [{"run_id": run_id} for run_id in run_ids if run_id not in already]
        if not jobs:
            return
        app = App(connector=SyncPsycopgConnector(conninfo=self.store.session.conninfo, min_size=1))
        try:
            with app.open():
                app.configure_task(TASK, queue=QUEUE).batch_defer(*jobs)
        except ConnectorException as error:
            raise DatabaseDownError(f"cannot add jobs to the queue in {self.store.location}") from error
