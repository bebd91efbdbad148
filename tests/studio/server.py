"""LangGraph's real development server, on loopback and with everything that calls home turned off."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import httpx

QUIET = {"LANGGRAPH_CLI_NO_ANALYTICS": "1", "LANGGRAPH_NO_VERSION_CHECK": "true", "LANGSMITH_TRACING": "false"}
GRAPH = "vendor_review"
_PATIENCE_SECONDS = 240


def eventually(attempt):
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (result := attempt()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.2)
    return result


@contextmanager
def started(arguments, folder, home):
    """Runs `python -m ARGUMENTS --port N` in the folder, and gives the process and the server's address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url, log = f"http://127.0.0.1:{port}", folder.with_suffix(".log")

    def answers():
        assert process.poll() is None, log.read_text()
        with suppress(httpx.TransportError):
            return httpx.get(f"{url}/ok").is_success

    with log.open("wb") as errors, folder.with_suffix(".out").open("wb") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", *arguments, "--no-browser", "--port", str(port)],
            cwd=folder,
            env={**os.environ, **QUIET, "VENDOR_REVIEW_HOME": str(home)},
            stdout=output,
            stderr=errors,
            start_new_session=True,
        )
    try:
        eventually(answers)
        yield process, url
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def listed(client, run_id):
    """The run's id, once the server shows it as a thread."""
    eventually(lambda: client.threads.search(ids=[run_id], metadata={"graph_id": GRAPH}))
    return run_id
