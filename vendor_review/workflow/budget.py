"""Whether the crawl may go on, and which budget ended a run."""

from vendor_review.state.run import VendorReviewState
from vendor_review.state.transitions import open_requirements
from vendor_review.workflow.research.agenda import cut_short


def spent_budget(state: VendorReviewState) -> str | None:
    """The name of the budget that forbids another round of the crawl."""
    if state["pages_fetched"] >= state["settings"]["max_pages"]:
        return "max_pages"
    if state["steps"] >= state["settings"]["max_steps"]:
        return "max_steps"
    return None


def crawl_goes_on(state: VendorReviewState) -> bool:
    has_leads = state["steps"] == 0 or bool(state["discovered_urls"])
    return has_leads and bool(open_requirements(state)) and spent_budget(state) is None


def budget_that_stopped(state: VendorReviewState) -> tuple[str | None, list[str]]:
    """The budget that ended a run, and the requirements that it kept from being researched to the end."""
    budget = _budget_that_stopped_the_crawl(state)
    return (budget, open_requirements(state)) if budget else cut_short(state)


def _budget_that_stopped_the_crawl(state: VendorReviewState) -> str | None:
    """One that ended it while it still had something to find and somewhere to look."""
    if not open_requirements(state):
        return None
    if any(problem["kind"] == "time_limit" for problem in state["errors"]):
        return "time_limit"
    return spent_budget(state) if state["discovered_urls"] else None
