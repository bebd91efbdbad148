"""A checklist as a Markdown table."""

from vendor_review.checklist.model import Checklist

_VALUES = {
    "company": "the name",
    "price": "the lowest paid list price",
    "jurisdiction": "an ISO 3166 code, with the state for US, CA and AU",
    "companies": "the names",
    "places": "ISO 3166 codes, or `EU`",
    "report_type": "`type1` or `type2`",
}


def requirements_table(checklist: Checklist) -> str:
    rows = [("Id", "Question", "`yes` means", "`no` means", "Value"), ("---",) * 5]
    for entry in checklist.requirements.values():
        kind = entry.value_kind or ""
        rows.append((f"`{entry.id}`", entry.question, entry.yes_means, entry.no_means, _VALUES.get(kind, kind)))
    return "\n".join(f"| {' | '.join(map(_cell, row))} |" for row in rows)


def _cell(text: str) -> str:
    return text.replace("|", "\\|").replace("<", "&lt;")
