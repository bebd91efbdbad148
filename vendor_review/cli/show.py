"""`show RUN`, and the way in which every command presents a run."""

from argparse import ArgumentParser, Namespace

from vendor_review import api
from vendor_review.api.run import Run
from vendor_review.cli.output import DONE, FAILED, print_json, say


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run id, or the start of one")


def run(arguments: Namespace) -> int:
    return present(api.open_run(arguments.run), arguments.json)


def present(review: Run, as_json: bool) -> int:
    state = review.state
    print_json(state)
    if state["status"] == "failed":
        say(f"error: {state['terminal_reason']}")
        say(f"Once the cause is gone, continue with: vendor-review resume {review.run_id[:8]}")
        return FAILED
    return DONE
