"""`compare RUN…`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from vendor_review.api.exports import refuse_published
from vendor_review.api.many import report_of
from vendor_review.api.run import Run
from vendor_review.cli.output import DONE, print_json, print_rows, say
from vendor_review.errors import InputError, StoreError
from vendor_review.portfolio.comparison import Comparison, html
from vendor_review.portfolio.comparison.model import NOT_ASKED, override_note
from vendor_review.reports import wording
from vendor_review.reports.escaping import shortened
from vendor_review.reports.findings import FindingView
from vendor_review.reports.spreadsheets import csv_bytes, xlsx_bytes
from vendor_review.settings import typed_path
from vendor_review.state.hashing import content_hash
from vendor_review.store import open_store
from vendor_review.store.publishing import publish

_CELL_WIDTH = 32


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("runs", metavar="RUN", nargs="+", help="run ids, or the starts of them")
    parser.add_argument("--policy", metavar="FILE", help="apply this to all: low, standard, high or a TOML file")
    parser.add_argument("--out", metavar="PATH", help="write it there: an .html, .xlsx or .csv file, or a folder")


def run(arguments: Namespace) -> int:
    store = open_store()
    run_ids = list(dict.fromkeys(map(store.resolve, arguments.runs)))
    states = [Run(store, run_id).state for run_id in run_ids]
    comparison = Comparison([report_of(state, store, arguments.policy, with_previous=False) for state in states])
    path = _destination(arguments.out or store.home / "comparisons", run_ids, is_folder=not arguments.out)
    for state in states:
        refuse_published(path, state)
    try:
        publish(path, path.suffix[1:], _rendered(comparison, path.suffix.lower()))
    except StoreError as error:
        raise InputError(str(error)) from None
    if arguments.json:
        print_json(comparison.as_json())
        say(f"The comparison: {path}")
    else:
        _print(comparison)
        print("The comparison, in which each answer leads to its quote:", path, sep="\n")
    return DONE


def _destination(out: str | Path, run_ids: list[str], *, is_folder: bool) -> Path:
    path = typed_path(out).absolute()
    if is_folder or path.is_dir() or not path.suffix:
        return path / f"comparison-{content_hash(''.join(run_ids).encode())[-8:]}.html"
    return path


def _rendered(comparison: Comparison, suffix: str) -> bytes:
    match suffix:
        case ".html" | ".htm":
            return html.render(comparison)
        case ".xlsx":
            return xlsx_bytes([comparison.as_sheet()])
        case ".csv":
            return csv_bytes(comparison.as_sheet(), titles_as_keys=False)  # they are the vendors' names
    raise InputError(f"--out ends in {suffix}, but a comparison is written as .html, .xlsx or .csv")


def _print(comparison: Comparison) -> None:
    rows = [["Verdict", *comparison.verdicts]] if comparison.verdicts else []
    rows += [[line.title, *map(_short, line.cells)] for line in comparison.lines]
    print_rows(["", *comparison.names], rows)
    print("\n* has a qualifier" if any(cell.endswith("*") for row in rows for cell in row) else "")
    for name, report in zip(comparison.names, comparison.reports, strict=True):
        if status := wording.status_text(report.state):
            say(f"{name}: {status}")
    print(wording.MEANING)


def _short(finding: FindingView | None) -> str:
    if finding is None:
        return NOT_ASKED
    return shortened(override_note(finding) or finding.answer_text, _CELL_WIDTH) + "*" * bool(
        finding.state["qualifiers"]
    )
