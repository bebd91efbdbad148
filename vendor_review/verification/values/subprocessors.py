"""The third parties that process customer data; or that there are none, or that their list is not public."""

from collections import Counter
from dataclasses import replace
from functools import reduce

from vendor_review.language.text import fold
from vendor_review.language.values.suppliers import family, read_known_suppliers, trade_of
from vendor_review.language.values.vocabulary import Words
from vendor_review.state.findings import Conflict
from vendor_review.verification import checks
from vendor_review.verification.clause import Clause
from vendor_review.verification.reading import NO_LEAD, Outcome, Reading, RefutedError
from vendor_review.verification.settling import conflict
from vendor_review.verification.values.context import above, cite, is_struck, listed, words_for
from vendor_review.verification.values.supplier_entries import Entry
from vendor_review.verification.values.supplier_lists import SupplierList, list_under, opening_of

_CHECKS = ["introduced_as_suppliers", "names_not_categories", "current", "not_cookies_or_integrations"]
_IN_TEXT, _LISTED, _LISTED_AS_SUBPROCESSORS = 1, 2, 3
_PAGES = ("subprocessors", "dpa", "privacy", "security", "ai", "terms")
_SIDE_TRADES = ("payments", "website_tracking")  # a list of only these leaves out who holds the data
_FEWEST_IN_TEXT = 3
_LONGEST_ITEM = 160
_NAMES_IN_SENTENCE = 5


def read_list(clause: Clause) -> Reading:
    words = words_for("suppliers", clause)
    opening = opening_of(clause)
    if opening is None:
        raise RefutedError("nothing introduces it as a list of the vendor's suppliers", NO_LEAD)
    found = list_under(opening)
    strength = _strength(found, words)
    names = [entry.name for entry in found.entries]
    partial = _is_partial(found, words)
    cited = [other for entry in found.entries for other in (entry.clause, *entry.support)]
    return Reading(
        opening,
        "yes",
        cite(
            [*cited, found.entries[0].clause.header_clause, opening if opening.page.kind != "subprocessors" else None]
        ),
        _sentence(names),
        value=names,
        value_spans=[entry.clause.span(entry.start, entry.end) for entry in found.entries],
        details={
            "subprocessors": [{"name": e.name, "purpose": e.purpose, "country": e.country} for e in found.entries],
            "partial": partial,
        },
        qualifiers=["partial list"] * partial,
        checks=_CHECKS,
        strength=strength,
    )


def _strength(found: SupplierList, words: Words) -> int:
    opening = found.opening
    if not found.entries:
        promise = words.has("subprocessor", opening.folded) + 2 * words.has("points_elsewhere", opening.folded)
        raise RefutedError("it speaks of suppliers, but names none", promise=promise or NO_LEAD)
    explicit = found.explicit or words.has("subprocessor", fold(found.entries[0].clause.header))
    pages = _PAGES if found.laid_out else _PAGES[:3]
    declared = any(words.has("for_us", one.folded) or words.has("helpers", one.folded) for one in found.introduction)
    if not (explicit or declared) and (opening.page.kind not in pages or "cookie" in opening.source.url):
        raise RefutedError("the companies are not named as processors of customer data", NO_LEAD)
    is_one_kind = opening.page.kind != "subprocessors" and words.has("one_kind", opening.folded)
    if (is_one_kind or not found.laid_out) and any(
        words.has("listed_elsewhere", clause.folded) for clause in found.section
    ):
        raise RefutedError("it names some suppliers in passing, and keeps the list itself elsewhere", promise=3)
    if not _is_a_list(found, explicit, declared, words):
        raise RefutedError("it names a supplier in passing, and is no list of them", promise=2)
    return _IN_TEXT if not found.laid_out else _LISTED_AS_SUBPROCESSORS if explicit and not is_one_kind else _LISTED


def _is_a_list(found: SupplierList, explicit: bool, declared: bool, words: Words) -> bool:
    """The less a page says outright, the more names it takes."""
    names = sum(not _only_tracks_visitors(entry.name) for entry in found.entries)
    first, title = found.entries[0], found.opening.folded
    is_item = found.laid_out and (first.clause.passage.kind != "sentence" or first.clause.is_fragment or names > 1)
    if explicit and names and (is_item or _is_named_as_subprocessor(first, words)):
        return True
    if all(_trade(entry.name) in _SIDE_TRADES for entry in found.entries):
        return False
    is_bare_table = first.clause.header_clause is found.opening and not words.has("supplier_column", title)
    if is_bare_table or words.has("vague_title", title):
        return names >= 2 and any(_trade(entry.name) for entry in found.entries)  # it may list the parties
    if not found.laid_out:
        earnest = [entry for entry in _in_earnest(found.entries, words) if not _is_of_one_kind(entry, words)]
        return len(earnest) >= _FEWEST_IN_TEXT and sum(_trade(entry.name) is not None for entry in earnest) > 1
    if found.opening.page.kind == "terms" and not declared:  # terms also list the third parties whose own terms apply
        return (
            sum(
                bool(entry.purpose) and not entry.support and len(entry.clause.text) < _LONGEST_ITEM
                for entry in found.entries
            )
            >= 3
        )
    are_short = all(len(entry.clause.text) < _LONGEST_ITEM for entry in found.entries)
    return (names if are_short else len(_in_earnest(found.entries, words))) >= 2


def _in_earnest(entries: list[Entry], words: Words) -> list[Entry]:
    """Without the one or two names that a sentence gives as mere examples of a category."""
    named = [entry for entry in entries if not _only_tracks_visitors(entry.name)]
    per_sentence = Counter(entry.clause for entry in named)
    return [
        entry
        for entry in named
        if per_sentence[entry.clause] >= _FEWEST_IN_TEXT or not words.has("example", entry.clause.folded[: entry.start])
    ]


def _is_of_one_kind(entry: Entry, words: Words) -> bool:
    return bool(words.starts("payment_providers", entry.clause.folded)) and _trade(entry.name) in (None, "payments")


def _is_named_as_subprocessor(entry: Entry, words: Words) -> bool:
    """Outright, and not for one feature only."""
    folded = entry.clause.folded
    said = words.ends("subprocessor_is", folded[: entry.start]) or words.starts("is_subprocessor", folded, entry.end)
    return bool(said) and not words.has("one_kind", folded)


def _only_tracks_visitors(name: str) -> bool:
    return _trade(name) == "website_tracking"


def _trade(name: str) -> str | None:
    return next((trade_of(known.name) for known in read_known_suppliers(name)), None)


def _is_partial(found: SupplierList, words: Words) -> bool:
    for clause in found.section:
        if len(clause.text) < 60 and (more := words["more_pages"].search(clause.folded)):
            return not more["total"] or int(more["total"]) > len(found.entries)
    if found.opening.page.kind == "subprocessors" and found.laid_out:
        return False
    first = found.entries[0].clause
    return not found.laid_out or any(
        words.has("partial", other.folded) for other in (found.opening, *first.lead_in_clauses[:1])
    )


def _sentence(names: list[str]) -> str:
    more = len(names) - _NAMES_IN_SENTENCE
    shown = [*names[:_NAMES_IN_SENTENCE], f"{more} more"] if more > 1 else names
    joined = listed(shown, "; " if any("," in name for name in shown) else ", ")
    return f"Names {len(names)} subprocessor{'s' * (len(names) > 1)}: {joined.rstrip('.')}."


def read_no_list(clause: Clause) -> Reading:
    words = words_for("suppliers", clause)
    checks.statement(clause)
    uses_none = words.has("uses_none", clause.folded)
    if not (uses_none or words.has("not_public", clause.folded)) or is_struck(clause, 0, len(clause.text)):
        raise RefutedError("it does not say that there are no subprocessors, or no public list", NO_LEAD)
    topic = [] if uses_none else _topic_of_list(clause, words)
    if uses_none and words.has("conditional", f"{clause.folded} | {above(clause)}"):
        raise RefutedError(
            "it holds only on a condition, for a supplier, or for one way of running the product", promise=2
        )
    sentence = "Says that it uses no subprocessors." if uses_none else "Does not publish its list of subprocessors."
    return Reading(
        clause, "no", cite([clause, *topic]), sentence, checks=["statement", "unconditional"], strength=1 + uses_none
    )


def _topic_of_list(clause: Clause, words: Words) -> list[Clause]:
    """The line before "We do not publish it", which must show that this is the list of subprocessors."""
    if words.has("subprocessor", clause.folded) or words.has("provider", clause.folded):
        return []
    earlier = clause.neighbour(-1)
    if earlier and words.has("subprocessor", earlier.folded) and words.has("list", f"{earlier.folded} {clause.folded}"):
        return [earlier]
    raise RefutedError("it does not say that the list is that of its subprocessors", NO_LEAD)


def choose(readings: list[Reading]) -> Outcome:
    lists = sorted((reading for reading in readings if reading.answer == "yes"), key=_rank, reverse=True)
    denial = next((reading for reading in readings if reading.answer == "no"), None)
    if not lists or (denial and lists[0].strength == _IN_TEXT):
        return Outcome(denial)
    parts = [
        part for part in lists if part.clause.source is lists[0].clause.source and _rank(part)[0] == _rank(lists[0])[0]
    ]
    best = reduce(_merged, sorted(parts, key=lambda part: -len(_names(part))))
    conflicts = _omissions(best, lists)
    if denial and denial.strength > 1:
        explanation = "The site says that it uses no subprocessors, and also names some. The list prevails."
        conflicts.append(conflict(best, denial, explanation, settled=True))
    return Outcome(best, conflicts)


def _names(reading: Reading) -> list[str]:
    return reading.value if isinstance(reading.value, list) else []


def _rank(reading: Reading) -> tuple[int, ...]:
    page = reading.clause.page
    place = _PAGES.index(page.kind) if page.kind in _PAGES[:2] else 2
    return reading.strength > _IN_TEXT, -place, reading.strength, not page.side_terms, len(_names(reading))


def _merged(first: Reading, second: Reading) -> Reading:
    """Two parts of one page's list."""
    families = {family(name) for name in _names(first)}
    new = [index for index, name in enumerate(_names(second)) if family(name) not in families]
    if not new or not (first.details and second.details):
        return first
    names = _names(first) + [_names(second)[index] for index in new]
    described = first.details["subprocessors"] + [second.details["subprocessors"][index] for index in new]
    return replace(
        first,
        value=names,
        sentence=_sentence(names),
        citations=first.citations + [citation for citation in second.citations if citation not in first.citations],
        value_spans=first.value_spans + [second.value_spans[index] for index in new],
        details={**first.details, "subprocessors": described},
    )


def _omissions(best: Reading, lists: list[Reading]) -> list[Conflict]:
    """Another page's list of subprocessors that names companies which the chosen one leaves out."""
    known = {family(word) for name in _names(best) for word in name.split()}
    for other in lists:
        if other.strength == _LISTED_AS_SUBPROCESSORS and other.clause.source is not best.clause.source:
            missing = [
                index for index, name in enumerate(_names(other)) if not known & set(map(family, name.split()[:1]))
            ]
            if missing and not best.details.get("partial"):
                at = other.value_spans[missing[0]]
                citation = next(cited for cited in other.citations if cited["start"] <= at["start"] < cited["end"])
                names = listed([_names(other)[index] for index in missing[:_NAMES_IN_SENTENCE]])
                explanation = f"Another page also names {names.rstrip('.')}. The most binding list is shown."
                return [conflict(best, replace(other, citations=[citation]), explanation, settled=True)]
    return []
