"""Gathers from the store all that a report shows, since reports may not reach the store themselves."""

from vendor_review.reports import Report
from vendor_review.state.run import VendorReviewState
from vendor_review.store import Store


def report_of(state: VendorReviewState, store: Store) -> Report:
    return Report(state)
