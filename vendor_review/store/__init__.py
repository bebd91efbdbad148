"""What outlives a process: documents by hash, run records, logs and checkpoints."""

import os

from vendor_review.settings import home_folder
from vendor_review.store.base import Store
from vendor_review.store.local import LocalStore
from vendor_review.store.postgres_extra import postgres_extra

__all__ = ["Store", "open_store"]


def open_store(home: str | os.PathLike[str] | None = None) -> Store:
    """With a database, the home folder keeps only preferences and published reports."""
    url = os.environ.get("VENDOR_REVIEW_DATABASE_URL")
    if not url:
        return LocalStore(home_folder(home))
    with postgres_extra():
        from vendor_review.store.postgres import PostgresStore
    return PostgresStore(home_folder(home), url)
