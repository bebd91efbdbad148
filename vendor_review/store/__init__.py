"""What outlives a process: documents by hash, run records, logs and checkpoints."""

import os

from vendor_review.settings import home_folder
from vendor_review.store.base import Store
from vendor_review.store.local import LocalStore

__all__ = ["Store", "open_store"]


def open_store(home: str | os.PathLike[str] | None = None) -> Store:
    return LocalStore(home_folder(home))
