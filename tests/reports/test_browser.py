"""The HTML report in real Chromium."""

import os
import shutil

import pypdfium2
import pytest

from tests.reports.builder import Review, full_review
from tests.reports.test_escaping import MARKUP, hostile
from tests.sites import page, serving
from vendor_review.reports import render

CHROMIUM = os.environ.get("VENDOR_REVIEW_CHROMIUM") or shutil.which("chromium")
playwright = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")

QUOTE = "We hold a SOC 2 Type II report."


@pytest.fixture(scope="module")
def tab():
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM)
        yield browser.new_context().new_page()
        browser.close()


@pytest.fixture
def show(tab, tmp_path):
    def show(report, width=1280):
        (path := tmp_path / "report.html").write_bytes(render(report, "html"))
        tab.set_viewport_size({"width": width, "height": 800})
        tab.goto(path.as_uri())
        return tab

    return show


def test_the_memo_fills_the_first_screen_and_nothing_is_requested(show, tab):
    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    show(full_review().report("high"))
    assert requests == [tab.url]
    for words in ("Acme", "2026-01-05", "Needs an answer", "Blockers", "Two pages differ.", "Behind a login"):
        box = tab.locator(".memo").get_by_text(words).first.bounding_box()
        assert box["y"] + box["height"] <= 800, words


def test_the_keyboard_reaches_and_opens_a_finding(show):
    tab = show(full_review().report("high"))
    quote = tab.locator("mark", has_text=QUOTE)
    for _ in range(100):
        tab.keyboard.press("Tab")
        if tab.evaluate(
            "document.activeElement.matches('summary') && document.activeElement.innerText.startsWith('SOC')"
        ):
            break
    assert not quote.is_visible()
    tab.keyboard.press("Enter")
    assert quote.is_visible()
    assert f"Our guards never sleep.\n{QUOTE}\nAuditors visit yearly." in tab.inner_text("#finding-soc2 blockquote")


def test_a_link_in_the_memo_opens_its_finding(show):
    tab = show(full_review().report())
    tab.locator(".memo").get_by_role("link", name="Deletion at contract end").first.click()
    playwright.expect(tab.locator("#finding-data_deletion mark").first).to_be_in_viewport()


def test_hostile_text_shows_as_text_and_fits_a_phone(show):
    tab = show(hostile(MARKUP + "W" * 200), width=320)
    tab.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert tab.inner_text("h1").startswith(MARKUP)
    assert tab.evaluate("[document.scripts.length, document.images.length]") == [0, 0]
    assert tab.evaluate("document.documentElement.scrollWidth") == 320


def test_print_shows_the_quotes_of_closed_findings(show):
    printed = pypdfium2.PdfDocument(show(full_review().report("high")).pdf())
    assert QUOTE in "".join(sheet.get_textpage().get_text_range() for sheet in printed)


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("<p>Sign-on, by <b>SAML</b> &amp; OIDC, is 100% built-in.</p>", "Sign-on, by"),
        ("<table><tr><th>Feature<th>Plan<tr><td>Export<td>All<tr><td>Sign-on<td>Fleet</table>", "Sign-on | Fleet"),
        (f"<p>Sign-on works {'for each ferry and ' * 30}for you.</p>", "Sign-on works"),
    ],
    ids=["sentence", "table row", "long sentence"],
)
def test_a_link_scrolls_the_live_page_to_the_quote(show, markup, words):
    body = page("Sign-on", '<div style="height: 4000px"></div>', markup)
    with serving({"/security": body}) as site:
        review = Review({"/security": body}, site=site.url.rstrip("/")).verified("sso", words)
        tab = show(review.report())
        tab.locator("summary", has_text="Single sign-on").click()
        tab.locator("#finding-sso figcaption a").click()
        tab.wait_for_function("location.protocol == 'http:' && scrollY > 3000", timeout=20_000)
        assert tab.url.startswith(site.url + "security")
