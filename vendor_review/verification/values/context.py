"""Small things that all the value judges need."""

from collections.abc import Iterable, Sequence
from urllib.parse import urlsplit

from vendor_review.language.values.vocabulary import Words, vocabulary
from vendor_review.state.findings import Citation
from vendor_review.verification.clause import Clause


def words_for(topic: str, clause: Clause) -> Words:
    """A label such as "Preis" is too short to show its language, so the page's counts unless that is English."""
    page_language = clause.document.language
    return vocabulary(topic, clause.language if page_language in ("en", None) else page_language)


def above(clause: Clause, headings: int = 1) -> str:
    """The folded lead-ins and nearest headings."""
    return " | ".join(other.folded for other in (*clause.lead_in_clauses, *clause.heading_clauses[:headings]))


def cite(clauses: Iterable[Clause | None]) -> list[Citation]:
    return [clause.citation for clause in dict.fromkeys(clauses) if clause]


def depth(clause: Clause) -> int:
    """How far below the home page its page lies."""
    return sum(len(part) > 2 and not part.startswith("index") for part in urlsplit(clause.source.url).path.split("/"))


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))
