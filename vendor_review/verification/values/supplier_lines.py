"""Suppliers that each have a line, a list item or a card."""

import re
from collections import Counter
from dataclasses import replace

from vendor_review.language.text import fold
from vendor_review.language.values.vocabulary import Words
from vendor_review.language.vocabulary import US
from vendor_review.verification.clause import Clause
from vendor_review.verification.values.supplier_entries import Entry, country_in, is_never_a_word, is_place, purpose_in
from vendor_review.verification.values.supplier_names import enumerated, leading_name
from vendor_review.verification.values.supplier_sentences import named_in

_RECORD = 6  # passages that describe one supplier on a card
_RELATIVE = (", which ", ", who ")
_SEPARATORS = "(—–-:,|•·\n"


def in_lines(section: list[Clause], explicit: bool, beside_table: bool, words: Words) -> list[Entry]:
    """Lines that start with a well-known name, lines shaped like them, and lines that give a category its names."""
    lines = [clause for clause in section if clause.passage.table is None and _starts_line(clause)]
    named = [Entry(clause, *name) for clause in lines if (name := leading_name(clause.text, words))]
    named = _set_off([entry for entry in named if US not in entry.clause.vendor.masked(entry.name)], beside_table)
    kept = _proven_by_shape([entry for entry in named if entry.certain or not _is_a_topic(entry, words)], explicit)
    starts = {entry.clause.index for entry in kept}
    others = [line for line in lines if not starts & {line.index, line.passage.heading, line.passage.lead_in}]
    described = [_described(entry, starts, words) for entry in kept]
    return [one for entry in described for one in _with_partners(entry, words)] + _under_categories(others, words)


def _with_partners(entry: Entry, words: Words) -> list[Entry]:
    """ "Stripe and Paddle: payments" gives both the same purpose."""
    head = re.match(r"[^:—–]{0,80}?(?= ?[:—–]| - |$)", entry.clause.text)
    if head is None or not words.pattern(r"(?: \([^()]*\))?(?:, | {and} | / )[A-Z]").match(entry.rest):
        return [entry]
    names = [name for name in enumerated(head[0], words) if name.start >= entry.end and name.certain]
    entry = replace(entry, purpose=purpose_in(entry.clause.text[head.end() :])) if names else entry
    return [entry, *(replace(entry, start=name.start, end=name.end) for name in names)]


def _starts_line(clause: Clause) -> bool:
    earlier = clause.previous_clause
    return earlier is None or earlier.passage.kind == "heading" or clause.document.format == "pdf"


def _set_off(named: list[Entry], beside_table: bool) -> list[Entry]:
    """Among short lines that run on from a name, as in "Brevo account emails", one may be a whole sentence."""
    clear = [entry for entry in named if _is_set_off(entry, beside_table)]
    run_on = [entry for entry in named if entry.certain and re.match(r" [a-z]", entry.rest)]
    shapes = Counter(_shape(entry) for entry in run_on if entry in clear)
    return [entry for entry in named if entry in clear or (entry in run_on and shapes[_shape(entry)] > 1)]


def _is_set_off(entry: Entry, beside_table: bool) -> bool:
    """A sentence that merely starts with a name is no entry, unless it is an item of a list."""
    passage, mark = entry.clause.passage, entry.rest.lstrip(" .")[:1]
    if passage.kind == "control" or (passage.is_link and mark not in _SEPARATORS):
        return False
    is_numbered = entry.start > 0 and entry.rest.startswith(", for ")
    is_name = entry.certain or is_numbered or (passage.kind == "list_item" and entry.rest.startswith(_RELATIVE))
    if not is_name and mark == "," and (passage.kind == "sentence" or entry.rest[2:3].islower()):
        return False  # "Additionally, ..."
    if beside_table:
        return entry.certain and (passage.kind == "list_item" or mark in ("—", "–", ":"))
    return passage.kind != "sentence" or entry.clause.is_fragment or mark in _SEPARATORS or mark.isupper()


def _is_a_topic(entry: Entry, words: Words) -> bool:
    """Capitalised words that name a subject, such as "Mergers" or "Corporate Restructuring", and no company."""
    if entry.is_coined:
        return False
    name = fold(entry.name)
    if " " not in name:
        return not _is_located(entry)
    return (
        bool(words["generic"].fullmatch(name.split()[0])) or words.has("abstract", name) or _titles_prose(entry, words)
    )


def _is_located(entry: Entry) -> bool:
    below = filter(None, map(entry.clause.neighbour, (1, 2)))
    return bool(country_in(entry.rest)) or any(is_place(line.text.rpartition(":")[2]) for line in below)


def _titles_prose(entry: Entry, words: Words) -> bool:
    """What stands under a supplier's name is about the supplier; under "Due Diligence" it is about us and you."""
    below = entry.clause.neighbour(1)
    if entry.rest.strip(" .:") or below is None or not below.text.endswith((".", ":")):
        return False
    opening = " ".join(below.plain.split()[:3])
    return entry.name.split()[0] not in below.text and words.has("party", opening)


def _proven_by_shape(named: list[Entry], explicit: bool) -> list[Entry]:
    candidates = [entry for entry in named if entry.certain or is_never_a_word(entry)]
    repeated = {name for name, count in Counter(entry.name for entry in candidates).items() if count > 2}
    candidates = [entry for entry in candidates if entry.certain or entry.name not in repeated]
    alike = Counter(map(_shape, candidates))
    certain = Counter(_shape(entry) for entry in candidates if entry.certain)
    coined = Counter(_shape(entry) for entry in candidates if entry.is_coined)
    bare = {entry.clause.index for entry in candidates if entry.certain and not entry.rest}

    def is_proven(entry: Entry) -> bool:
        if entry.is_coined and not entry.rest and {entry.clause.index - 1, entry.clause.index - 2} <= bare:
            return explicit  # the last of a column of names
        shape = _shape(entry)
        is_item = entry.clause.passage.kind == "list_item" and len(entry.name.split()) <= 2
        is_coined = is_item and entry.is_coined
        if explicit:
            return certain[shape] > 0 or (
                is_item and alike[shape] > 1 and (coined[shape] > 1 or bool(country_in(entry.rest)))
            )
        return certain[shape] * 2 >= alike[shape] or certain[shape] > 2 or (is_coined and certain[shape] > 0)

    return [entry for entry in candidates if entry.certain or is_proven(entry)]


def _shape(entry: Entry) -> tuple[object, ...]:
    clause, earlier, below = entry.clause, entry.clause.neighbour(-1), entry.clause.neighbour(1)
    passage, mark = clause.passage, entry.rest.strip(" .")[:1]
    if passage.kind == "list_item" and passage.is_link and not mark:
        return passage.kind, "a bare link"
    if mark or passage.kind == "list_item":
        return passage.kind, passage.lead_in if passage.kind == "list_item" else mark in _SEPARATORS
    opens_card = passage.card is not None and (earlier is None or earlier.passage.card != passage.card)
    if opens_card:
        return passage.kind, "opens a card"
    before_place = below is not None and is_place(below.text)
    level = len(clause.heading_clauses) if passage.kind == "heading" else None
    return passage.kind, level, before_place, below and (below.passage.kind, below.passage.is_link)


def _under_categories(lines: list[Clause], words: Words) -> list[Entry]:
    """ "Payments: Stripe and Paddle", "Email (Postmark)". A lone name counts where most others are well known."""
    found = [entry for line in lines for entry in _under_category(line, words)]
    balance: Counter[int | None] = Counter()
    for entry in found:
        balance[entry.clause.passage.heading] += 1 if entry.certain else -1
    proven = {entry.clause for entry in found if entry.certain or balance[entry.clause.passage.heading] > 0}
    return [entry for entry in found if entry.clause in proven]


def _under_category(line: Clause, words: Words) -> list[Entry]:
    label = re.match(r"\W*([^:(—–]{3,60}?) ?(?:[:(—–]| - ) ?", line.text)
    if label is None or len(label[1].split()) > 6 or '"' in fold(line.text[: label.end()]):
        return named_in(line, words) if line.passage.kind == "list_item" else []
    category = fold(label[1])
    if words["field_label"].fullmatch(category) or words.has("other_list", category):
        return []
    if words.has("provider", category) and len(line.text) - label.end() > 60:
        return named_in(line, words)
    names = enumerated(line.text, words)
    if not names and (lone := leading_name(line.text[label.end() :], words)):
        names = [lone.moved(label.end())] if line.text[label.end() + lone.end :].strip(" .)")[:1] in "(" else []
    country = country_in(line.text[names[0].end :]) if len(names) == 1 else None
    purpose = None if words["name_column"].fullmatch(category) else purpose_in(label[1])
    return [Entry(line, *name, purpose, country) for name in names]


def _described(entry: Entry, starts: set[int], words: Words) -> Entry:
    """With the purpose and country from the rest of its line, or else from the lines of its card."""
    said = re.sub(r"^\W*\([^()]*(?:\([^()]*\)[^()]*)?\)(?=\W+\w)", "", entry.rest)
    is_address = bool(re.search(r"\d{4}", said[:120])) or is_place(said)
    entry = replace(entry, purpose=None if is_address else purpose_in(said), country=country_in(entry.rest))
    own = entry.clause.passage
    for distance in range(1, _RECORD + 1):
        line = entry.clause.neighbour(distance)
        if line is None or line.index in starts or line.passage.kind in ("heading", "table_row"):
            break
        apart = line.passage.block != own.block and line.passage.lead_in != entry.clause.index
        if line.passage.card != own.card or (
            apart and own.card is None and (said.strip(" .:") or own.kind == "list_item")
        ):
            break
        entry = _with_line(entry, line, words)
    return entry


def _with_line(entry: Entry, line: Clause, words: Words) -> Entry:
    label, colon, value = line.text.partition(":")
    label = fold(label) if colon and len(label) < 30 else ""
    if is_place(line.text) or words.has("place_column", label):
        country = None if entry.country else country_in(value if label else line.text)
        return replace(entry, country=country, support=(*entry.support, line)) if country else entry
    if entry.purpose or line.passage.is_link or (label and not words.has("purpose_column", label)):
        return entry
    if words["field_label"].fullmatch(line.folded.strip(": ")) or words.has("safeguard", line.folded):
        return entry
    purpose = purpose_in(value if label else line.text)
    return replace(entry, purpose=purpose, support=(*entry.support, line)) if purpose else entry
