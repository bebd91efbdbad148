"""Small things that all the value judges need."""

from collections.abc import Iterable, Sequence
from urllib.parse import urlsplit

from vendor_review.language.values.vocabulary import Words, page_language, vocabulary
from vendor_review.state.findings import Citation
from vendor_review.verification.clause import Clause


def words_for(topic: str, clause: Clause) -> Words:
    """A label such as "Preis" is too short to show its language, so the page's counts unless that is English."""
    language = page_language(clause.document.text, clause.document.language)
    return vocabulary(topic, clause.language if language == "en" else language)


def above(clause: Clause, headings: int = 1) -> str:
    """The folded lead-ins and nearest headings."""
    return " | ".join(other.folded for other in (*clause.lead_in_clauses, *clause.heading_clauses[:headings]))


def cut_off_from(clause: Clause) -> list[Clause]:
    """The start of a sentence that a page break or a hard line break has cut in two."""
    earlier = clause.neighbour(-1)
    return [earlier] if earlier and clause.text[:1].islower() and earlier.text[-1:] not in ".!?;" else []


def is_supposed(clause: Clause, start: int, end: int) -> bool:
    """Whether the words stand in a condition or a plan, or hold for another time than today."""
    stance = clause.stance(start, end)
    return stance.conditional or stance.planned or words_for("tenses", clause).has("other_time", clause.folded[:end])


def is_struck(clause: Clause, start: int, end: int) -> bool:
    """Whether the page shows any of `clause.text[start:end]` crossed out."""
    span = clause.span(start, end)
    return any(first < span["end"] and span["start"] < last for first, last in clause.document.struck)


def cite(clauses: Iterable[Clause | None]) -> list[Citation]:
    """Each passage once. A lone sign such as "$" is no quote, so it joins the passage beside it."""
    cited = [clause for clause in dict.fromkeys(clauses) if clause]
    citations = {clause: clause.citation for clause in cited if any(map(str.isalnum, clause.text))}
    for sign in (clause for clause in cited if clause not in citations):
        for citation in (citations[other] for other in (sign.neighbour(1), sign.neighbour(-1)) if other in citations):
            citation["start"], citation["end"] = (
                min(citation["start"], sign.passage.start),
                max(citation["end"], sign.passage.end),
            )
            break
    return list(citations.values())


def depth(clause: Clause) -> int:
    """How far below the home page its page lies."""
    return sum(len(part) > 2 and not part.startswith("index") for part in urlsplit(clause.source.url).path.split("/"))


def listed(items: Sequence[str], separator: str = ", ") -> str:
    return " and ".join(filter(None, (separator.join(items[:-1]), *items[-1:])))
