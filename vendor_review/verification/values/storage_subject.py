"""Whether a statement on storage is about the vendor's own service, and not its website or a supplier's side job."""

from vendor_review.language.text import fold
from vendor_review.language.values.places import Place
from vendor_review.language.values.suppliers import read_known_suppliers, trade_of
from vendor_review.language.values.vocabulary import Words
from vendor_review.language.vocabulary import US
from vendor_review.verification.clause import Clause
from vendor_review.verification.reading import NO_LEAD, RefutedError

_LONGEST_TITLE = 60


def check_own_service(clause: Clause, text: str, place: Place, words: Words) -> None:
    """`text` is the folded passage after its label, with the vendor's name masked."""
    about = _with_its_topic(clause, text, place, words)
    if (words.has("other_data", fold(about)) and not words.has("all_data", text)) or words.has("website_only", text):
        raise RefutedError("it is about the website or a side service, not customer data", promise=2)
    _check_keeper(clause, about, text, words)
    if clause.page.kind == "imprint" and not words.has("customer_data", text):
        raise RefutedError("an imprint names the website's host, which need not hold customer data", promise=2)
    if not _names_what_is_stored(clause, text, words) or _stores_something_else(clause, place, words):
        raise RefutedError("it does not say what is stored there", NO_LEAD)


def _with_its_topic(clause: Clause, text: str, place: Place, words: Words) -> str:
    """With its titles, and the sentence before if that opens a supplier's entry or is what "this data" means."""
    titles = (*clause.heading_clauses[:1], *clause.lead_in_clauses[:1])
    is_entry = any(name.start == 0 for name in read_known_suppliers(clause.previous)) and ":" in clause.previous[:40]
    earlier = [clause.previous] * bool(is_entry or words.starts("refers_back", text))
    aside = words["aside"].search(clause.folded, place.end)
    statement = clause.text[: aside.start()] if aside else clause.text
    return " | ".join((*(title.text for title in titles if len(title.text) < _LONGEST_TITLE), *earlier, statement))


def _check_keeper(clause: Clause, about: str, text: str, words: Words) -> None:
    known = [name.name for name in read_known_suppliers(about) if US not in clause.vendor.masked(name.name)]
    if any(trade_of(name) == "hosting" and (name != "Google" or words.has("all_data", text)) for name in known):
        if words.starts("hosts_own_estate", text):
            raise RefutedError("it says where a host has data centres, not which of them the vendor uses", promise=2)
        return
    if known or words.has("side_supplier", text) or (clause.page.kind == "privacy" and words.has("its_provider", text)):
        raise RefutedError("it is about a supplier that does not host the service", NO_LEAD)
    actor = words.pattern(r"(?!{own_side} )[a-z]+ (?:stores|hosts|keeps) ")
    if actor.match(fold(clause.vendor.masked(clause.text))):
        raise RefutedError("it is about another company than the vendor or its host", NO_LEAD)


def _names_what_is_stored(clause: Clause, text: str, words: Words) -> bool:
    if words.has("where_question", text):
        return True
    is_named = clause.is_fragment or words.has("service", text) or words.has("customer_data", text)
    return is_named and any(words.has(term, text) for term in ("own", "cloud", "badge"))


def _stores_something_else(clause: Clause, place: Place, words: Words) -> bool:
    """In "our status page is hosted in ...", nothing before the verb is data or the service."""
    before = fold(clause.vendor.masked(clause.text[: place.start]))
    verb = words["is_stored"].search(before)
    return verb is not None and verb.start() > 0 and not words.has("stored_thing", before[: verb.start()])
