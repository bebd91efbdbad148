"""The arrows along which a requirement may move."""

from collections.abc import Iterable, Mapping

from vendor_review.errors import StateInvariantError
from vendor_review.state.findings import RequirementState, RequirementStatus
from vendor_review.state.run import VendorReviewState

ARROWS: Mapping[RequirementStatus, frozenset[RequirementStatus]] = {
    "pending": frozenset({"researching", "unknown"}),
    "researching": frozenset({"candidate_found", "unknown"}),
    "candidate_found": frozenset({"verifying", "unknown"}),
    "verifying": frozenset({"verified", "needs_more_research", "unknown"}),
    "needs_more_research": frozenset({"researching", "unknown"}),
    "verified": frozenset({"needs_more_research"}),  # only with a contradiction from a page read later
    "unknown": frozenset(),
}


def is_open(requirement: RequirementState) -> bool:
    return requirement["status"] not in ("verified", "unknown")


def open_requirements(state: VendorReviewState) -> list[str]:
    return [name for name, requirement in state["requirements"].items() if is_open(requirement)]


def with_status(state: VendorReviewState, *statuses: RequirementStatus) -> list[str]:
    return [name for name, requirement in state["requirements"].items() if requirement["status"] in statuses]


def moved(
    requirements: Mapping[str, RequirementState], names: Iterable[str], status: RequirementStatus
) -> dict[str, RequirementState]:
    """A copy of the requirements, with the named ones moved along one arrow."""
    result = dict(requirements)
    for name in names:
        if status not in ARROWS[result[name]["status"]]:
            raise StateInvariantError(f"{name} cannot move from {result[name]['status']} to {status}")
        result[name] = {**result[name], "status": status}
    return result
