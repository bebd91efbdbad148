"""Finds the figure that belongs to a claim, among all those in and around its sentence."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vendor_review.language.values.durations import read_durations
from vendor_review.language.values.percents import read_percents
from vendor_review.language.vocabulary import IT, Vocabulary
from vendor_review.state.findings import Citation
from vendor_review.verification.clause import Clause
from vendor_review.verification.mention import Mention

_REPORT_TYPE = re.compile(r"\b(?:type?|tipo)[ -]?(?:(?:1|i) ?(?:&|and|/) ?)?(2|ii|two|1|i|one)\b")
_LONE_PERIODS = (("one_year", 12), ("one_month", 1))
_BARE_FIGURE = re.compile(r"[<>≤≥~]? ?\d[\d.,]* ?(?:%\+?|[a-zA-Z]+)")


class Figure(NamedTuple):
    value: str | int | float
    clause: Clause
    start: int
    end: int
    business_days: bool = False

    @property
    def span(self) -> Citation:
        return self.clause.span(self.start, self.end)


def figure_of(mention: Mention, kind: str, plausible: Sequence[float]) -> Figure | None:
    """The first figure that the wording ties to the claim, and to no other duty."""
    for clause, tie in _places(mention):
        found = figures_in(clause, kind) or _unnumbered(clause, mention.terms)
        found = [f for f in found if isinstance(f.value, str) or plausible[0] <= f.value <= plausible[1]]
        fitting = [figure for figure in found if _is_tied(figure, tie, mention.terms)]
        if fitting:
            return max(fitting, key=lambda figure: str(figure.value)) if kind == "report_type" else fitting[0]
    return None


def figures_in(clause: Clause, kind: str) -> list[Figure]:
    figures = _written_in(clause, kind)
    return [f for f in figures if not any(start < f.end and f.start < end for start, end in clause.struck)]


def _written_in(clause: Clause, kind: str) -> list[Figure]:
    if kind == "report_type":
        found = _REPORT_TYPE.finditer(clause.folded)
        return [Figure("type2" if m[1] in ("2", "ii", "two") else "type1", clause, *m.span()) for m in found]
    if kind == "percent":
        return [Figure(p.amount, clause, p.start, p.end) for p in read_percents(clause.text, clause.language)]
    durations = read_durations(clause.text, clause.language)
    return [Figure(getattr(d, kind), clause, d.start, d.end, d.business) for d in durations]


def _unnumbered(clause: Clause, terms: Vocabulary) -> list[Figure]:
    """ "The year before" is twelve months, for a rule that counts in months and has terms for it."""
    periods = [(terms[term].search(clause.folded), months) for term, months in _LONE_PERIODS if term in terms]
    return [Figure(months, clause, *found.span()) for found, months in periods if found]


def _places(mention: Mention) -> Iterator[tuple[Clause, str]]:
    """Where a figure may stand, each with the term that must tie it to the claim there."""
    clause, terms = mention.clause, mention.terms
    if "close_figure" in terms:
        yield clause, "close_figure"
    for own in (clause, *reversed(clause.openers), *clause.items, *filter(None, [mention.explanation, _tile(clause)])):
        yield own, "figure"
    following = clause.neighbour(1)
    if following and "figure_after" in terms and following.passage.kind != "heading":
        yield following, "figure_after"
    preceding = clause.neighbour(-1)
    if preceding and "figure_before" in terms and mention.has("refers_back"):
        yield preceding, "figure_before"


def _tile(clause: Clause) -> Clause | None:
    """A bare figure set in large type above the words that explain it."""
    for distance in (-1, -2):
        above = clause.neighbour(distance)
        if above is None or above.passage.card != clause.passage.card or len(above.text.split()) > 3:
            return None
        if _BARE_FIGURE.fullmatch(above.text):
            below = clause.neighbour(1)
            ambiguous = clause.passage.card is None and below and _BARE_FIGURE.fullmatch(below.text)
            return None if ambiguous else above
    return None


def _is_tied(figure: Figure, tie: str, terms: Vocabulary) -> bool:
    text = figure.clause.text
    marked = figure.clause.setting.plain(f"{text[: figure.start]} {IT} {text[figure.end :]}").replace(
        f"{IT} ,", f"{IT},"
    )
    if "other_figure" in terms and terms.has("other_figure", marked, marked):
        return False
    return tie not in terms or terms.has(tie, marked, marked)
