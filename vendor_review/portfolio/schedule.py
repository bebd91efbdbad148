"""When a vendor is to be reviewed again."""

from datetime import UTC, date, datetime, timedelta

from vendor_review.api.many import sign_off_of
from vendor_review.portfolio.lists import Vendor, vendor_key
from vendor_review.state.run import is_finished
from vendor_review.store import Store
from vendor_review.store.records import RunRecord

DEFAULT_INTERVAL_DAYS = 365


def runs_of(store: Store, vendor: Vendor) -> list[RunRecord]:
    """Newest first."""
    readable = (record for record in store.records_for(vendor.url) if record["status"] != "damaged")
    return [record for record in readable if vendor_key(record["vendor_url"]) == vendor.key]


def next_review(store: Store, runs: list[RunRecord], interval_days: int) -> date:
    """A reviewer's date for the last review stands. So does one for an earlier review, if it has not been met."""
    if not runs or not is_finished(runs[0]["status"]):
        return today()
    reviewed = date.fromisoformat(runs[0]["started_at"][:10])
    usual = reviewed + timedelta(days=interval_days)
    for run in runs:
        if sign_off := sign_off_of(store, run["run_id"]):
            chosen = date.fromisoformat(sign_off["next_review"]) if sign_off["next_review"] else usual
            return chosen if run is runs[0] or reviewed < chosen < usual else usual
    return usual


def today() -> date:
    return datetime.now(UTC).date()
