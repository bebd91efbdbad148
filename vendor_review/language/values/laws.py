"""Bodies of law named by place: "the laws of the State of Ohio", "Swiss law", "droit français"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from vendor_review.language.text import fold
from vendor_review.language.values.places import Place, read_places
from vendor_review.language.values.vocabulary import Words, vocabulary

_REACH = 110


@dataclass(frozen=True, slots=True)
class Law:
    start: int  # of the place's name
    end: int
    code: str


def read_laws(text: str, language: str | None = "en") -> list[Law]:
    words, folded = vocabulary("laws", language), fold(text)
    laws: list[Law] = []
    places = read_places(text)
    for place in places:
        if place.code and place.kind != "cloud_region" and _names_a_law(folded, place, laws, words):
            laws.append(Law(place.start, place.end, place.code))
    return most_specific([*_sharing_a_noun(folded, places, laws, words), *laws])


def _sharing_a_noun(folded: str, places: Sequence[Place], laws: list[Law], words: Words) -> list[Law]:
    """The state in "Delaware and U.S. federal law"."""
    if not laws or laws[0].code not in ("US", "CA", "AU"):
        return []
    joint = words.pattern(r"(?: {kind})? and(?: {kind})* ")
    joined = (place for place in places if joint.fullmatch(folded, place.end, laws[0].start))
    return [Law(place.start, place.end, place.code) for place in joined if place.kind == "state" and place.code]


def most_specific(laws: list[Law]) -> list[Law]:
    """A state's law rather than its federation's, and a country's rather than the EU's."""
    return [law for law in laws if not any(_is_wider(law.code, other.code) for other in laws)]


def _names_a_law(folded: str, place: Place, earlier: list[Law], words: Words) -> bool:
    before = folded[max(0, place.start - _REACH) : place.start]
    if words.ends("formed_under", before[: law.start()] if (law := _law_before(before, words)) else before):
        return False
    if earlier and words.pattern(r"(?>[ ,.(/&]|{link}(?!\w))+").fullmatch(folded, earlier[-1].end, place.start):
        return place.kind != "city"
    if words.pattern(r"{law} of (?:the )?(?>{link} ){0,3}(?:[a-z]+ ){0,2}[a-z]+, (?:the )?$").search(
        before
    ) and not words.has("kind", before[-12:]):
        return place.kind in ("country", "state")  # after a city or a province that is not in the tables
    if place.kind == "city":
        return False
    return bool(
        law or words.pattern(r"\.?(?:'s)? (?:{kind} ){0,3}{law}(?!\w)(?! {not_a_body})").match(folded, place.end)
    )


def _law_before(before: str, words: Words) -> re.Match[str] | None:
    between = r"(?>\([^)]*\)|, {proviso}[^,]*,|[ ,:(\[-]|{link}(?!\w)|{kind}(?!\w)|[dl]')+$"
    return None if words.ends("not_of_a_place", before) else words.pattern(r"(?<!\w){law}" + between).search(before)


def _is_wider(code: str, other: str) -> bool:
    return other.startswith(code + "-") or (code in ("EU", "US") and other != code)
