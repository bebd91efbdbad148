"""The register as tables."""

from vendor_review.portfolio.register.model import VERDICTS, Entry, Register
from vendor_review.reports import wording
from vendor_review.reports.spreadsheets import Cell, Link, Sheet

_COLUMNS = {
    **{"Vendor": 26, "Website": 32, "Verdict": 17, "Policy": 11, "Reason": 48, "Open questions": 12, "To ask": 56},
    **{"What changed": 48, "Next review": 13, "Sign-off": 32, "Reviewed": 13, "Verified": 10, "Status": 18},
    **{"Run id": 38, "Row": 7},
}


def vendors_sheet(register: Register) -> Sheet:
    return Sheet("Register", _COLUMNS, [_row(entry) for entry in register.entries], frozen_columns=1)


def _row(entry: Entry) -> list[Cell]:
    return [
        entry.name,
        Link(entry.vendor.url, entry.vendor.url),
        VERDICTS[entry.verdict],
        entry.policy,
        entry.reason,
        len(entry.questions) if entry.reviewed else None,
        "; ".join(entry.questions),
        entry.changed,
        entry.next_review.isoformat(),
        entry.sign_off,
        entry.reviewed,
        entry.verified,
        entry.status,
        entry.run_id,
        entry.vendor.row,
    ]


def shared_sheet(register: Register) -> Sheet:
    rows: list[tuple[Cell, ...]] = [
        (name, len(users), "; ".join(register.entries[place].name for place in users), "; ".join(spellings))
        for name, spellings, users in register.shared
    ]
    return Sheet("Shared subprocessors", {"Subprocessor": 32, "Vendors": 10, "Used by": 80, "Listed as": 60}, rows, 1)


def notes_sheet(register: Register) -> Sheet:
    notes = [f"From {register.title}, on {register.day}.", wording.MEANING, register.subprocessor_coverage]
    notes += [wording.sentence(str(row)) for row in register.skipped]
    return Sheet("Notes", {"Note": 130}, [[note] for note in notes])
