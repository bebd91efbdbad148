"""Invented sites, each reviewed for one requirement.

In cases/REQUIREMENT.txt a case starts with `@PATH EXPECTED`, where EXPECTED is the value as JSON, "no", `null` for
unknown or "contradicted". Its page follows, as HTML or as a checklist example. A line `+PATH` starts a further page.
"""

import json
import re
from hashlib import sha256
from pathlib import Path

import pytest

from vendor_review.analysts.local import propose
from vendor_review.checklist import Checklist, load_checklist
from vendor_review.documents import Source, read_document
from vendor_review.state.figures import can_yield
from vendor_review.verification import Verifier
from vendor_review.workflow.examples import VENDOR_URL, example_page

REQUIREMENTS = load_checklist(None).requirements


def page(text, path):
    if not text.lstrip().startswith("<"):
        return example_page(text, path)
    url = VENDOR_URL + path.removeprefix("home")
    body = f"<!doctype html><meta charset=utf-8><title>Acme</title>{text}".encode()
    return Source(url, sha256(url.encode() + body).hexdigest(), read_document(body, url, "text/html"))


def review(requirement, sources):
    checklist = Checklist({requirement: REQUIREMENTS[requirement]})
    proposals = [proposal for source in sources for proposal in propose(checklist, source, VENDOR_URL)]
    return Verifier(checklist, sources, VENDOR_URL).decide(requirement, proposals)


def cases():
    for file in sorted(Path(__file__).with_name("cases").glob("*.txt")):
        text = file.read_text(encoding="utf-8")
        for case in re.finditer(r"^@(\S+) (.*)\n((?:(?!@).*\n)*)", text, re.MULTILINE):
            parts = [case[1], *re.split(r"^\+(\S+)\n", case[3], flags=re.MULTILINE)]
            pages = list(zip(parts[1::2], parts[::2], strict=True))
            line = text.count("\n", 0, case.start()) + 1
            yield pytest.param(file.stem, pages, json.loads(case[2]), id=f"{file.stem}:{line}")


def outcome(verdict):
    finding = verdict["finding"]
    if finding is None:
        return "contradicted" if verdict["conflicts"] else None
    return finding["value"] if finding["answer"] == "yes" else "no"


@pytest.mark.parametrize(("requirement", "pages", "expected"), list(cases()))
def test_an_invented_site_gives_its_value(requirement, pages, expected):
    sources = [page(text, path) for text, path in pages]
    verdict = review(requirement, sources)
    assert outcome(verdict) == expected
    if finding := verdict["finding"]:
        assert_read_from_its_quotes(finding, {source.text_hash: source.document.text for source in sources})


def assert_read_from_its_quotes(finding, texts):
    def text_at(citation):
        return " ".join(texts[citation["text_hash"]][citation["start"] : citation["end"]].split())

    quotes = " ".join(map(text_at, finding["citations"]))
    assert bool(finding["value_spans"]) == (finding["answer"] == "yes")
    for span in finding["value_spans"]:
        assert any(
            cited["text_hash"] == span["text_hash"] and cited["start"] <= span["start"] < span["end"] <= cited["end"]
            for cited in finding["citations"]
        )
    if isinstance(finding["value"], int | float):
        assert can_yield(text_at(finding["value_spans"][0]), finding["value"])
    for entry in finding["details"].get("plans", []) + finding["details"].get("subprocessors", []):
        assert all((entry.get(key) or "").rstrip("…") in quotes for key in ("name", "purpose", "unit"))
