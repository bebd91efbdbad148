"""Tells a supplier's name from a category, a label or a place."""

import re
from functools import lru_cache
from typing import NamedTuple

from vendor_review.language.text import fold
from vendor_review.language.values.companies import Company, read_companies
from vendor_review.language.values.legal_forms import FORM
from vendor_review.language.values.places import read_places
from vendor_review.language.values.suppliers import family, read_known_suppliers
from vendor_review.language.values.vocabulary import Words

_BULLET = re.compile(r"(?:\W*(?:\(?(?:[a-z]|[ivx]+|[\d.]*\d)[.)]|\d+(?:\.\d+)+) )?[^\w(]*")
_END_OF_NAME = re.compile(r" ?[:(\n—–•·|;]| - |, |\.(?: |$)|$")
_PROPER_NAME = re.compile(
    r"(?:[A-ZÀ-Þ\d][\w.&+'-]*|[a-z]+(?:[A-Z\d]|\.\w\w)[\w.]*)(?: (?:[A-ZÀ-Þ\d][\w.&+'-]*|&)){0,4}"
)
_NAME_LABEL = re.compile(r"Name:? (?=[A-Z])")
_SMALL_WORDS = re.compile(r"(?:[a-z]+ ){1,3}")
_ROW_OF_WORDS = re.compile(r"[A-Z]\w{3,}(?:, [A-Z]\w{3,})+")
_ALIAS = re.compile(r",? (?:dba|d/b/a|t/a|trading as)\b", re.IGNORECASE)


class Name(NamedTuple):
    start: int
    end: int
    certain: bool  # well known, or with a legal form

    def moved(self, offset: int) -> "Name":
        return Name(self.start + offset, self.end + offset, self.certain)


@lru_cache(maxsize=1024)
def certain_names(text: str) -> list[Company]:
    companies = [one for one in read_companies(text) if text[one.start : one.end].split() == one.name.split()]
    known = [name for name in read_known_suppliers(text) if not any(c.start <= name.start < c.end for c in companies)]
    return sorted([*companies, *known], key=lambda name: name.start)


@lru_cache(maxsize=1024)
def leading_name(text: str, words: Words) -> Name | None:
    """The name that a line starts with."""
    start = bullet.end() if (bullet := _BULLET.match(text)) else 0
    start = label.end() if (label := _NAME_LABEL.match(text, start)) else start
    end = stop.start() if (stop := _END_OF_NAME.search(text, start)) else len(text)
    proper = _PROPER_NAME.match(text, start, end)
    if certain := next((name for name in certain_names(text) if name.start == start), None):
        rest = text[certain.end : end]
        goes_on = proper and proper.end() == end and certain.name == certain.stem and 0 < len(rest.split()) <= 2
        return Name(start, end if goes_on and not read_places(rest) and "&" not in rest else certain.end, True)
    is_whole = proper and (proper.end() == end or words.starts("verb", fold(text), proper.end()))
    return Name(start, proper.end(), False) if proper and is_whole and is_proper(proper[0], words) else None


def names_in_cell(text: str, words: Words) -> list[Name]:
    """One name, or several: "Twilio / SendGrid", "Stripe, Paddle"."""
    line = _ALIAS.split(text.partition("\n")[0])[0]
    if _is_one_company(line):
        return [Name(0, len(line), True)]
    found = []
    for part in re.finditer(r"(?:^| / )((?:\([^)]*\)|(?! / ).)+)", line):
        is_one_word = re.fullmatch(r"[\w.-]+", part[1]) and is_proper(part[1], words)
        if name := leading_name(part[1], words) or (Name(0, len(part[1]), False) if is_one_word else None):
            found.append(name.moved(part.start(1)))
    found += _further_names(text, found, words)
    listed = [name for name in enumerated(line if found else text, words) if name.certain or "·" not in line]
    if not found or (len(listed) > len(found) and "(" not in line):
        found = listed
    elif not found[0].certain and len(listed) == 1 and not is_proper(line[: found[0].end].split()[-1], words):
        found = listed  # "Workflow Automation (Zapier)"
    return list({family(text[name.start : name.end]): name for name in reversed(found)}.values())[::-1]


def _further_names(text: str, found: list[Name], words: Words) -> list[Name]:
    """Well-known names that each fill a further line of the cell, or single words in a row: "Korvix, Blentra"."""
    if found and _ROW_OF_WORDS.fullmatch(text) and not certain_names(text):
        others = list(re.finditer(r"\w+", text))[1:]
        return [Name(*word.span(), False) for word in others if is_proper(word[0], words)]
    lines = {line.span() for line in re.finditer(r"(?<=\n).+", text)}
    return [Name(one.start, one.end, True) for one in read_known_suppliers(text) if (one.start, one.end) in lines]


def _is_one_company(line: str) -> bool:
    """A cell shows where a name in small letters starts: "blue heron media GmbH"."""
    name = _SMALL_WORDS.match(line)
    return name is not None and FORM.fullmatch(line, name.end()) is not None


def is_proper(name: str, words: Words) -> bool:
    """Neither a category ("Payment Processors") nor a place."""
    places = read_places(name)
    rest = fold(name[: places[0].start] + name[places[-1].end :] if places else name)
    if re.search(r"\b(?:19|20)\d\d\b", rest) or words.ends("category_noun", rest) or words.starts("small_word", rest):
        return False
    return any(not words["generic"].fullmatch(word) for word in re.findall(r"[^\W\d](?:\w*[^\W\d])?", rest))


def enumerated(text: str, words: Words) -> list[Name]:
    """The well-known names in running text, and other names that stand in one list with them."""
    certain = [
        Name(name.start, name.end, True) for name in certain_names(text) if not _is_in_brackets_after_name(name, text)
    ]
    joint = words.pattern(r"(?: \([^()]*\)| {for} [^,;()]{3,40}(?=[,;]))?(?:[,;] (?:{and} )?| {and} | [·•] )")
    folded, found = fold(text), list(certain)
    for _, end, _ in certain:
        while (gap := joint.match(folded, end)) and (name := _PROPER_NAME.match(text, gap.end())):
            end = name.end() - name[0].endswith(".")
            closed = joint.match(folded, end) or not text[end : end + 2].strip(" .(;)")
            overlaps = any(other.start < end and gap.end() < other.end for other in found)
            if overlaps or not closed or not is_proper(name[0], words) or re.search(r"\d\d|^\d", name[0]):
                break
            found.append(Name(gap.end(), end, False))
    return sorted(found)


def _is_in_brackets_after_name(name: Company, text: str) -> bool:
    """A product or a parent: "Twilio (SendGrid)"."""
    return any(re.fullmatch(r" \([^()]{0,40}", text[other.end : name.start]) for other in certain_names(text))
