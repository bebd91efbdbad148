"""The register's folder. It holds each vendor's report too, so that it can be handed on whole."""

from dataclasses import replace
from pathlib import Path

from vendor_review.errors import DatabaseDownError, InputError, VendorReviewError
from vendor_review.portfolio.batch import Item
from vendor_review.portfolio.lists import SkippedRow
from vendor_review.portfolio.register import html
from vendor_review.portfolio.register.model import Entry, Register, entry_of, entry_without_report
from vendor_review.portfolio.register.sheets import notes_sheet, shared_sheet, vendors_sheet
from vendor_review.portfolio.schedule import next_review, runs_of, today
from vendor_review.reports import render
from vendor_review.reports.escaping import file_name
from vendor_review.reports.spreadsheets import csv_bytes, xlsx_bytes
from vendor_review.state.hashing import content_hash
from vendor_review.state.run import is_finished
from vendor_review.store import Store
from vendor_review.store.publishing import publish

_FILES = ("register.csv", "shared-subprocessors.csv", "register.xlsx", "register.html")


class RegisterWriter:
    def __init__(self, store: Store, source: Path, folder: Path, interval_days: int) -> None:
        self._store, self._source, self._folder, self._interval_days = store, source, folder, interval_days
        self._entries: dict[str, Entry] = {}
        if any((folder / name).exists() and (folder / name).samefile(source) for name in _FILES):
            raise InputError(f"the register would overwrite the list itself, {source}; choose another --out")
        try:
            (folder / "reports").mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot write the register in {folder}: {error.strerror}") from None

    def add(self, item: Item, trouble: str | None) -> Entry:
        """One run that cannot be read costs one row."""
        try:
            entry = entry_without_report(item.vendor, item.run_id, trouble, today()) if trouble else self._entry(item)
        except DatabaseDownError:
            raise
        except VendorReviewError as error:
            entry = entry_without_report(item.vendor, item.run_id, str(error), today())
        self._entries[item.run_id] = entry
        return entry

    def _entry(self, item: Item) -> Entry:
        report, key = item.report(self._store), item.vendor.key
        path = f"reports/{file_name(key)}-{content_hash(key.encode())[-6:]}.html"
        publish(self._folder / path, "html", render(report, "html"))
        runs = runs_of(self._store, item.vendor)
        runs = runs[next((place for place, run in enumerate(runs) if run["run_id"] == item.run_id), 0) :]
        entry = entry_of(item.vendor, report, next_review(self._store, runs, self._interval_days), path)
        last = next((run for run in runs if is_finished(run["status"])), None)
        if last and not entry.reviewed:
            return replace(entry, changed=f"Last reviewed on {last['started_at'][:10]}, in run {last['run_id'][:8]}.")
        return entry

    def write(self, items: list[Item], skipped: list[SkippedRow]) -> tuple[Register, list[Path]]:
        register = Register(self._source.name, today(), [self._entries[item.run_id] for item in items], skipped)
        vendors, shared = vendors_sheet(register), shared_sheet(register)
        workbook = xlsx_bytes([vendors, shared, notes_sheet(register)])
        bodies = (csv_bytes(vendors), csv_bytes(shared), workbook, html.render(register))
        paths = [self._folder / name for name in _FILES]
        for path, body in zip(paths, bodies, strict=True):
            publish(path, path.suffix[1:], body)
        return register, paths
