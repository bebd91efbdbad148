import json
import re
import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.documents.samples import URL, docx_bytes, grid, html, pdf_bytes, put
from vendor_review.documents import Document, dump_document, load_document, read_document
from vendor_review.documents.model import Passage

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)

TAGS = "div p span b a li ul table tr td th h2 details summary dl dt dd del nav button blockquote svg pre".split()  # noqa: SIM905
ATTRIBUTES = ["", "", " hidden", ' class="hidden"', ' class="faq" hidden', ' href="/x"', " colspan=2", " rowspan=3"]
ATTRIBUTES += [' class="fa-check"', ' class="grid-cols-2"', " role=row", " role=table", ' class="sr-only"']
PHRASES = [
    "We keep it. ",
    "Größe",
    " ",
    "\n",
    "$",
    "19",
    "/mo",
    "Why?",
    "1. Fees",
    "• ",
    "Name",
    "Purpose",
    "It’s:",
    "|",
]

phrases = st.sampled_from(PHRASES)


def trees(leaves):
    def element(children):
        parts = st.tuples(st.sampled_from(TAGS), st.sampled_from(ATTRIBUTES), st.lists(children, max_size=4))
        return parts.map(lambda part: f"<{part[0]}{part[1]}>{''.join(part[2])}</{part[0]}>")

    return st.lists(st.recursive(leaves, element, max_leaves=12), max_size=4).map("".join)


stray_tags = st.sampled_from([f"<{slash}{tag}>" for tag in [*TAGS, "br"] for slash in ("", "/")])
pages = trees(phrases | stray_tags | st.text(max_size=5) | st.sampled_from(["&#xD800;", "&#27;", "\u202e", "✓"]))


def check(document: Document) -> None:
    position = 0
    for index, passage in enumerate(document.passages):
        quote = document.text_of(passage)
        assert position <= passage.start < passage.end <= len(document.text)
        assert quote == quote.strip()
        assert not document.text[position : passage.start].strip()
        assert all(earlier is None or earlier < index for earlier in (passage.heading, passage.lead_in))
        position = passage.end
    assert not document.text[position:].strip()
    for table in document.tables:
        for row in filter(None, (table.header, *table.rows)):
            assert document.passages[row.passage].kind == "table_row"
            assert all(0 <= start <= end <= len(document.text) for start, end in row.cells)
    shown = document.text.replace("\n", "") + document.title + "".join(link.text + link.url for link in document.links)
    assert not any(unicodedata.category(c) in ("Cc", "Cs") or c == "\u202e" for c in shown)
    assert load_document(dump_document(document)) == document


@seeded
@given(pages)
def test_any_page_is_cut_into_exact_stretches(body):
    check(html(body))


@seeded
@given(st.lists(phrases | st.sampled_from(["# ", "**", "~~", "- ", "[a](b)", "---", "\n|"]) | st.text(max_size=3)))
def test_any_text_is_cut_into_exact_stretches(parts):
    check(read_document("".join(parts).encode(), URL, "text/plain"))


@seeded
@given(
    st.lists(st.lists(st.tuples(phrases, st.integers(0, 66), st.integers(0, 5)), max_size=12), min_size=1, max_size=3)
)
def test_any_pdf_layout_is_cut_into_exact_stretches(layout):
    contents = ("".join(put(text, 12 * y, 90 * x) for text, y, x in page) for page in layout)
    check(read_document(pdf_bytes(*contents), URL))


FILES = [
    pdf_bytes(put("We keep it.", 700)),
    docx_bytes("<p><r><t>We keep it.</t></r></p>"),
    b"<html><p>We keep it.",
    b"",
]


@seeded
@given(st.sampled_from(FILES), st.integers(0, 900), st.binary(max_size=8), st.text(max_size=9))
def test_damaged_files_never_raise(body, place, noise, label):
    place %= len(body) + 1
    check(read_document(body[:place] + noise + body[place + len(noise) :], URL + label, f"text/html; charset={label}"))


@seeded
@given(trees(phrases), st.sampled_from(["cp1252", "utf-8-sig", "utf-16", "utf-16-be"]), st.sampled_from(["\r\n", "\r"]))
def test_encoding_line_ends_and_letter_case_do_not_matter(body, encoding, line_end):
    page = f"<html><body>{body}"
    shouted = re.sub(r"</?\w+| \w+(?==)", lambda match: match[0].upper(), page).replace("\n", line_end)
    assert read_document(shouted.encode(encoding), URL) == read_document(page.encode(), URL)


def test_the_stored_form_starts_each_passage_with_its_offsets():
    stored = json.loads(dump_document(html("<p>We keep it. You own it.</p>")))
    assert [stored["text"][start:end] for start, end, *_ in stored["passages"]] == ["We keep it.", "You own it."]


def test_text_stored_by_the_first_release_still_loads():
    stored = (
        b'{"format":"html","title":"T","site_name":"","language":"en","refresh_url":null,'
        b'"obstacle":["partial_list","cut",true],"text":"a | b",'
        b'"passages":[[0,5,"table_row",0,"main",null,null,3,0,7,true]],"tables":[[null,[[0,[[0,1],[4,5]]]]]],'
        b'"links":[["https://acme.example/","a",0,"de"]],"struck":[[4,5]]}'
    )
    document = load_document(stored)
    assert document.passages == (Passage(0, 5, "table_row", 0, card=3, table=0, page=7, is_link=True),)
    assert grid(document) == [None, ["a", "b"]]
    assert dump_document(document) == stored
