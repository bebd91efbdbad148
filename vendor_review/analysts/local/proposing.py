"""Finds, on one page, the passages that hold the words of a claim. What they mean is for verification to say."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property

from vendor_review.analysts.local.values import PROPOSERS
from vendor_review.checklist import Checklist, Requirement
from vendor_review.documents.model import Source
from vendor_review.language.rules import Claim, Rule, rule_for
from vendor_review.language.text import LANGUAGES, language_of, lower, plain
from vendor_review.language.vocabulary import Vocabulary
from vendor_review.state.findings import Answer, Citation, Proposal

_MOST_CANDIDATES = 30  # for one requirement on one page
_MOST_NEAR_MISSES = 1  # passages that only mention the topic: leads for a person if nothing better turns up
_LONGEST_PASSAGE = 6000


def propose(checklist: Checklist, source: Source, vendor_url: str) -> list[Proposal]:
    page = _Page(source)
    proposals: list[Proposal] = []
    for requirement in checklist.requirements.values():
        if proposer := PROPOSERS.get(requirement.value_kind or ""):
            proposals += proposer(requirement, source, vendor_url)
        elif source.document.language in (None, *LANGUAGES):
            proposals += _by_rule(requirement, page)
    return proposals


class _Page:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.passages = source.document.passages
        self._plain: dict[int, str] = {}

    def holding(self, keywords: Iterable[str]) -> list[int]:
        """The passages in which any keyword occurs. Plain searches cost a hundredth of what patterns would."""
        found = set()
        for keyword in keywords:
            at = self._lower.find(keyword)
            while at >= 0:
                index = bisect_right(self._starts, at + len(keyword) - 1) - 1
                found.add(index)
                at = self._lower.find(keyword, at + len(keyword))
        return sorted(index for index in found if index >= 0 and self._is_worth_reading(index))

    def plain(self, index: int) -> str:
        if index not in self._plain:
            self._plain[index] = plain(self.text(index))
        return self._plain[index]

    def text(self, index: int) -> str:
        return self.source.document.text_of(self.passages[index])

    def around(self, index: int) -> str:
        """The passage with what may complete it or turn it round."""
        passage = self.passages[index]
        above = [passage.heading, passage.lead_in, passage.lead_in and self.passages[passage.lead_in].lead_in]
        above.append(passage.heading and self.passages[passage.heading].heading)
        if passage.table is not None and (header := self.source.document.tables[passage.table].header):
            above.append(header.passage)
        near = [other for other in (*above, index - 1, index, index + 1) if other is not None]
        return " ".join(self.plain(other) for other in near if 0 <= other < len(self.passages))

    def citation(self, index: int) -> Citation:
        return Citation(text_hash=self.source.text_hash, start=self.passages[index].start, end=self.passages[index].end)

    def _is_worth_reading(self, index: int) -> bool:
        passage = self.passages[index]
        return passage.region != "nav" and passage.end - passage.start <= _LONGEST_PASSAGE

    @cached_property
    def _lower(self) -> str:
        return lower(self.source.document.text).replace("\n", " ").replace("\xa0", " ")

    @cached_property
    def _starts(self) -> list[int]:
        return [passage.start for passage in self.passages]


def _by_rule(requirement: Requirement, page: _Page) -> list[Proposal]:
    rule = rule_for(requirement.id if requirement.standard else None, requirement.cues, requirement.requires)
    candidates: list[tuple[int, Answer]] = []
    near_misses: list[tuple[int, Answer]] = []
    for index in page.holding(rule.keywords):
        answers, mentioned = _answers(rule, page, index)
        candidates += [(index, answer) for answer in answers]
        near_misses += [(index, "yes")] if mentioned and not answers else []
    chosen = candidates[: 2 * _MOST_CANDIDATES] or near_misses[:_MOST_NEAR_MISSES]
    return [_proposal(requirement, page.citation(index), answer) for index, answer in chosen]


def _answers(rule: Rule, page: _Page, index: int) -> tuple[list[Answer], bool]:
    """The answers that a passage might give, and whether it mentions the topic at all."""
    terms = rule.terms(language_of(page.text(index), page.source.document.language))
    mentioned = {says: terms.has(says, page.plain(index)) for says in {claim.says for claim in rule.claims}}
    answers: list[Answer] = []
    for claim in rule.claims:
        if mentioned[claim.says] and claim.answer not in answers and _may_hold(claim, terms, page, index):
            answers.append(claim.answer)
    return answers, any(mentioned[claim.says] for claim in rule.claims if claim.answer == "yes")


def _may_hold(claim: Claim, terms: Vocabulary, page: _Page, index: int) -> bool:
    around = page.around(index)
    wanted = (term for term in (*claim.needs, *claim.context) if term not in claim.replied)
    if not all(terms.is_positional(term) or terms.has(term, around) for term in wanted):
        return False
    return (
        claim.when in ("affirmed", "either")
        or "not_yet" in terms
        or any(terms.has(term, around) for term in ("negation", "curt_no", "plans_to", "due", "will"))
    )


def _proposal(requirement: Requirement, citation: Citation, answer: Answer) -> Proposal:
    return Proposal(
        requirement=requirement.id,
        answer=answer,
        value=None,
        citations=[citation],
        value_spans=[],
        details={},
        found_by="local",
    )
