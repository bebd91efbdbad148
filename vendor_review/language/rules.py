"""How a requirement's answers are worded: claims that hold in any language, over terms given per language."""

import math
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, Literal

from vendor_review.language.text import LANGUAGES, lower, plain
from vendor_review.language.vocabulary import IT, Terms, Vocabulary, grammar

RULES = Path(__file__).parent / "rules"

Polarity = Literal["affirmed", "denied", "lacking", "either"]


@dataclass(frozen=True)
class Claim:
    """One way of giving an answer. All names are terms."""

    answer: Literal["yes", "no"]
    says: str  # the words whose subject, polarity and modality are judged
    when: Polarity = "affirmed"  # lacking: said not to exist, or to be planned
    needs: Sequence[str] = ()  # each in the same sentence
    replied: Sequence[str] = ()  # those of `needs` that the reply to a question stands in for
    context: Sequence[str] = ()  # each in the sentence, its headings or the sentence before
    caption: str = ""  # in the text under it, if it is a label that has any
    elsewhere: str = ""  # in another passage of the page, around the name that this one defines
    cell_below: str = ""  # in some cell of the column, if `says` must head one
    unless: Sequence[str] = ()
    unless_context: Sequence[str] = ()
    unless_before: Sequence[str] = ()  # in the sentence before, if this one points back to it ("This data ...")
    by: Sequence[str] = ("vendor", "both", "nobody")
    allow: Sequence[str] = ()  # fragment, link, title, may, example, condition, definition, advice, supplier_table
    pages: Sequence[str] = ()  # only on these kinds of page
    strength: int = 2  # -1 hints at the answer, 0 implies it, 1 says it, 2 says it outright
    noun: bool = False  # `says` may be a noun, so some verb of the sentence must affirm it
    sentence: str = ""


@dataclass(frozen=True, eq=False)
class Rule:
    keywords: Sequence[str] = ()  # lower-case scraps, one of which is in any passage worth a closer look
    claims: Sequence[Claim] = ()
    unless: Sequence[str] = ()
    unless_context: Sequence[str] = ()
    lead_needs: Sequence[str] = ("about",)  # without these, a rejected passage is not worth showing as a lead
    prevails: Literal["admission", "offer", "source"] = "source"  # what settles a yes against a no
    business_terms_prevail: bool = False  # their denial outranks an admission made to everyone else
    plausible: Sequence[float] = (0, math.inf)  # a figure outside this range belongs to something else
    recurs: bool = False  # it is done again and again, so a plan for the next time does not deny the last
    tiers: bool = False  # one page may rightly give several figures
    qualifiers: Sequence[str] = ()
    sentences: Mapping[str, str] = field(default_factory=dict)
    reasons: Mapping[str, str] = field(default_factory=dict)  # by term, for a person who reads a rejection
    words: Mapping[str, Terms] = field(default_factory=dict)  # by language, or "any"
    _vocabularies: dict[str, Vocabulary] = field(default_factory=dict, init=False)

    def terms(self, language: str) -> Vocabulary:
        if language not in self._vocabularies:
            layers = (self.words.get(language, {}), self.words.get("any", {}))
            self._vocabularies[language] = Vocabulary(*layers, shared=grammar(language))
        return self._vocabularies[language]


@cache
def rule_for(standard_id: str | None, cues: tuple[str, ...], requires: tuple[str, ...]) -> Rule:
    """The product's own rule for a standard requirement, if any, widened by a user's phrases."""
    rule = _standard(standard_id) if standard_id else Rule()
    return _with_cues(rule, cues, requires) if cues else rule


@cache
def shared_reasons() -> Mapping[str, str]:
    return tomllib.loads(RULES.with_name("reasons.toml").read_text(encoding="utf-8"))


def phrase_pattern(phrase: str) -> str:
    """A user's phrase is literal, but for a star that stands for any ending."""
    return re.escape(plain(phrase.replace("*", IT))).replace(IT, r"\w*")


def _standard(name: str) -> Rule:
    file = RULES / f"{name}.toml"
    data: dict[str, Any] = tomllib.loads(file.read_text(encoding="utf-8")) if file.exists() else {}
    words = {language: data.pop(language) for language in ("any", *LANGUAGES) if language in data}
    claims = [Claim(**claim) for claim in data.pop("claims", ())]
    return Rule(claims=claims, words=words, **data)


def _with_cues(rule: Rule, cues: Sequence[str], requires: Sequence[str]) -> Rule:
    needs = ("required",) if requires else ()
    claims = (
        Claim("yes", "cue", needs=needs, allow=("fragment",), unless=("helps_customers", "duty_of_customer")),
        Claim("no", "cue", "lacking", needs=needs, allow=("fragment",)),
        Claim("no", "cue", "denied", needs=needs, by=("vendor",), unless=("not_needed",), strength=1),
    )
    rule = _with_term(_with_term(rule, "cue", cues), "required", requires)
    return replace(rule, claims=(*rule.claims, *claims), keywords=(*rule.keywords, *map(_keyword, cues)))


def _with_term(rule: Rule, name: str, phrases: Sequence[str]) -> Rule:
    shared = {**rule.words.get("any", {}), name: [phrase_pattern(phrase) for phrase in phrases]}
    return replace(rule, words={**rule.words, "any": shared})


def _keyword(phrase: str) -> str:
    """Its longest run of unaccented letters, which any spelling of the phrase holds."""
    runs: list[str] = re.findall(r"[a-z0-9]+", lower(phrase)) or re.findall(r"\w+", lower(phrase))
    return max(runs, key=len)
