import pytest

from tests.reports.builder import Review
from vendor_review.reports.diff import diff_between
from vendor_review.reports.terminal import Screen, show_diff

FILLER = "We make boats.\n" * 20


def notice(hours, path="/dpa", wording="We report a breach within {} hours.", **pages):
    review = Review({path: FILLER + wording.format(hours), **{f"/{name}": body for name, body in pages.items()}})
    return review.verified("breach_notification", f"{hours} hours", value=hours)


def listing(*names, partial=False):
    return Review({"/suppliers": "\n".join(names)}).subprocessors(*names, partial=partial)


def compare(old, new):
    return diff_between(old.report(), new.report())


def sorted_into(old, new):
    diff = compare(old, new).as_json()
    return [kind for kind in ("changes", "reworded", "not_compared") for _ in diff[kind]]


def test_a_changed_value_comes_with_both_quotes():
    diff, screen = compare(notice(48), notice(96)), Screen()
    [change] = diff.as_json()["changes"]
    assert (change["requirement"], change["before"]["value"], change["after"]["value"]) == (
        "breach_notification",
        48,
        96,
    )
    assert change["before"]["evidence"][0]["quote"] == "We report a breach within 48 hours."
    assert diff.summary.endswith("1 finding changed: Breach notification (yes, 48 hours -> yes, 96 hours).")
    show_diff(diff, screen)
    assert 'Before: "We report a breach within 48 hours."' in str(screen)
    assert 'After: "We report a breach within 96 hours."' in str(screen)


def test_an_edit_elsewhere_on_the_page_is_nothing():
    assert sorted_into(notice(48), notice(48, wording="New menu\nWe report a breach within {} hours.")) == []


def test_a_rewording_is_listed_apart():
    assert sorted_into(notice(48), notice(48, wording="You hear of a breach in {} hours.")) == ["reworded"]


def test_a_promise_that_is_taken_off_a_page_is_a_change_and_so_is_a_new_one():
    silent = Review({"/dpa": FILLER})
    assert sorted_into(notice(48), silent) == sorted_into(silent, notice(48)) == ["changes"]
    assert sorted_into(Review({"/": FILLER}), notice(48)) == ["changes"]


@pytest.mark.parametrize("kind", ["server_error", "login", "not_found", None])
def test_a_page_that_was_not_read_this_time_is_not_a_change(kind):
    new = Review({"/": FILLER})
    if kind:
        new.unread("/dpa", "breach_notification", kind=kind)
    assert sorted_into(notice(48), new) == ["not_compared"]
    assert "/dpa" in compare(notice(48), new).not_compared[0].summary


def test_a_page_that_could_not_be_read_last_time_is_not_a_change():
    assert sorted_into(Review({"/": FILLER}).unread("/dpa"), notice(48)) == ["not_compared"]


@pytest.mark.parametrize(
    "old_faq", [FILLER + "We report a breach within 72 hours.", "Hi.\nWe report a breach within 72 hours.", None]
)
def test_falling_back_to_a_lesser_page_is_not_a_change(old_faq):
    old = notice(48, faq=old_faq) if old_faq else notice(48)
    assert sorted_into(old, notice(72, "/faq").unread("/dpa")) == ["not_compared"]


def test_a_page_that_moved_and_changed_is_a_change():
    assert sorted_into(notice(48), notice(72, "/legal/dpa").unread("/dpa", kind="not_found")) == ["changes"]


def test_the_same_words_read_differently_are_not_the_vendors_change():
    assert sorted_into(Review({"/dpa": FILLER + "We report a breach within 48 hours."}), notice(48)) == ["not_compared"]


def test_a_new_heading_over_an_unchanged_quote_is_a_change():
    old = Review({"/security": "Planned\nSingle sign-on"}).verified("sso", "Single sign-on", answer="no")
    assert sorted_into(old, Review({"/security": "Included\nSingle sign-on"}).verified("sso", "Single")) == ["changes"]


def test_a_failed_review_changes_nothing():
    new = Review()
    new.state["status"] = "failed"
    new.state["requirements"]["breach_notification"].update(status="researching", unknown_reason=None)
    assert sorted_into(notice(48), new) == ["not_compared"]


def test_the_same_figure_in_another_currency_is_a_change():
    old = Review({"/": "It costs $9."}).verified("pricing", "$9", value=9, details={"currency": "USD"})
    new = Review({"/": "It costs €9."}).verified("pricing", "€9", value=9, details={"currency": "EUR"})
    assert compare(old, new).changes[0].summary == "9 USD -> 9 EUR"


def test_subprocessors_come_and_go_but_order_and_legal_form_do_not_count():
    diff = compare(listing("Postwing", "Cloudberry", "Oldco"), listing("Cloudberry GmbH", "Newco", "Postwing"))
    assert diff.as_json()["subprocessors"] == {"added": ["Newco"], "removed": ["Oldco"]}
    assert [item["quote"] for item in diff.changes[0].after.evidence] == ["Newco"]
    assert compare(listing("Postwing", "Cloudberry"), listing("Cloudberry GmbH", "Postwing")).changes == []


def test_a_name_that_slid_off_a_partial_list_is_not_removed():
    diff = compare(listing("Postwing", "Zebrasoft", partial=True), listing("Newco", "Postwing", partial=True))
    assert (diff.added, diff.removed) == (["Newco"], [])
    assert "Zebrasoft" in diff.not_compared[0].summary
    cut_short = listing("Postwing").unread("/suppliers", kind="partial_list")
    assert sorted_into(listing("Postwing", "Zebrasoft"), cut_short) == ["not_compared"]
    assert sorted_into(cut_short, listing("Postwing", "Zebrasoft")) == ["not_compared"]


def test_a_requirement_on_only_one_checklist_is_listed_apart():
    old = notice(48)
    del old.state["requirements"]["sso"]
    assert sorted_into(old, notice(48)) == ["not_compared"]


def test_what_a_supplied_document_answers_is_marked_and_follows_the_vendors_own_changes():
    new = notice(96).page("supplied:///answers.txt", "We hold a SOC 2 report.").verified("soc2", "SOC 2")
    assert [(change.requirement, "supplied" in change.summary) for change in compare(notice(48), new).changes] == [
        ("breach_notification", False),
        ("soc2", True),
    ]
