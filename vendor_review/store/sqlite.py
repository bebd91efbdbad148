"""One run's checkpoints in one SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from langgraph.checkpoint.sqlite import SqliteSaver

from vendor_review.errors import StoreError
from vendor_review.store.files import explained, write_atomically
from vendor_review.store.serializer import CheckedSerializer

_BUSY_SECONDS = 30


@contextmanager
def sqlite_saver(path: Path, *, writing: bool) -> Iterator[SqliteSaver]:
    with explained("open", path):
        stored = path.exists()
    if writing and not stored:
        write_atomically(path, _empty_database())
    try:
        with closing(_connect(path if stored or writing else None)) as connection:
            saver = SqliteSaver(connection, serde=CheckedSerializer())
            # Its set-up would switch to a write-ahead log, which cannot be read in a read-only folder.
            saver.is_setup = stored or writing
            yield saver
    except (sqlite3.Error, StoreError, ValueError) as error:
        verb = "write to" if writing else "read"
        raise StoreError(f"cannot {verb} the checkpoint database {path}: {error}") from error


def _connect(path: Path | None) -> sqlite3.Connection:
    return sqlite3.connect(path or ":memory:", timeout=_BUSY_SECONDS)


def _empty_database() -> bytes:
    """LangGraph's tables, made in memory so that the file never exists without them."""
    with closing(_connect(None)) as connection:
        SqliteSaver(connection).setup()
        return connection.serialize()
