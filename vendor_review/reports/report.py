"""All that a report shows."""

from dataclasses import dataclass

from vendor_review.state.run import VendorReviewState


@dataclass(frozen=True)
class Report:
    state: VendorReviewState
