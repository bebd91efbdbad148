"""Whether a passage affirms a place of storage, and does not deny, plan, suppose or give it to a rival."""

from vendor_review.language.text import fold
from vendor_review.language.values.places import Place
from vendor_review.language.values.vocabulary import Words
from vendor_review.language.vocabulary import US
from vendor_review.verification.clause import Clause
from vendor_review.verification.values.context import is_supposed
from vendor_review.verification.values.storage_places import is_confined

_NEW_PART = r"[;·|•—–]|[:,] (?={new_subject}\b)|,? (?={new_verb}\b)|, (?={new_part}\b)| but "


def is_affirmed(clause: Clause, place: Place, words: Words) -> bool:
    parts = words.pattern(_NEW_PART)
    before, after = parts.split(clause.folded[: place.start])[-1], parts.split(clause.folded[place.end :])[0]
    if _is_to_come(before, after, words) or not _holds_in_its_row(clause, place, words):
        return False
    said = words["as_required"].sub("", f"{before} {after.partition(',')[0]}")
    if words.has("not_so", said) or words.ends("left", before) or _only_picks_out(clause, place, words):
        return False
    if words["condition"].match(clause.folded, 0, place.start):
        return False
    if is_confined(before, words):
        denied = words.has("exception", clause.folded)  # "not outside the EU without safeguards" allows it
    else:
        denied = words.has("negation", before[-90:]) or bool(words.starts("denied_after", after))
    return not denied and (clause.is_fragment or not is_supposed(clause, place.start, len(clause.text)))


def _is_to_come(before: str, after: str, words: Words) -> bool:
    near = f"{before[-80:]} {after.partition('(')[0][:45]}"
    return words.has("to_come", near) or bool(words.pattern(r"[^,(]{0,20}\({to_come}").match(after))


def _only_picks_out(clause: Clause, place: Place, words: Words) -> bool:
    """ "Data stored in the EU is subject to the GDPR" does not say that there is any."""
    opens = words["picks_out"].fullmatch(clause.folded, 0, place.start)
    return bool(opens and words.starts("main_verb", clause.folded, place.end))


def _holds_in_its_row(row: Clause, place: Place, words: Words) -> bool:
    """Not in a rival's column or one of head offices, nor a feature that no plan has."""
    column = row.text.count(" | ", 0, place.start)
    if column >= len(row.cells):
        return True
    own = [index for index, (name, _) in enumerate(row.cells) if index and US in row.vendor.masked(name)]
    if column:
        return column in own if own else not words.has("seat_column", fold(row.cells[column][0]))
    offers = [fold(row.cells[index][1]) for index in own or range(1, len(row.cells))]
    return not offers or not all(words["lacking"].fullmatch(text) or words.starts("to_come", text) for text in offers)
