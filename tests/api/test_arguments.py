from pathlib import Path

import pytest

import vendor_review
from vendor_review import InputError


@pytest.mark.parametrize("function", [vendor_review.review, vendor_review.stream])
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"url": None}, "url is None"),
        ({"url": ["acme.example"]}, "must be text"),
        ({"home": 3}, "home is 3"),
        ({"stop_before": "confrim"}, "did you mean 'confirm'"),
        ({"stop_before": ["verify"]}, "the name of a node"),
        ({"on_progress": True}, "must be a function"),
        ({"tools": len}, "a list of tools"),
        ({"documents": "one.pdf"}, "one.pdf"),
        ({"documents": 7}, "a list of paths"),
        ({"documents": [None]}, "a document is None"),
        ({"checklist": {"only": ["soc2"]}}, "must be a path"),
        ({"allow_private": "no"}, "True or False"),
        ({"model": 4}, "model is 4"),
        ({"out": True}, "out is True"),
        *(({name: "a\0b"}, "no path can") for name in ("home", "out", "checklist", "policy", "documents")),
        ({"documents": [Path("a\0b")]}, "no path can"),
        ({"home": "a\ud800b"}, "no path can"),
        ({"max_pages": 0}, "whole number"),
        ({"max_pages": True}, "whole number"),
        ({"max_steps": 2.5}, "whole number"),
        ({"max_page": 3}, "did you mean 'max_pages'"),
    ],
)
def test_a_bad_argument_is_refused_at_the_call_and_records_nothing(site, function, arguments, message):
    with pytest.raises(InputError, match=message):
        function(**{"url": site.url, **arguments})
    assert (vendor_review.list_runs(), site.requests) == ([], [])


@pytest.mark.parametrize("given", [str, lambda path: path, lambda path: iter([path])])
def test_one_document_needs_no_list(site, tmp_path, given):
    document = tmp_path / "one.txt"
    document.write_text("We do not sell personal data.")
    run = vendor_review.review(site.url, documents=given(document), stop_before="start")
    assert [page["source"] for page in run.state["pages"]] == ["supplied"]


@pytest.mark.parametrize("run_id", [None, 12, "", "zzz", "../runs"])
def test_a_run_that_is_not_there_is_bad_input(finished, run_id):
    with pytest.raises(InputError, match=r"run_id is|no run in"):
        vendor_review.open_run(run_id, home=finished.store.home)


def test_a_runs_stream_refuses_a_bad_node_before_it_is_iterated(finished):
    with pytest.raises(InputError, match="not a node"):
        finished.stream(stop_before="nowhere")


def test_a_run_refuses_what_cannot_be_a_path_a_format_or_an_index(finished):
    for call in (
        lambda: finished.export("csv", "a\0b"),
        lambda: finished.export("csv", None),
        lambda: finished.export(3, "a.csv"),
        lambda: finished.export("csv", "a.csv", policy="a\0b"),
        lambda: finished.fork(out="a\0b"),
        lambda: next(each for each in finished.findings.values() if each.evidence).trace(99),
    ):
        with pytest.raises(InputError):
            call()
