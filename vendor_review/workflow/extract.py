"""The node in which the local analyst reads the pages that are new."""

from vendor_review.state.run import Update, VendorReviewState
from vendor_review.state.transitions import moved, with_status
from vendor_review.workflow.proposals import submit
from vendor_review.workflow.second_core import analysed
from vendor_review.workflow.workspace import Workspace


def extract(state: VendorReviewState, workspace: Workspace) -> Update:
    unread = state["pages"][state["pages_analysed"] :]
    update = submit(state, workspace, analysed(state, workspace, "proposals", unread))
    found = [name for name in with_status(state, "researching") if name in update.get("unjudged", state["unjudged"])]
    if unread:
        vendor_name = analysed(state, workspace, "vendor_name", state["pages"])
        update |= {"pages_analysed": len(state["pages"]), "vendor_name": vendor_name}
    return {**update, "requirements": moved(state["requirements"], found, "candidate_found")}
