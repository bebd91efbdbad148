"""What to say when a database is named but its libraries are not installed."""

from collections.abc import Iterator
from contextlib import contextmanager

from vendor_review.errors import InputError


@contextmanager
def postgres_extra() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise InputError(
            f"VENDOR_REVIEW_DATABASE_URL is set, but {error.name or 'psycopg'} is not installed; "
            'in vendor-review\'s folder, run: pip install ".[postgres]"'
        ) from None
