"""Which run stands for each vendor of a list.

The ids are chosen and written down before any work begins. That plan is kept until the register is written, so the
same command after a death finds the same runs.
"""

import json
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout

from vendor_review.api.many import Intake, ReviewOptions, report_of
from vendor_review.api.run import Run
from vendor_review.errors import DatabaseDownError, InputError, RunBusyError, VendorReviewError
from vendor_review.portfolio.lists import SkippedRow, Vendor, VendorList
from vendor_review.portfolio.schedule import next_review, runs_of, today
from vendor_review.reports import Report
from vendor_review.reports.escaping import file_name
from vendor_review.state.hashing import content_hash
from vendor_review.state.run import RunSettings, is_finished
from vendor_review.store import Store
from vendor_review.store.files import explained, write_atomically
from vendor_review.store.migrations import compatibility
from vendor_review.store.records import RunRecord

# Older work is begun afresh: a review should not mix pages from different weeks.
CONTINUE_WITHIN_SECONDS = 7 * 24 * 3600


@dataclass(frozen=True)
class Item:
    vendor: Vendor
    intake: Intake
    run_id: str
    status: str | None  # when the plan was made; None if the run was yet to be recorded
    due: bool = True  # if not, it is only listed in the register
    continued: bool = False  # the batch had planned it before it was stopped

    @property
    def needs_work(self) -> bool:
        return not is_finished(self.status or "")

    def report(self, store: Store) -> Report:
        """Under the policy that the list gives today, which a run that is not due may not have had."""
        state, policy = Run(store, self.run_id).state, self.intake.policy
        return report_of(
            state, store, None if state["settings"]["policy"] == self.intake.settings["policy"] else policy
        )

    def record(self, store: Store) -> None:
        if store.record(self.run_id) is None:
            self.intake.record(self.run_id, self.vendor.url)


class Batch:
    def __init__(self, store: Store, path: Path, listed: VendorList, options: ReviewOptions) -> None:
        self.store = store
        self.skipped = list(listed.skipped)
        identity = content_hash(json.dumps([str(path.resolve()), store.location]).encode())[-8:]
        self.folder = store.home / "batches" / f"{file_name(path.stem)}-{identity}"
        self._options = options
        self._intakes: dict[str | None, Intake] = {None: Intake(store, options)}
        self._vendors = [vendor for vendor in listed.vendors if self._admit(vendor)]
        self.skipped.sort(key=lambda entry: entry.row)
        if not self._vendors:
            raise InputError(f"{path}: it lists no vendor that can be reviewed ({self.skipped[0]})")

    def _admit(self, vendor: Vendor) -> bool:
        try:
            if vendor.policy not in self._intakes:
                self._intakes[vendor.policy] = Intake(self.store, {**self._options, "policy": vendor.policy})
        except InputError as error:
            self.skipped.append(SkippedRow(vendor.row, str(error)))
        return vendor.policy in self._intakes

    @contextmanager
    def held(self) -> Iterator[None]:
        lock = FileLock(self.folder / "lock", timeout=0)
        with explained("write in", self.folder):
            try:
                lock.acquire()
            except Timeout:
                raise RunBusyError("another batch is working on this list; wait for it, or stop it") from None
        try:
            yield
        finally:
            lock.release()

    def plan_all(self) -> list[Item]:
        items = [self._continued(vendor) or self._to_review(vendor) for vendor in self._vendors]
        planned = {**self._planned, **{item.vendor.key: item.run_id for item in items}}
        write_atomically(self.folder / "plan.json", json.dumps(planned).encode())
        return items

    def plan_due(self, interval_days: int) -> list[Item]:
        """This needs no written plan: a vendor whose review has finished is no longer due."""
        return [self._not_due(vendor, interval_days) or self._to_review(vendor) for vendor in self._vendors]

    def has_ended(self) -> bool:
        """Whether every planned run has, as workers leave them when nobody waits for the register."""
        records = (self.store.record(self._planned[v.key]) for v in self._vendors if v.key in self._planned)
        return all(record and record["status"] != "running" for record in records)

    def forget_plan(self) -> None:
        self._planned = {}
        with explained("remove the plan in", self.folder):
            (self.folder / "plan.json").unlink(missing_ok=True)

    @cached_property
    def _planned(self) -> dict[str, str]:
        with suppress(OSError, ValueError, TypeError):
            return dict(json.loads((self.folder / "plan.json").read_bytes()))
        return {}

    def _continued(self, vendor: Vendor) -> Item | None:
        run_id = self._planned.get(vendor.key)
        record = self.store.record(run_id) if run_id else None
        if record and self._can_stand_for(record, vendor):
            return Item(vendor, self._intakes[vendor.policy], record["run_id"], record["status"], continued=True)
        return None

    def _not_due(self, vendor: Vendor, interval_days: int) -> Item | None:
        runs = runs_of(self.store, vendor)
        if next_review(self.store, runs, interval_days) <= today() or self._settings_of(runs[0]) is None:
            return None
        return Item(vendor, self._intakes[vendor.policy], runs[0]["run_id"], runs[0]["status"], due=False)

    def _to_review(self, vendor: Vendor) -> Item:
        intake, last = self._intakes[vendor.policy], next(iter(runs_of(self.store, vendor)), None)
        if last and not is_finished(last["status"]) and self._can_stand_for(last, vendor):
            return Item(vendor, intake, last["run_id"], last["status"])
        return Item(vendor, intake, str(uuid.uuid4()), None)

    def _can_stand_for(self, record: RunRecord, vendor: Vendor) -> bool:
        return (
            time.time() - record["recorded_at"] < CONTINUE_WITHIN_SECONDS
            and record["vendor_url"] == vendor.url
            and compatibility(record).kind != "cannot_resume"
            and self._settings_of(record) == self._intakes[vendor.policy].settings
        )

    def _settings_of(self, record: RunRecord) -> RunSettings | None:
        """None if the run is damaged, so that its vendor is reviewed afresh."""
        try:
            return Run(self.store, record["run_id"]).state["settings"]
        except DatabaseDownError:
            raise
        except VendorReviewError:
            return None
