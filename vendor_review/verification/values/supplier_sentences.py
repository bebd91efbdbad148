"""Suppliers in running text."""

from vendor_review.language.values.vocabulary import Words
from vendor_review.verification.clause import Clause
from vendor_review.verification.values.supplier_entries import Entry, country_in, is_never_a_word, is_place, purpose_in
from vendor_review.verification.values.supplier_names import enumerated, leading_name


def in_sentences(section: list[Clause], words: Words) -> list[Entry]:
    sentences = [clause for clause in section if clause.passage.table is None]
    found = [entry for clause in sentences for entry in named_in(clause, words)]
    return sorted(
        found + _fellow_subjects(sentences, found, words), key=lambda entry: (entry.clause.index, entry.start)
    )


def _fellow_subjects(sentences: list[Clause], found: list[Entry], words: Words) -> list[Entry]:
    """Where one sentence or clause after another says what a supplier does, an unknown name can start one too."""
    if not any(entry.start == 0 and words.starts("verb", entry.clause.folded, entry.end) for entry in found):
        return []
    named = [
        Entry(clause, *name.moved(part.end()))
        for clause in sentences
        for part in words.pattern(r"^|[,;] (?:{and} )?| {and} ").finditer(clause.folded)
        if (name := leading_name(clause.text[part.end() :], words))
    ]
    return [
        entry
        for entry in named
        if not entry.certain and entry.is_coined and is_never_a_word(entry)
        if words.pattern(r" (?=[a-z]{3,}s ){verb} ").match(entry.rest)
    ]


def fellow_objects(found: list[Entry], section: list[Clause], words: Words) -> list[Entry]:
    """After "We use Stripe for ..." and "We use Sentry for ...", an unknown name can stand in the same place."""
    if sum(bool(words.ends("engages", entry.clause.folded[: entry.start])) for entry in found) < 2:
        return []
    named = [
        Entry(clause, *name.moved(verb.end()))
        for clause in section
        if clause.passage.table is None and (verb := words.pattern(r"(?<!\w){engages} ").search(clause.folded))
        if (name := leading_name(clause.text[verb.end() :], words)) and not name.certain and name.start == 0
    ]
    return [entry for entry in named if entry.is_coined and is_never_a_word(entry) and not entry.name.isupper()]


def named_in(clause: Clause, words: Words) -> list[Entry]:
    names = enumerated(clause.text, words)
    remark = words.pattern(r" \(([^()]{2,80})\)|,? {for} ([^,;().]{3,80}?)(?=[,;.(]| {and} $|$)")
    found = []
    for name, stop in zip(names, [*(name.start for name in names[1:]), len(clause.text)], strict=False):
        said = remark.match(clause.folded, name.end, stop)
        about = clause.text[slice(*said.span(said.lastindex or 0))] if said else ""
        found.append(Entry(clause, *name, None if is_place(about) else purpose_in(about), country_in(about)))
    return found
