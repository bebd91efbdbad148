"""A vendor's text stays text."""

import csv
import io
import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.reports.builder import Review
from tests.reports.test_formats import draft, workbook
from vendor_review.reports import render
from vendor_review.reports.escaping import file_name, markdown, single_line, web_address
from vendor_review.reports.terminal import Screen, show_report

MARKDOWN = MarkdownIt("commonmark", {"html": True}).enable(["table", "strikethrough"])
MARKUP = '"></title><script>go()</script><img src=x onerror=go()> [a](javascript:go()) ![b](//x.example) | `c` **d**'
FORMULAS = ['=HYPERLINK("http://x.example")', "+1+1", "-1+1", "@SUM(A1)", "\t=1", " =1", "{=1+1}", "a;=1", "<r><x</r>"]


def hostile(text):
    """A review with the text in every place that a vendor, a model or a user can fill."""
    review = Review({"/a": f"{text} plain words\nOther words", "supplied:///..%2F%3Cb%3E": "Supplied words"}, name=text)
    review.state["pages"][0].update(title=text, url="javascript:go()")
    review.state["notes"].append(text)
    review.state["settings"]["model"] = text
    about = {"finding": text, "qualifiers": [text], "checks": [text], "found_by": f"model:{text}", "title": text}
    review.verified("legal_entity", "plain words", value=text, **about).verified("dpa", "Supplied words")
    review.state["evidence"][0]["heading"] = text
    row = {"name": text, "purpose": text, "country": text, "currency": text, "unit": text, "price": 1}
    review.verified("subprocessors", "Other", value=[text], details={"subprocessors": [row]})
    review.verified("pricing", "Other", details={"plans": [row]})
    review.contradicted("sso", "plain words", "Other words", explanation=text)
    review.unknown("mfa", rejected=[{"url": "javascript:go()", "excerpt": text, "found_by": "local", "reason": text}])
    review.unread(f"https://acme.example/{text}", "mfa", reason=text).unread("data:text/html,x", "mfa")
    return review.overridden("backups", "yes", reviewer=text, reason=text).signed(text, text).report("high")


def html_of(report, kind):
    text = render(report, kind).decode()
    return BeautifulSoup(MARKDOWN.render(text) if kind == "md" else text, "html.parser")


@pytest.mark.parametrize("kind", ["html", "md"])
def test_markup_adds_no_element_and_no_link(kind):
    page, harmless = html_of(hostile(MARKUP), kind), html_of(hostile("words"), kind)
    assert [(tag.name, *tag.attrs) for tag in page.find_all()] == [(t.name, *t.attrs) for t in harmless.find_all()]
    assert all(link["href"].startswith(("https://acme.example/", "#")) for link in page.find_all("a"))
    assert page.h1.text.endswith(MARKUP)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"\\`*_[]()<>|~#+=-!&;:. \n1a", "amp;", "http://", "1. "]), min_size=1).map("".join))
def test_any_text_renders_as_itself_in_markdown(text):
    for shape in ("{}", "## {}", "- {}", "> {}", "| a |\n|---|\n| {} |"):
        page = BeautifulSoup(MARKDOWN.render(shape.format(markdown(text))), "html.parser")
        assert (page.td or page).text.strip() == single_line(text)


@pytest.mark.parametrize("formula", FORMULAS)
def test_a_formula_stays_text(formula):
    report = hostile(formula)
    cells = [cell for sheet in workbook(report) for row in sheet for cell in row]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert any(str(cell.value).strip() == formula.strip() for cell in cells)
    assert all(cell.hyperlink.target.startswith("https://acme.example/") for cell in cells if cell.hyperlink)
    for separator in ",;":
        rows = csv.reader(io.StringIO(render(report, "csv").decode("utf-8-sig")), delimiter=separator)
        assert not [cell for row in rows for cell in row if re.match(r"\s*[=+\-@]", cell)]


def test_a_text_too_long_for_a_cell_is_cut_and_not_lost():
    assert workbook(hostile("long " * 8000))["Summary"]["B2"].value.endswith("...")


@pytest.mark.parametrize("name", ["A\r\nBcc: x@x.example", "A\u2028Bcc: x", "=?utf-8?q?A=0D=0ABcc:_x?=", "Ü" * 2000])
def test_a_name_cannot_add_a_mail_header(name):
    report = hostile(name)
    assert draft(report).keys() == ["Subject", "X-Unsent", "Content-Type", "Content-Transfer-Encoding", "MIME-Version"]
    assert "\n" not in draft(report)["Subject"]
    assert max(map(len, render(report, "email").splitlines())) <= 998


def test_control_characters_reach_no_terminal_or_file():
    report = hostile("a\x1b[2J\x07\x00\x9b\u202eb")
    show_report(report, screen := Screen())
    for text in (str(screen), *(render(report, kind).decode() for kind in ("html", "md", "csv", "email"))):
        assert not re.search("[\x1b\x07\x00\x9b\u202e]", text)


@pytest.mark.parametrize(
    "url", ["javascript:go()", " JaVaScript://x/%0Ago()", "//x.example", "file:///a", "http://[", None]
)
def test_only_web_addresses_become_links(url):
    assert web_address(url) is None


def test_a_name_cannot_leave_its_folder():
    assert [file_name(name) for name in ("../../etc/passwd", "..", "C:\\x")] == ["etc-passwd", "vendor", "c-x"]
