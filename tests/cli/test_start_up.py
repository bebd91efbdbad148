"""What a review loads, and when. How long it takes is for the benchmarks."""

import importlib
import subprocess
import sys

import pytest

from vendor_review.cli.tuning import LazyPackages

WATCHED = """
import atexit, sys
from vendor_review.cli import program
from vendor_review.workflow import runner

def loaded(moment):
    print("@", moment, *sys.modules, file=sys.stderr)

read_ahead = runner.read_ahead
runner.read_ahead = lambda *arguments: (loaded("first-request"), read_ahead(*arguments))
atexit.register(loaded, "exit")
program()
"""


def test_the_first_request_does_not_wait_for_langgraph_and_unused_models_are_never_loaded(ferncast):
    done = subprocess.run([sys.executable, "-c", WATCHED, ferncast.url], capture_output=True, text=True, check=True)
    loaded = {words[1]: words[2:] for words in map(str.split, done.stderr.splitlines()) if words[:1] == ["@"]}
    assert [name for name in loaded["first-request"] if name.startswith(("langgraph", "langchain"))] == []
    assert "langgraph.graph" in loaded["exit"]
    assert len([name for name in loaded["exit"] if name.startswith("langsmith.types.")]) < 10
    assert "langgraph_sdk.client" not in loaded["exit"]


def test_a_lazy_package_runs_when_a_name_is_wanted_and_not_for_a_submodule(tmp_path, monkeypatch):
    (tmp_path / "bulky").mkdir()
    (tmp_path / "bulky" / "__init__.py").write_text("from .heavy import WEIGHT")
    (tmp_path / "bulky" / "heavy.py").write_text("WEIGHT = 9")
    (tmp_path / "bulky" / "light.py").write_text("WEIGHT = 1")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", [LazyPackages(("bulky",)), *sys.meta_path])
    assert importlib.import_module("bulky.light").WEIGHT == 1
    assert "bulky.heavy" not in sys.modules
    assert sys.modules["bulky"].WEIGHT == 9
    with pytest.raises(AttributeError):
        _ = sys.modules["bulky"].MISSING
