"""Quillwombat, a vendor that does not exist, served over real HTTP on loopback."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from urllib.parse import urlsplit

from vendor_review.api.run import Run

__all__ = ["serve"]

_HOST = "127.0.0.1"
_LOG = "demo"


@contextmanager
def serve(port: int = 0) -> Iterator[str]:
    """Serve the demo vendor's site while the block runs, and give its URL."""
    from vendor_review.demo.server import DemoServer

    with DemoServer((_HOST, port)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://{_HOST}:{server.server_port}/"
        finally:
            server.shutdown()


def mark(run: Run) -> None:
    run.store.append(run.run_id, _LOG, {})


@contextmanager
def serve_again(run: Run) -> Iterator[None]:
    """The site of a `demo` run ends with its process, so whoever returns to the run has to serve it."""
    with ExitStack() as stack:
        if run.store.entries(run.run_id, _LOG):
            with suppress(OSError):  # it is still being served, or the run will say that it is not
                stack.enter_context(serve(urlsplit(run.state["vendor_url"]).port or 0))
        yield
