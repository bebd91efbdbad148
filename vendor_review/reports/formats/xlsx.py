"""The report as a workbook."""

from datetime import datetime

from vendor_review.reports import sheets
from vendor_review.reports.report import Report
from vendor_review.reports.spreadsheets import xlsx_bytes

_SHEETS = (
    sheets.summary_sheet,
    sheets.findings_sheet,
    sheets.evidence_sheet,
    sheets.subprocessors_sheet,
    sheets.plans_sheet,
    sheets.pages_sheet,
)


def render(report: Report) -> bytes:
    created = datetime.fromisoformat(report.state["started_at"]).replace(tzinfo=None)
    return xlsx_bytes([sheet(report) for sheet in _SHEETS], created)
