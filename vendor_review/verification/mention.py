"""The words of a claim in one clause, and everything around them that bears on what they mean."""

import re
from functools import cached_property

from vendor_review.language.stance import Stance
from vendor_review.language.vocabulary import IT, US, Vocabulary
from vendor_review.verification.clause import Clause
from vendor_review.verification.replies import reply_to

_ON = re.compile(r"^\W*(?:[✓✔✅☑]|yes|ja|oui|s[ií]|included)", re.IGNORECASE)
_OFF = re.compile(r"^(?:[✗✘❌✕✖×—–-]|no|nein|non|n/a|)\.?$", re.IGNORECASE)


class Mention:
    def __init__(self, clause: Clause, found: re.Match[str], terms: Vocabulary) -> None:
        self.clause, self.terms = clause, terms
        self._before = clause.opening + clause.plain[: found.start()]
        self._words, self._after = found[0], clause.plain[found.end() :]
        self._after += "".join(f" {item.plain}" for item in clause.items)
        self.sentence = self._before + self._words + self._after
        # However long a list is, its opening ("You may not:") still governs the last item.
        self._lead = self._before[: self._before.find(":") + 1][-100:] + " " if len(self._before) > 500 else ""
        self.marked = self._lead + self._before[-400:] + IT + self._after[:900]
        self.relied_on: list[Clause] = []  # other passages without which the claim would not be proved

    @cached_property
    def stance(self) -> Stance:
        before = self.clause.governing_opening + self._before[len(self.clause.opening) :]
        return Stance(before, self._words, self._after, self.clause.terms)

    def has(self, term: str) -> bool:
        return self.terms.has(term, self.sentence, self.marked)

    def is_in(self, term: str, other: Clause) -> bool:
        return self.terms.has(term, other.plain)

    @property
    def is_noun_phrase(self) -> bool:
        """In "Customer backups", nobody acts."""
        return (
            self.clause.is_fragment
            and not self.clause.openers
            and self.terms["customer"].match(self.sentence) is not None
        )

    @property
    def is_impersonal(self) -> bool:
        """A full sentence that names nobody, on a page that may as well explain a topic as describe the product."""
        clause = self.clause
        if clause.page.kind not in ("other", "docs", "about") or clause.is_fragment:
            return False
        above = [*clause.lead_in_clauses[:1], *clause.heading_clauses[:1]]
        if clause.passage.kind == "table_row" or any(self.is_in("own_section", other) for other in above):
            return False
        return (self.has("finite") or len(clause.text.split()) > 9) and not self.has("personal")

    @cached_property
    def surroundings(self) -> list[Clause]:
        """The passages that say what this one is about, nearest first."""
        clause = self.clause
        near = [clause.previous_clause, self.explanation, *clause.lead_in_clauses[:2], *clause.heading_clauses[:1]]
        return [other for other in near if other]

    @property
    def section(self) -> list[Clause]:
        """The surroundings, its table's header, and the next heading up, unless that is the whole page's title."""
        header = filter(None, [self.clause.header_clause])
        return [*self.surroundings, *header, *self.clause.heading_clauses[1:-1][:1]]

    @cached_property
    def explanation(self) -> Clause | None:
        """The text under a label, as opposed to the next label in a row of them."""
        caption = self.clause.caption
        if caption is None or self.clause.index in (caption.passage.heading, caption.passage.lead_in):
            return caption
        return caption if self.clause.is_question or not caption.is_fragment else None

    @cached_property
    def reply(self) -> bool | None:
        """The yes or no with which the page answers this passage, if it is a question or a label."""
        return reply_to(self.clause, self.terms, self.marked, self.stance)

    @cached_property
    def columns(self) -> list[tuple[str, str]]:
        """The cells of its row that speak for the vendor: all of them, unless the table sets it beside rivals."""
        cells = self.clause.cells[1:]
        own = [(name, text) for name, text in cells if US in self.clause.setting.plain(name)]
        return own or cells

    def row_with(self, column: str, cell: str) -> Clause | None:
        """If this passage is a table's header, the first row that has the term `cell` under the term `column`."""
        distance = 1
        while (row := self.clause.neighbour(distance)) and row.header_clause is self.clause:
            for name, text in row.cells[1:]:
                if self.terms.has(column, row.setting.plain(name)) and self.terms.has(cell, row.setting.plain(text)):
                    return row
            distance += 1
        return None

    @cached_property
    def ticked(self) -> bool | None:
        """Whether a row of ticks and crosses has a tick for the vendor. None for any other passage."""
        texts = [text.strip() for _, text in self.columns]
        if any(_ON.match(text) for text in texts):
            return True
        return False if texts and all(_OFF.match(text) for text in texts) and any(texts) else None

    @property
    def ticked_columns(self) -> list[str]:
        """The plans that have it, if some do not."""
        having = [name for name, text in self.columns if not _OFF.match(text.strip())]
        return having if self.ticked and len(having) < len(self.columns) and all(having) else []

    @cached_property
    def future_label(self) -> Clause | None:
        """The heading, lead-in or caption that marks a bare label as not yet true."""
        clause = self.clause
        if not self._is_bare or self.is_in("address", clause):
            return None
        above = [*clause.lead_in_clauses[:1], *clause.heading_clauses[:1]]
        labels = [other for other in above if len(other.text) < 45 and self.is_in("future_label", other)]
        if clause.caption and (found := self.terms["future_label"].search(clause.caption.plain[:80])):
            opens = len(clause.caption.plain[: found.start()].split()) <= (8 if self.explanation else 0)
            labels += [clause.caption] if opens else []
        return labels[0] if labels else None

    @property
    def is_dated_in_row(self) -> bool:
        """No plan has it, and one has "Q3" or "Soon" in place of a tick."""
        texts = [self.clause.setting.plain(text) for _, text in self.columns]
        rest = [text for text in texts if not _OFF.match(text)]
        return 0 < len(rest) < len(texts) and all(len(text) < 20 and self.terms.has("due", text) for text in rest)

    @property
    def is_on_roadmap(self) -> bool:
        """A label somewhere under "Roadmap", in a group that is not called done."""
        headings = self.clause.heading_clauses
        if not self._is_bare or not headings or self.is_in("shipped", headings[0]):
            return False
        return any(self.is_in("roadmap", above) for above in headings[1:])

    @property
    def _is_bare(self) -> bool:
        clause = self.clause
        is_item = clause.passage.kind == "list_item" and not clause.previous and not clause.text.endswith(".")
        return clause.is_fragment or (is_item and not self.is_in("finite", clause))

    @property
    def is_demanded_of_others(self) -> bool:
        """What stands above it, or the kind of page, makes it a duty of someone else."""
        clause = self.clause
        if any(self.is_in("vets_suppliers", opener) for opener in clause.openers):
            return True
        if self.stance.subject is not None:
            return False
        if self.has("left_to_others") or (clause.page.sets_rules and self.has("obliging")):
            return True
        above = [*clause.lead_in_clauses[:2], *clause.heading_clauses[:1]]
        return any(self.is_in("demands_of_others", other) for other in above)

    @cached_property
    def negative_label(self) -> Clause | None:
        """A heading such as "What we never do", over a list."""
        clause = self.clause
        if clause.openers or self.stance.subject or (clause.passage.kind != "list_item" and not clause.is_fragment):
            return None
        above = [*clause.lead_in_clauses[:1], *clause.heading_clauses[:1]]
        return next((other for other in above if len(other.text) < 60 and self.is_in("negative_label", other)), None)
