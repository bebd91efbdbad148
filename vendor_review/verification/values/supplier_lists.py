"""The list of suppliers that a title, a sentence or a table's header introduces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from vendor_review.language.text import fold
from vendor_review.language.values.suppliers import family
from vendor_review.language.values.vocabulary import Words
from vendor_review.language.vocabulary import US
from vendor_review.verification.clause import Clause, Setting
from vendor_review.verification.values.context import above, is_struck, words_for
from vendor_review.verification.values.supplier_entries import Entry
from vendor_review.verification.values.supplier_lines import in_lines
from vendor_review.verification.values.supplier_names import certain_names, leading_name
from vendor_review.verification.values.supplier_sentences import fellow_objects, in_sentences
from vendor_review.verification.values.supplier_tables import in_tables

_LONGEST_SECTION = 1500  # passages
_LONGEST_PASSAGE = 4000


@dataclass(frozen=True)
class SupplierList:
    opening: Clause
    section: list[Clause]
    entries: list[Entry]
    laid_out: bool  # as rows, lines or cards, and not in running text
    explicit: bool  # the page calls them subprocessors

    @property
    def introduction(self) -> list[Clause]:
        return [*self.opening.heading_clauses[:1], self.opening, *self.section[:3]]


def opening_of(clause: Clause) -> Clause | None:
    """What introduces the list that a passage belongs to. It may be the passage itself."""
    words = words_for("suppliers", clause)
    if clause.page.kind == "subprocessors":
        passages = clause.document.passages
        return clause.setting.clause(next((i for i, passage in enumerate(passages) if passage.region == "main"), 0))
    candidates = (clause, clause.header_clause, *clause.lead_in_clauses, *clause.heading_clauses[:2])
    return next((other for other in candidates if other and _opens_list(other, words)), None)


def _opens_list(clause: Clause, words: Words) -> bool:
    if _is_header(clause):
        cells = clause.folded.split("|")
        described = any(words.has("purpose_column", cell) or words.has("place_column", cell) for cell in cells)
        named = any(len(cell) < 40 and words.has("supplier_column", cell) for cell in cells[:2])
        return described and (named or clause.page.kind in ("privacy", "dpa"))
    if clause.cells or (clause.page.kind == "dpa" and words.has("agreement_title", clause.folded)):
        return False
    if clause.passage.kind == "heading" and _is_their_annex(clause, words):
        return True
    is_label = clause.passage.kind in ("heading", "term") or (clause.is_fragment and not clause.passage.is_link)
    is_label = is_label or clause.is_question
    return (is_label and len(clause.text) < 100 and words.has("title", clause.folded)) or words.has(
        "introduces", clause.folded
    )


def _is_their_annex(title: Clause, words: Words) -> bool:
    """An annex need not say what it lists if the clause on subprocessors does: "those in Annex 2 are approved"."""
    annex = words.starts("annex", title.folded)
    if annex is None or title.page.kind not in ("dpa", "terms"):
        return False
    return annex[0] in _annexes_of_subprocessors(title.setting, words)


@lru_cache(maxsize=8)
def _annexes_of_subprocessors(setting: Setting, words: Words) -> set[str]:
    return {
        reference[1]
        for clause in map(setting.clause, range(len(setting.source.document.passages)))
        for reference in words.pattern(r"(?<!\w){lists_in} ({annex})(?!\w)").finditer(clause.folded)
        if words.has("subprocessor", f"{clause.folded} | {above(clause)}")
    }


def _is_header(clause: Clause) -> bool:
    return clause.passage.table is not None and clause.header_clause is None and not clause.cells


@lru_cache(maxsize=64)
def list_under(opening: Clause) -> SupplierList:
    words = words_for("suppliers", opening)
    section = [clause for clause in _section(opening, words) if len(clause.text) <= _LONGEST_PASSAGE]
    if not any(
        len(clause.cells) > 1 or clause.passage.kind != "sentence" or certain_names(clause.text) for clause in section
    ):
        return SupplierList(opening, section, [], laid_out=False, explicit=False)
    explicit = opening.page.kind == "subprocessors" or words.has("subprocessor", f"{opening.folded} | {above(opening)}")
    section = [clause for clause in section if not _is_elsewhere(clause, opening, words)]
    rows = _suppliers(in_tables(section, explicit, words), words)
    lines = in_lines(section, explicit, bool(rows), words)
    laid_out = _suppliers(_with_fellows(rows + lines, section, words), words)
    in_text = _suppliers(_with_fellows(in_sentences(section, words), section, words), words, by_family=True)
    in_one_sentence = len(laid_out) > 1 and len({entry.clause for entry in laid_out}) == 1
    if rows or (len(laid_out) >= min(len(in_text), 2) and not in_one_sentence):
        return SupplierList(opening, section, laid_out, laid_out=True, explicit=explicit)
    return SupplierList(opening, section, in_text, laid_out=False, explicit=explicit)


def _with_fellows(found: list[Entry], section: list[Clause], words: Words) -> list[Entry]:
    return sorted(found + fellow_objects(found, section, words), key=lambda entry: entry.clause.index)


def _section(opening: Clause, words: Words) -> list[Clause]:
    rest = _after(opening)
    if opening.page.kind == "subprocessors":
        return [opening, *(clause for clause in rest if clause.passage.region == "main")]
    if _is_header(opening):
        return list(takewhile(lambda clause: clause.passage.table == opening.passage.table, rest))
    belongs = _stands_under if opening.passage.kind == "heading" else _goes_on_from
    return [
        opening,
        *takewhile(lambda clause: clause.passage.region != "footer" and belongs(clause, opening, words), rest),
    ]


def _after(opening: Clause) -> Iterator[Clause]:
    last = min(len(opening.document.passages), opening.index + _LONGEST_SECTION)
    return map(opening.setting.clause, range(opening.index + 1, last))


def _stands_under(clause: Clause, title: Clause, words: Words) -> bool:
    if clause.passage.kind != "heading" or clause.passage.lead_in is not None:
        return True
    return title in clause.heading_clauses or _is_a_name(clause, words)


def _goes_on_from(clause: Clause, opening: Clause, words: Words) -> bool:
    if opening.passage.kind == "table_row":
        return False
    if opening in clause.lead_in_clauses or clause.passage.block == opening.passage.block:
        return True
    earlier = clause.neighbour(-1)
    if earlier and earlier.passage.card == clause.passage.card not in (None, opening.passage.card):
        return True  # the rest of a supplier's card
    if clause.passage.kind == "heading" and clause.passage.lead_in is None:
        is_part = opening.passage.heading is not None and opening.passage.heading == clause.passage.heading
        return _is_a_name(clause, words) or (is_part and opening.text.endswith(":"))
    if opening.passage.kind == "list_item":
        return False
    if opening.is_question and clause is opening.caption:
        return True
    in_record = clause.previous_clause is not None or (earlier is not None and earlier.passage.kind == "heading")
    return clause.passage.kind != "sentence" or clause.is_fragment or in_record or _is_a_name(clause, words)


def _is_a_name(clause: Clause, words: Words) -> bool:
    name = leading_name(clause.text, words)
    return name is not None and name.certain


def _is_elsewhere(clause: Clause, opening: Clause, words: Words) -> bool:
    """It belongs to a list of former suppliers, of cookies, or of what customers connect themselves."""
    titles = [*([clause] if clause.passage.kind == "heading" else []), *clause.heading_clauses[:3]]
    if any(_titles_another_list(title, opening) for title in titles):
        return True
    if any(
        words.has("other_lead_in", other.folded) and not _is_a_name(other, words)
        for other in clause.lead_in_clauses[:1]
    ):
        return True
    if _is_withheld_from(clause, words) or _is_social_link(clause, words):
        return True
    if clause.cells:
        status = " | ".join(text for column, (_, text) in enumerate(clause.cells) if column == 0 or len(text) < 30)
        is_dropped = words.has("dropped", fold(status)) or words.has("disowned", clause.folded)
        return is_dropped or words.has("other_table", fold(clause.header))
    return words.has("dropped", clause.folded[:250]) or (
        words.has("connected", clause.folded) and not _is_a_name(clause, words)
    )


def _is_social_link(clause: Clause, words: Words) -> bool:
    """One of a row of links to the vendor's profiles."""
    if not clause.passage.is_link:
        return False
    links = [other for other in map(clause.neighbour, (-1, 0, 1)) if other and other.passage.is_link]
    profiles = [link for link in links if words["social"].fullmatch(link.folded)]
    return clause in profiles and len(profiles) > 1


def _is_withheld_from(clause: Clause, words: Words) -> bool:
    """ "We never send data to" the names that follow."""
    if any(words.ends("withheld", lead_in.folded) for lead_in in clause.lead_in_clauses[:1]):
        return True
    return words.has("withheld", clause.folded) and any(
        words.ends("withheld", clause.folded[: name.start]) for name in certain_names(clause.text)[:1]
    )


@lru_cache(maxsize=256)
def _titles_another_list(title: Clause, opening: Clause) -> bool:
    words = words_for("suppliers", title)
    if len(title.text) > 90 or _is_a_name(title, words):
        return False
    if words.has("title", title.folded) and words.has("and", title.folded):
        return False  # "Service providers and cookies"
    is_page_title = title.passage.heading is None and title.index < opening.index
    return words.has("never_a_list" if is_page_title else "other_list", title.folded)


def _suppliers(found: list[Entry], words: Words, by_family: bool = False) -> list[Entry]:
    """Each supplier once, and not the vendor itself."""
    kept: dict[str, Entry] = {}
    names: list[str] = []
    for entry in found:
        name = entry.name
        repeats = not entry.clause.cells and any(_overlap(name, other) for other in names)
        if not repeats and not is_struck(entry.clause, entry.start, entry.end) and not _is_the_vendor(entry, words):
            kept.setdefault(family(name) if by_family else name.casefold(), entry)
            names.append(name)
    return list(kept.values())


def _overlap(first: str, second: str) -> bool:
    return _words_of(first) <= _words_of(second) or _words_of(second) <= _words_of(first)


@lru_cache(maxsize=_LONGEST_SECTION)
def _words_of(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", name.casefold()))


def _is_the_vendor(entry: Entry, words: Words) -> bool:
    """By its brand, or by what the page says of the company."""
    if entry.clause.vendor.masked(entry.name).startswith(US):
        return True
    text, name = entry.clause.document.text, entry.name.rstrip(".")
    places = [found.span() for found in re.finditer(re.escape(name), text)] if " " in name else []
    return any(
        "©" in text[max(0, start - 14) : start] or words.starts("is_the_vendor", fold(text[end : end + 60]))
        for start, end in places
    )
