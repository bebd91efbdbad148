"""Writes docs/images/report.png: the demo's report in Chromium. Needs the `browser` extra and chromium on PATH."""

import os
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import vendor_review
from vendor_review.demo import serve

IMAGE = Path(__file__).parents[1] / "docs" / "images" / "report.png"
OPENED = "#finding-liability_cap"
WIDTH = 1080


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, serve() as url:
        report = vendor_review.review(url, home=folder, policy="high").export("html", folder)
        with sync_playwright() as driver:
            chromium = os.environ.get("VENDOR_REVIEW_CHROMIUM") or shutil.which("chromium")
            tab = driver.chromium.launch(executable_path=chromium).new_page(viewport={"width": WIDTH, "height": 4000})
            tab.goto(report.as_uri() + OPENED)
            bottom = tab.locator(OPENED).evaluate("body => body.getBoundingClientRect().bottom + scrollY")
            tab.screenshot(path=IMAGE, full_page=True, clip={"x": 0, "y": 0, "width": WIDTH, "height": bottom + 80})
    print(IMAGE)


if __name__ == "__main__":
    main()
