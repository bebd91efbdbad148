import pytest

from tests.documents.samples import URL, html
from vendor_review.documents import limits, read_document

ARTICLE = "<p>Our staff look after the servers by day and by night, and write down what they do.</p>" * 20


@pytest.mark.parametrize(
    ("kind", "title", "body"),
    [
        ("blocked", "Just a moment...", "<p>One second.</p>"),
        ("blocked", "acme.example", "<p>Please verify you are a human.</p>"),
        ("blocked", "", '<form id="challenge-form"></form>'),
        ("login", "Acme", '<form>Mail <input> Password <input type="password"></form>'),
        ("login", "Sign in | Acme", "<button>Continue with a passkey</button>"),
        ("login", "Trust", "<p>You must be logged in to see these papers.</p>"),
        ("not_found", "404 | Acme", "<p>Try the menu.</p>"),
        ("not_found", "Acme", "<h1>Seite nicht gefunden</h1>"),
        ("not_found", "Acme", "<p>That page doesn’t exist.</p>"),
        ("needs_javascript", "Acme", '<div id="root"></div><script src="app.js"></script>'),
        ("needs_javascript", "Acme", "<noscript>Please enable JavaScript.</noscript>"),
        ("needs_javascript", "Acme", "<h1>Suppliers</h1><p>Loading…</p><script>load()</script>"),
        ("partial_list", "Suppliers", ARTICLE + "<p>Showing 1–10 of 34</p>"),
        ("partial_list", "Suppliers", ARTICLE + "<p>Page 1 of 3</p>"),
        (None, "Suppliers", ARTICLE + "<p>1-10 of 10 results</p><p>Page 1 of 1</p>"),
        (None, "Access denied: how we stop bots", ARTICLE),
        (None, "What a 404 page not found means", ARTICLE),
        (None, "Security", '<header><input type="password"></header><noscript>Enable JavaScript</noscript>' + ARTICLE),
        (None, "Imprint", "<p>Acme GmbH, Bonn</p><script src=count.js></script>"),
        (None, "Empty", ""),
    ],
)
def test_pages_that_stand_in_for_another(kind, title, body):
    obstacle = html(body, f"<title>{title}</title>").obstacle
    assert (obstacle and obstacle.kind) == kind


def test_the_first_page_of_a_list_can_still_be_quoted():
    assert html(ARTICLE + "<p>Page 1 of 3</p>").obstacle.partial


@pytest.mark.parametrize(
    ("kind", "name", "body"),
    [
        ("not_a_pdf", "dpa.pdf", b"<html>" + ARTICLE.encode()),
        ("not_a_pdf", "dpa.pdf", b"gone"),
        ("unsupported", "logo", b"\x89PNG\r\n\x1a\n" + bytes(range(256))),
        ("unsupported", "dpa.doc", b"\xd0\xcf\x11\xe0" + bytes(100)),
        ("unsupported", "dpa.rtf", b"{\\rtf1 text}"),
        ("damaged", "dpa.pdf", b"%PDF-1.7\nnothing"),
        ("damaged", "dpa.docx", b"PK\x03\x04nothing"),
        ("too_large", "dpa.txt", b"a\n" * (limits.MAX_PASSAGES + 1)),
        ("too_large", "dpa.txt", b"a" * (limits.MAX_CHARACTERS + 1)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_cannot_be_read(kind, name, body):
    assert read_document(body, f"{URL}/{name}").obstacle.kind == kind


@pytest.mark.parametrize(
    "unit",
    ["<div>", "<b>", "<ul><li>", "<li><dd>", "<table><tr><td>", "<div/>", "<div><!--</div>-->", '<div title="</div>">',
     "<form><div></form>", "<div><textarea></div></textarea>", "<span><div></span>"],
)  # fmt: skip
def test_runaway_nesting_is_refused(unit):
    assert html(unit * 200_000).obstacle.kind == "too_deep"


def test_the_nesting_limit_is_exact_on_small_pages():
    assert html("<div>" * limits.MAX_NESTING + "Deep").text == "Deep"
    assert html("<div>" * (limits.MAX_NESTING + 1) + "Deep").obstacle.kind == "too_deep"


@pytest.mark.parametrize("unit", ["<p>a", "<li>a", "<tr><td>a<td>b", "<div><span>a</div>", "<svg><path/></svg><br>a"])
def test_tags_left_open_are_not_nesting(unit):
    assert html(unit * 1_200).obstacle is None


def test_markup_that_multiplies_in_the_parser_is_refused():
    formats = "".join(f"<b id={number}>" for number in range(20))
    assert html(f"<div>{formats}</div>" + "<p>x" * 50_000).obstacle.kind == "too_large"
    assert html("<p " + " ".join(f"a{number}=1" for number in range(5_000)) + ">").obstacle.kind == "too_large"
