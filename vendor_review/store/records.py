"""A run's record: written before its first checkpoint, then kept as a summary of its last.

It lets runs be listed without opening them. Where the two differ, the checkpoint is right.
"""

import time
from collections.abc import Iterable
from urllib.parse import urlsplit

from typing_extensions import TypedDict

from vendor_review.state.run import VendorReviewState


class RunRecord(TypedDict):
    run_id: str
    vendor_name: str
    vendor_url: str
    started_at: str
    recorded_at: float  # orders runs that started within one second
    status: str  # a run's status, or "damaged" when the record cannot be read
    terminal_reason: str | None
    next_node: str | None
    schema_version: int
    code_version: str
    verified: int
    requirements: int
    first_state_hash: str | None


def record_of(state: VendorReviewState, next_node: str | None, earlier: RunRecord | None = None) -> RunRecord:
    return RunRecord(
        run_id=state["run_id"],
        vendor_name=state["vendor_name"],
        vendor_url=state["vendor_url"],
        started_at=state["started_at"],
        recorded_at=(earlier and earlier["recorded_at"]) or time.time(),
        status=state["status"],
        terminal_reason=state["terminal_reason"],
        next_node=next_node,
        schema_version=state["schema_version"],
        code_version=state["code_version"],
        verified=sum(requirement["status"] == "verified" for requirement in state["requirements"].values()),
        requirements=len(state["requirements"]),
        first_state_hash=earlier["first_state_hash"] if earlier else None,
    )


def damaged_record(run_id: str, reason: str) -> RunRecord:
    return RunRecord(
        run_id=run_id,
        vendor_name="",
        vendor_url="",
        started_at="",
        recorded_at=0,
        status="damaged",
        terminal_reason=reason,
        next_node=None,
        schema_version=0,
        code_version="",
        verified=0,
        requirements=0,
        first_state_hash=None,
    )


def checked_record(record: RunRecord, run_id: str) -> RunRecord:
    """A newer release may have other fields: its runs must show as newer, not as damaged."""
    blank = damaged_record(run_id, "")
    whole: RunRecord = {**blank, **record}
    if "schema_version" not in record or whole["run_id"] != run_id:
        raise ValueError("it is not this run's record")
    return {**whole, "schema_version": int(whole["schema_version"]), "recorded_at": float(whole["recorded_at"])}


def newest_first(records: Iterable[RunRecord | None]) -> list[RunRecord]:
    return sorted(filter(None, records), key=lambda record: record["recorded_at"], reverse=True)


def vendor_host(vendor_url: str) -> str:
    """What runs are indexed by: the end of the host. Unlike the list of public suffixes, this rule never changes."""
    labels = (urlsplit(vendor_url).hostname or "").split(".")
    under_a_country = len(labels[-1]) == 2 and "".join(labels[-2:-1]) in ("co", "com", "org", "net")
    return ".".join(labels[-3 if under_a_country else -2 :])
