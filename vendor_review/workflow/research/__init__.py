"""The model's loop. The graph runs it, a step is one `think` and one `act`, and `agenda` says when it is over.

Every review imports this package, so all that only a model needs is loaded on first use.
"""

from vendor_review.state.run import Update, VendorReviewState
from vendor_review.workflow.workspace import Workspace


def think(state: VendorReviewState, workspace: Workspace) -> Update:
    from vendor_review.workflow.research import thinking

    return thinking.think(state, workspace)


def act(state: VendorReviewState, workspace: Workspace) -> Update:
    from vendor_review.workflow.research import acting

    return acting.act(state, workspace)
