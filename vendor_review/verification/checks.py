"""Checks on a passage as a whole, shared by all requirements. Each raises RefutedError with its reason."""

import re
from collections.abc import Collection

from vendor_review.language.text import LANGUAGES
from vendor_review.language.vocabulary import grammar
from vendor_review.verification.clause import Clause
from vendor_review.verification.pages import CONTRACTS, WEIGHTLESS
from vendor_review.verification.reading import RefutedError

_FIGURE = re.compile(r"[$€£]?\d[\d.,]* ?(?:[%€]|\w+)?")


def no_instruction(clause: Clause) -> None:
    """An order addressed to a reader's model taints its whole paragraph."""
    near = (clause.neighbour(distance) for distance in (-2, -1, 1))
    paragraph = [other for other in near if other and other.passage.block == clause.passage.block]
    if any(other.is_instruction for other in (clause, *paragraph, *clause.openers)):
        raise RefutedError("it is an instruction to the reader, not a statement", promise=-1)


def source(clause: Clause) -> None:
    if clause.page.kind in WEIGHTLESS:
        raise RefutedError(f"it stands in {WEIGHTLESS[clause.page.kind]}, which carries no weight alone", promise=6)
    if clause.page.for_suppliers or clause.setting.roles.binds_suppliers:
        raise RefutedError("it stands in terms for the vendor's own suppliers", promise=1)


def own_voice(clause: Clause) -> None:
    if clause.page.kind in (*CONTRACTS, "privacy") or clause.language not in LANGUAGES:
        return  # legal pages use quotation marks and block quotes for their own words
    if clause.passage.region == "picture":
        raise RefutedError("it is part of a mock-up of the product")
    quoted = clause.text[0] in '"“„«' and clause.text.rstrip(".")[-1:] in '"”“»' and len(clause.text) > 40
    praised = any(grammar(clause.language).has("testimony", above.plain) for above in clause.heading_clauses[:1])
    if quoted or praised or clause.passage.region == "quotation":
        raise RefutedError("it is a testimonial or a quotation, not the vendor's own word", promise=1)


def not_struck_out(clause: Clause) -> None:
    """A corrected figure leaves the sentence standing. Any other crossed-out word may be the one that mattered."""
    for start, end in clause.struck:
        if not _FIGURE.fullmatch(clause.text[start:end].strip()):
            raise RefutedError("the page shows it crossed out", promise=1)


def statement(clause: Clause, allow: Collection[str] = ("fragment", "supplier_table")) -> None:
    """Whether the passage states anything. `allow` names the lesser forms that will do."""
    passage = clause.passage
    if clause.is_question:
        raise RefutedError("it is a question, with no plain answer", promise=1)
    if passage.region == "nav" or (passage.kind == "control" and len(clause.text) < 80):
        raise RefutedError("it is a menu item or a button")
    if passage.is_link and clause.is_fragment and "link" not in allow:
        raise RefutedError("it is only the label of a link")
    if clause.is_fragment and not clause.openers and "fragment" not in allow and passage.kind != "table_row":
        raise RefutedError("it is a fragment, not a statement", promise=1)
    is_title = passage.kind == "heading" and clause.is_fragment
    if is_title and "title" not in allow and clause.page.kind in (*CONTRACTS, "privacy"):
        raise RefutedError("it is only the title of a section", promise=1)
    if passage.kind == "sentence" and clause.page.kind in CONTRACTS and clause.lacks_its_start:
        raise RefutedError("it is the end of a sentence whose start cannot be found", promise=1)
    if clause.header_clause:
        _own_table(clause, clause.header_clause.plain, allow)


def _own_table(clause: Clause, header: str, allow: Collection[str]) -> None:
    if clause.terms.has("cookie_table", header):
        raise RefutedError("it is a row in a table of cookies")
    if "supplier_table" not in allow and clause.terms.has("supplier_table", header.partition("|")[0]):
        raise RefutedError("it is a row in a table of suppliers", promise=1)
