"""The report for programs."""

import json
from typing import Any

from vendor_review.reports.report import Report

_FIELDS = ("run_id", "status", "terminal_reason", "vendor_name", "vendor_url", "pages_fetched", "cost_usd")


def as_json(report: Report) -> dict[str, Any]:
    state: dict[str, Any] = dict(report.state)
    return {key: state[key] for key in (*_FIELDS, "requirements", "evidence", "contradictions", "errors", "notes")}


def render(report: Report) -> bytes:
    return json.dumps(as_json(report), indent=2).encode()
