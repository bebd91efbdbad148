"""Wordings of our own for each requirement, right and misleading, each reviewed as the only text on a site.

A line of wording/*.txt is: the answer (yes, no, or - for not evidence), a value if any, @the page, and its text,
in which // starts a new line.
"""

import re
from pathlib import Path

import pytest

from vendor_review.checklist import Example, load_checklist
from vendor_review.workflow.examples import try_example

LINE = re.compile(r"(yes|no|-) (?:(\S+) )?@(\S+) (.+)")
STANDARD = load_checklist(None).requirements


def cases():
    for file in sorted(Path(__file__).with_name("wording").glob("*.txt")):
        for line in filter(None, file.read_text(encoding="utf-8").splitlines()):
            if line.startswith("["):
                requirement = line.strip("[]")
                continue
            answer, value, path, text = LINE.fullmatch(line).groups()
            value = float(value) if value and value[0].isdigit() else value
            example = Example(text.replace(" // ", "\n"), None if answer == "-" else answer, value)
            yield pytest.param(requirement, path, example, id=f"{requirement}: {text[:60]}")


@pytest.mark.parametrize(("requirement", "path", "example"), list(cases()))
def test_wording_is_read_as_a_person_would_read_it(requirement, path, example):
    trial = try_example(STANDARD[requirement], example, path)
    assert trial.passed, trial.outcome
