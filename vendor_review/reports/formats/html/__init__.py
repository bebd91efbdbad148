"""The report as one page."""

import htpy as h

from vendor_review.reports.report import Report


def render(report: Report) -> bytes:
    rows = report.state["requirements"].values()
    return str(h.html[h.ul[(h.li[f"{row['title']}: {row['finding'] or 'unknown'}"] for row in rows)]]).encode()
