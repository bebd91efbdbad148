"""The certificates to trust. Loading them takes a tenth of a second, outside the interpreter's lock."""

import os
import ssl
from concurrent.futures import Future
from functools import lru_cache
from pathlib import Path

from vendor_review.web.tasks import spawn


def trusted_certificates() -> Future[ssl.SSLContext]:
    """Starts loading them, once for all the reviews of a process. The result raises OSError for a bad file."""
    file = os.environ.get("SSL_CERT_FILE") or None
    try:
        version = Path(file).stat().st_mtime_ns if file else None
    except OSError:
        version = None
    return _loading(file, None if file else os.environ.get("SSL_CERT_DIR") or None, version)


@lru_cache(maxsize=1)
def _loading(file: str | None, folder: str | None, _version: int | None) -> Future[ssl.SSLContext]:
    if not file and not folder:
        import certifi

        file = certifi.where()
    return spawn(lambda: ssl.create_default_context(cafile=file, capath=folder))
