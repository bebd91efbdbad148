import pytest

import vendor_review
from tests.vendor import findings
from vendor_review.workflow import analysis, second_core


@pytest.fixture
def on_one_core(ferncast, tmp_path, monkeypatch):
    monkeypatch.setattr(second_core.os, "cpu_count", lambda: 2)
    return findings(vendor_review.review(ferncast.url, home=tmp_path / "other").state)


def reviewed(cli, site):
    return findings(vendor_review.open_run(cli(site.url, "--json").json["run_id"]).state)


def test_the_second_process_does_the_analysis_and_changes_no_result(cli, ferncast, on_one_core, monkeypatch):
    monkeypatch.setattr(analysis, "Analysis", None)  # so that this process cannot have done it
    assert reviewed(cli, ferncast) == on_one_core


@pytest.mark.parametrize("program", ["raise SystemExit", "input(); print('{\"cut sh')"])
def test_the_review_goes_on_if_the_second_process_dies(cli, ferncast, on_one_core, monkeypatch, program):
    monkeypatch.setattr(second_core, "_START", program)
    assert reviewed(cli, ferncast) == on_one_core
