"""`demo`: a whole review, with no network."""

from argparse import ArgumentParser, Namespace

from vendor_review import api, demo
from vendor_review.cli.review import add_review_options, review_options, work_on
from vendor_review.cli.show import present


def add_arguments(parser: ArgumentParser) -> None:
    add_review_options(parser)


def run(arguments: Namespace) -> int:
    with demo.serve() as url:
        review = api.record(url, None, review_options(arguments))
        demo.mark(review)
        work_on(review)
    return present(review, arguments.json)
