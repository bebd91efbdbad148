"""`show RUN`, and the way in which every command presents a run."""

from argparse import ArgumentParser, Namespace
from typing import Any

from vendor_review import api
from vendor_review.api.run import Run
from vendor_review.cli.output import DONE, FAILED, print_json, print_rows, say
from vendor_review.reports.formats.json import as_json as json_of
from vendor_review.workflow.reporting import report_of


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run id, or the start of one")


def run(arguments: Namespace) -> int:
    return present(api.open_run(arguments.run), arguments.json)


def json_and_exit_code(review: Run) -> tuple[dict[str, Any], int]:
    state = review.state
    return json_of(report_of(state, review.store)), FAILED if state["status"] == "failed" else DONE


def present(review: Run, as_json: bool) -> int:
    report, code = json_and_exit_code(review)
    if as_json:
        print_json(report)
    else:
        rows = report["requirements"].values()
        print_rows(("Requirement", "Finding"), [(row["title"], row["finding"] or "unknown") for row in rows])
    if code == FAILED:
        say(f"error: {report['terminal_reason']}")
        say(f"Once the cause is gone, continue with: vendor-review resume {review.run_id[:8]}")
    return code
