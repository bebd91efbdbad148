import pytest

import vendor_review
from tests.models import KEY, giving_up, serving_model
from vendor_review import InputError
from vendor_review.cli import main


@pytest.fixture
def model(monkeypatch):
    with serving_model(giving_up) as opened:
        monkeypatch.setenv("OPENAI_BASE_URL", opened.url)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        yield opened


def after(run, node):
    return next(checkpoint for checkpoint in run.checkpoints if checkpoint.node == node)


def test_a_fork_with_a_larger_budget_finds_more_and_leaves_its_parent(site):
    parent = vendor_review.review(site.url, max_pages=1)
    before = parent.checkpoints
    assert (parent.state["status"], parent.findings["soc2"].unknown_reason) == ("max_steps_reached", "out_of_budget")
    fork = parent.fork(max_pages=10).resume()
    assert (fork.state["status"], fork.findings["soc2"].value) == ("complete", "type2")
    assert site.requests.count("/") == 1
    assert parent.checkpoints == before
    assert main(["verify", fork.run_id]) == main(["verify", parent.run_id]) == 0


def test_a_fork_with_a_smaller_budget_keeps_to_it(site):
    parent = vendor_review.review(site.url)
    fork = parent.fork(after(parent, "discover"), max_pages=1).resume()
    assert (fork.state["status"], fork.state["pages_fetched"]) == ("max_steps_reached", 1)


def test_a_fork_from_any_checkpoint_ends_as_its_parent_did_from_the_same_pages(site):
    parent = vendor_review.review(site.url)
    site.requests.clear()
    for checkpoint in parent.checkpoints[:-1]:
        fork = parent.fork(checkpoint)
        assert [(each.node, each.next_node) for each in fork.checkpoints] == [("(forked)", checkpoint.next_node)]
        assert fork.resume().state["requirements"] == parent.state["requirements"]
    assert set(site.requests) <= {"/robots.txt", "/sitemap.xml"}


def test_a_fork_takes_on_a_model_and_its_fork_drops_it_again(site, model):
    parent = vendor_review.review(site.url)
    fork = parent.fork(model="scripted", instructions="Be brief.").resume()
    assert fork.state["status"] == "complete"
    assert "Be brief." in model.requests[0].text
    assert "mfa" in {name for request in model.requests for name in request.questions}
    assert (bool(fork.conversation), parent.conversation) == (True, [])

    asked = len(model.requests)
    local = fork.fork(after(fork, "act"), model=None).resume()
    assert (local.state["status"], local.findings["soc2"].value, len(model.requests)) == ("complete", "type2", asked)
    with pytest.raises(InputError, match="tool calls are pending"):
        fork.fork(after(fork, "think"), model=None)
    assert main(["verify", fork.run_id]) == main(["verify", local.run_id]) == 0


def test_a_fork_does_not_publish_where_its_parent_did(site, tmp_path):
    parent = vendor_review.review(site.url, out=tmp_path / "out")
    published = sorted((tmp_path / "out").iterdir())
    parent.fork().resume()
    assert sorted((tmp_path / "out").iterdir()) == published


def test_a_fork_that_cannot_be_made_is_refused_and_leaves_nothing(site, finished):
    run = vendor_review.review(site.url)
    for checkpoint, options, message in [
        (run.checkpoints[-1], {}, "nothing is open"),
        (finished.checkpoints[1], {}, "one of the checkpoints"),
        (0, {}, "one of the checkpoints"),
        (None, {"checklist": "other.toml"}, "cannot change 'checklist'"),
        (None, {"max_pages": -1}, "whole number"),
        (None, {"out": 5}, "must be a path"),
        (None, {"max_pages": 2}, "has read 3 already"),
    ]:
        with pytest.raises(InputError, match=message):
            run.fork(checkpoint, **options)
    assert run.store.run_ids() == [run.run_id]


def test_a_fork_of_a_failed_run_asks_the_site_again(site):
    pages, site.pages = site.pages, {**site.pages, "/robots.txt": (503, {"Retry-After": "0"}, "Back soon")}
    parent = vendor_review.review(site.url)
    site.pages = pages
    assert parent.fork().resume().findings["soc2"].value == "type2"
    assert parent.state["status"] == "failed"
