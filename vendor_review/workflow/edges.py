"""Which step runs next. An edge reads and never raises: LangGraph would keep the write before it, and skip it."""

from typing import Literal

from vendor_review.errors import StoreError
from vendor_review.state.run import VendorReviewState
from vendor_review.workflow.budget import crawl_goes_on
from vendor_review.workflow.confirm import faults_in
from vendor_review.workflow.workspace import Workspace


def check_invariants(state: VendorReviewState, workspace: Workspace) -> Literal["invariants hold", "invariants broken"]:
    try:
        return "invariants broken" if faults_in(state, workspace) else "invariants hold"
    except StoreError:
        return "invariants broken"  # `reject` meets the same error, where it can fail the run


def what_is_left(state: VendorReviewState) -> Literal["leads left", "done"]:
    return "leads left" if crawl_goes_on(state) or state["unjudged"] else "done"
