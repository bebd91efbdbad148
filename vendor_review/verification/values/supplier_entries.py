"""One supplier as a page names it, with its purpose and country where they are given."""

import re
from dataclasses import dataclass

from vendor_review.language.values.places import narrowest, read_places, read_places_in_field
from vendor_review.verification.clause import Clause
from vendor_review.verification.values.supplier_names import certain_names

_LONGEST_PURPOSE = 140
# One word without the ending of an abstract noun, or a spelling that no ordinary word has.
_COINED = re.compile(
    r"^\w+$(?<!ion)(?<!ing)(?<!ty)(?<!ment)(?<!tant)(?<!nce)(?<![^aious]s)|[a-zA-Z]\d|[a-z][A-Z]|\w\.\w"
)
_NO_PURPOSE = re.compile(r"(?i)^(?:\w+ ){0,4}privacy (?:policy|notice)|^(?:group|link)$")
_SAFEGUARD = re.compile(
    r"(?:EU|UK|Swiss)\W{1,3}U\.?S\.?\W+D|(?:EU|UK)\W(?:SCC|DPA|DPF|International|Standard|GDPR|IDTA|Addendum|Ext|adeq)"
)


@dataclass(frozen=True)
class Entry:
    clause: Clause
    start: int
    end: int
    certain: bool
    purpose: str | None = None
    country: str | None = None
    support: tuple[Clause, ...] = ()

    @property
    def name(self) -> str:
        return " ".join(self.clause.text[self.start : self.end].split())

    @property
    def rest(self) -> str:
        return self.clause.text[self.end :]

    @property
    def is_coined(self) -> bool:
        return bool(_COINED.search(self.name))


def is_never_a_word(entry: Entry) -> bool:
    """A page that also writes all its words in small letters is using them as words."""
    text = entry.clause.document.text
    return not all(f" {word} " in text or f" {word}, " in text for word in entry.name.lower().split())


def purpose_in(text: str) -> str | None:
    first = re.split(r"\n| \| |(?<=[a-z)])\. (?=[A-Z])", text.strip())[0]
    first = re.sub(r"^[\W_]+|[\s.;,:—–-]+$", "", first)
    if first.count(")") > first.count("("):
        first = first.partition(")")[0]
    if _NO_PURPOSE.search(first) or _is_a_company(first):
        return None
    if len(first) > _LONGEST_PURPOSE:
        first = first[:_LONGEST_PURPOSE].rpartition(" ")[0] + "…"
    return " ".join(first.split()) or None


def _is_a_company(text: str) -> bool:
    """Its legal name or its parent, as in "Heroku (Salesforce)"."""
    return any(
        name.start == 0 and (name.end >= len(text) - 1 or name.name != name.stem) for name in certain_names(text)
    )


def country_in(text: str) -> str | None:
    """ISO codes, without those of "EU-US Data Privacy Framework" and the like."""
    places = read_places_in_field(_SAFEGUARD.sub("", text))
    named = [
        place
        for place in places
        if place.kind != "adjective"
        and not any(company.start <= place.start < company.end for company in certain_names(text))
    ]
    return ", ".join(narrowest(place.country for place in named if place.country)) or None


def is_place(text: str) -> bool:
    return sum(place.end - place.start for place in read_places(text)) * 2 > len(re.sub(r"\W", "", text))
