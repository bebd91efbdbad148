import json
import signal
import socket
import sys
from pathlib import Path

import pytest
from langgraph_sdk import get_sync_client

import vendor_review
from tests.sites import page, serving
from tests.studio.server import listed, started
from vendor_review import studio
from vendor_review.cli import main

pytest.importorskip("langgraph_api")


def test_it_opens_the_stored_runs_from_any_folder_and_stops_at_ctrl_c(tmp_path):
    folder = tmp_path / "elsewhere"
    folder.mkdir()
    with serving({"/": page("Acme", "We hold a SOC 2 Type II report.")}) as site:
        run = vendor_review.review(site.url, home=tmp_path / "runs")
    with started(["vendor_review", "studio", "--json"], folder, home="../runs") as (process, url):
        with get_sync_client(url=url, api_key=None, timeout=240) as client:
            assert client.threads.get_state(listed(client, run.run_id))["values"] == run.state
        process.send_signal(signal.SIGINT)
        assert process.wait(240) == 0
    assert json.loads(folder.with_suffix(".out").read_text())["server_url"] == url
    assert "Traceback" not in folder.with_suffix(".log").read_text()
    assert not list(folder.iterdir())


def test_a_port_that_cannot_be_had_is_bad_input(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["studio", "--port", str(taken.getsockname()[1])]) == 2
    assert "cannot listen on port" in capsys.readouterr().err
    assert main(["studio", "--port", "70000"]) == 2


def test_without_the_extra_it_says_what_to_install(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "langgraph_api", None)
    assert main(["studio"]) == 2
    assert 'pip install ".[studio]"' in capsys.readouterr().err


def test_the_command_serves_what_the_checkout_serves():
    packaged = Path(studio.__file__).with_name("langgraph.json").read_text()
    for name in ("vendor_review.studio.served:", "vendor_review.studio.served."):
        packaged = packaged.replace(name, "./graphs/review.py:")
    assert json.loads(packaged) == json.loads((Path(__file__).parents[2] / "langgraph.json").read_text())
