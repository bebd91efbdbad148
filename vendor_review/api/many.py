"""What a batch needs beyond one review. None of this is public."""

from typing import cast

from vendor_review.reports.decisions import SignOff
from vendor_review.settings import setting
from vendor_review.store import Store
from vendor_review.store.base import DECISIONS_LOG
from vendor_review.workflow.intake import (
    ReviewOptions,
    blank_state,
    first_state,
    save_first_state,
)
from vendor_review.workflow.reporting import report_of
from vendor_review.workflow.runner import give_up

__all__ = ["Intake", "ReviewOptions", "give_up", "load_engine", "report_of", "sign_off_of"]


class Intake:
    """Options that are checked and frozen once, for any number of vendors whose addresses nobody typed."""

    def __init__(self, store: Store, options: ReviewOptions) -> None:
        self._store = store
        self._pattern = first_state(store, "vendor.example", options, trust_start=False)
        self.settings = self._pattern["settings"]
        self.policy = setting("policy", options.get("policy"), store.home)

    def record(self, run_id: str, vendor_url: str) -> None:
        state = blank_state(run_id, vendor_url, self.settings)
        save_first_state(self._store, {**state, "requirements": self._pattern["requirements"]}, "start")


def sign_off_of(store: Store, run_id: str) -> SignOff | None:
    """The one in force, without opening the run."""
    decisions = reversed(store.entries(run_id, DECISIONS_LOG))
    return next((cast(SignOff, entry) for entry in decisions if entry["kind"] == "sign_off"), None)


def load_engine() -> None:
    """Threads that meet in a half-imported package can fail, so a process does this before it starts them."""
    import vendor_review.store.guard
    import vendor_review.workflow.analysis
    import vendor_review.workflow.graph  # noqa: F401
