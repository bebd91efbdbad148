"""The report as Markdown."""

from vendor_review.reports.report import Report


def render(report: Report) -> bytes:
    rows = report.state["requirements"].items()
    return "".join(f"- {name}: {entry['answer'] or 'unknown'}\n" for name, entry in rows).encode()
