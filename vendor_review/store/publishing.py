"""Publishing is an effect on the outside world, so only reading it back settles that it happened."""

from pathlib import Path

from vendor_review.errors import StoreError
from vendor_review.state.hashing import content_hash
from vendor_review.state.run import Publication
from vendor_review.store.files import explained, write_atomically


def publish(path: Path, report_format: str, body: bytes) -> Publication:
    write_atomically(path, body, sole_writer=True)
    with explained("read back", path):
        found = content_hash(path.read_bytes())
    if found != content_hash(body):
        raise StoreError(f"{path} does not read back as it was written")
    return Publication(format=report_format, path=str(path), content_hash=content_hash(body), read_back_hash=found)


def disagreement(publication: Publication) -> str | None:
    """How the world differs from the record now, if it does."""
    try:
        same = content_hash(Path(publication["path"]).read_bytes()) == publication["content_hash"]
    except FileNotFoundError:
        return "it is gone"
    except OSError as error:
        return f"it cannot be read ({error.strerror})"
    return None if same else "it has been edited"
