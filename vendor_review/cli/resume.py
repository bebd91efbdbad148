"""`resume RUN` and `resume --all`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from vendor_review import api, demo
from vendor_review.api.run import Run
from vendor_review.cli.output import DONE, FAILED, POLICY_FAILED, POLICY_UNANSWERED, print_json, print_rows, say
from vendor_review.cli.review import work_on
from vendor_review.cli.show import json_and_exit_code, present
from vendor_review.errors import InputError, RunBusyError, VendorReviewError
from vendor_review.state.run import is_finished
from vendor_review.store import open_store


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", nargs="?", help="a run id, or the start of one")
    parser.add_argument("--all", action="store_true", help="every unfinished run that no process holds")


def run(arguments: Namespace) -> int:
    if bool(arguments.run) == arguments.all:
        raise InputError("give either a run id or --all; `vendor-review runs` lists the runs")
    if arguments.all:
        return _resume_all(arguments.json)
    return present(_resumed(api.open_run(arguments.run)), arguments.json)


def _resumed(review: Run) -> Run:
    record = review.store.record(review.run_id)
    if record and is_finished(record["status"]):
        say(f"Run {review.run_id[:8]} is finished; there is nothing to resume.")
        return review
    with demo.serve_again(review):
        return work_on(review)


def _resume_all(as_json: bool) -> int:
    store = open_store()
    unfinished = [record["run_id"] for record in reversed(store.records()) if not is_finished(record["status"])]
    reports: list[dict[str, Any]] = []
    codes = set()
    for run_id in unfinished:
        try:
            report, code = json_and_exit_code(_resumed(Run(store, run_id)))
            reports.append(report)
            codes.add(code)
        except RunBusyError:
            say(f"Run {run_id[:8]} is live in another process; leaving it.")
        except VendorReviewError as error:
            say(f"error: {error}")
            codes.add(FAILED)
    if not unfinished:
        say("No run is unfinished.")
    if as_json:
        print_json(reports)
    elif reports:
        rows = [(one["run_id"][:8], one["vendor_name"], one["status"], one["terminal_reason"]) for one in reports]
        print_rows(("RUN", "VENDOR", "STATUS", "REASON"), rows)
    return next((code for code in (FAILED, POLICY_FAILED, POLICY_UNANSWERED) if code in codes), DONE)
