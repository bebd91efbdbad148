"""`vendor-review URL`."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from vendor_review import api, settings
from vendor_review.api.run import Run
from vendor_review.cli.output import say
from vendor_review.errors import InputError

if TYPE_CHECKING:
    from vendor_review.workflow.intake import ReviewOptions
    from vendor_review.workflow.second_core import SecondCore

_USES_OF_FILES = {
    (".csv", ".tsv", ".xlsx", ".txt"): "batch",
    (".pdf", ".docx", ".html", ".htm"): "URL --document",
    (".zip",): "verify",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL", help="the vendor's site: a domain, its home page or any page on it")
    add_review_options(parser)


def add_review_options(parser: ArgumentParser, *, one_vendor: bool = True) -> None:
    add = parser.add_argument
    if one_vendor:
        add("--out", metavar="DIR", help="write the report there as Markdown, JSON and HTML")
        add("--document", metavar="FILE", action="append", help="a file from the vendor to read as well; repeatable")
    add("--checklist", metavar="FILE", help="requirements to add, drop or reword, in TOML")
    add("--policy", metavar="FILE", help="what you need of a vendor: low, standard, high or a TOML file")
    add("--model", metavar="NAME", help="let a language model work on what stays open")
    add("--instructions", metavar="TEXT", help="your own instructions for the model")
    add("--max-pages", metavar="N", help=f"pages to store at most (default {settings.DEFAULT_MAX_PAGES})")
    steps = f"{settings.DEFAULT_MAX_STEPS}, or {settings.DEFAULT_MAX_STEPS_WITH_MODEL} with a model"
    add("--max-steps", metavar="N", help=f"rounds of the crawl plus turns of the model (default {steps})")
    add("--max-cost", metavar="USD", help="what the model may cost at most")
    add("--allow-private", action="store_true", help="allow names that lead to private addresses")


def review_options(arguments: Namespace) -> ReviewOptions:
    return {
        "out": getattr(arguments, "out", None),
        "documents": getattr(arguments, "document", None) or (),
        "checklist": arguments.checklist,
        "policy": arguments.policy,
        "model": arguments.model,
        "instructions": arguments.instructions,
        "max_pages": arguments.max_pages,
        "max_steps": arguments.max_steps,
        "max_cost": arguments.max_cost,
        "allow_private": arguments.allow_private,
    }


def run(arguments: Namespace) -> int:
    _refuse_file(arguments.url)
    # Imports are put off so that the first request leaves as early as it can.
    from vendor_review.web.certificates import trusted_certificates
    from vendor_review.workflow.second_core import second_core

    trusted_certificates()
    with second_core() as core:
        review = work_on(api.record(arguments.url, None, review_options(arguments)), core)
    from vendor_review.cli.show import present

    return present(review, arguments.json)


def _refuse_file(given: str) -> None:
    """A name such as vendors.csv is also a well-formed domain."""
    for endings, use in _USES_OF_FILES.items():
        if given.lower().endswith(endings) and os.path.isfile(given):  # noqa: PTH113 (Path.is_file raises on a long name)
            raise InputError(f"{given} is a file, not a web address; did you mean `vendor-review {use} {given}`?")


def work_on(review: Run, second_core: SecondCore | None = None) -> Run:
    try:
        say(f"run {review.run_id}")
        from vendor_review.workflow.runner import advance

        for _ in advance(review.store, review.run_id, on_progress=say, second_core=second_core):
            pass
        return review
    except KeyboardInterrupt:
        say(f"Interrupted. Nothing is lost; continue with: vendor-review resume {review.run_id[:8]}")
        raise
