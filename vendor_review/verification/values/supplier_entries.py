"""One supplier as a row, a line or a sentence names it, with its purpose and country where they are given."""

import re
from dataclasses import dataclass

from vendor_review.language.text import fold
from vendor_review.language.values.companies import Company, read_companies
from vendor_review.language.values.places import countries_of, read_places
from vendor_review.language.values.suppliers import family, read_known_suppliers
from vendor_review.language.values.vocabulary import Words
from vendor_review.verification.clause import Clause

_BULLET = re.compile(r"(?:\W*(?:\(?(?:[a-z]|[ivx]+|[\d.]*\d)[.)]|\d+(?:\.\d+)+) )?[^\w(]*")
_END_OF_NAME = re.compile(r" ?[:(\n—–•·|;]| - |, |\.(?: |$)|$")
_PROPER_NAME = re.compile(r"(?:[A-Z\d][\w.&+'-]*|[a-z]+[A-Z\d.][\w.]*)(?: (?:[A-Z\d][\w.&+'-]*|&)){0,4}")
_LONGEST_PURPOSE = 140


@dataclass(frozen=True)
class Entry:
    clause: Clause
    start: int
    end: int
    certain: bool  # a well-known name, or one with a legal form
    purpose: str | None = None
    country: str | None = None
    support: tuple[Clause, ...] = ()

    @property
    def name(self) -> str:
        return " ".join(self.clause.text[self.start : self.end].split())


def in_row(clause: Clause, words: Words) -> list[Entry]:
    headers = [fold(name) for name, _ in clause.cells]
    texts = [text for _, text in clause.cells]
    named = name_column(clause, words)
    if len(set(texts)) < min(2, len(texts)):
        return []  # one cell across the table is a title
    others = [column for column in range(len(texts)) if column != named]
    placed = [column for column in others if words.has("place_column", headers[column])]
    described = [column for column in others if column not in placed and words.has("purpose_column", headers[column])]
    described.sort(key=lambda column: "data" in headers[column] and "purpose" not in headers[column])
    if not any(headers):
        placed, described = others[1:], others[:1]
    purpose = purpose_in(texts[described[0]]) if described else None
    country = country_in(" | ".join(texts[column] for column in placed))
    offset = clause.text.find(texts[named], sum(len(text) for text in dict.fromkeys(texts[:named])))
    spans = _names_in_cell(texts[named], words) if offset >= 0 else []
    return [Entry(clause, offset + start, offset + end, certain, purpose, country) for start, end, certain in spans]


def name_column(clause: Clause, words: Words) -> int:
    """The column that holds most well-known names; failing that, the first that is headed like one."""
    table = clause.document.tables[clause.passage.table or 0]
    columns = range(len(clause.cells))
    cells = [[clause.document.text[slice(*row.cells[c])] for row in table.rows[:12] if c < len(row.cells)] for c in columns]
    known = [sum(any(name.start == 0 for name in certain_names(text[:80])) for text in column) for column in cells]
    headed = [words.has("name_column", fold(name)) for name, _ in clause.cells]
    return max(columns, key=lambda column: (known[column] + headed[column] * 1.5, -column))


def _names_in_cell(text: str, words: Words) -> list[tuple[int, int, bool]]:
    found: list[tuple[int, int, bool]] = []
    for part in re.finditer(r"(?:\([^)]*\)|(?! / ).)+", text.partition("\n")[0]):
        start = part.start() + len(part[0]) - len(part[0].lstrip(" /"))
        if name := leading_name(text[start : part.end()], words, whole_cell=True):
            found.append((start + name[0], start + name[1], name[2]))
    listed = enumerated(text, words)
    if not found or (len(listed) > len(found) and "(" not in text and "\n" not in text):
        found = listed
    return list({family(text[start:end]): (start, end, certain) for start, end, certain in reversed(found)}.values())[::-1]


def leading_name(text: str, words: Words, whole_cell: bool = False) -> tuple[int, int, bool] | None:
    """The name that a line starts with, and whether it is certainly one."""
    start = bullet.end() if (bullet := _BULLET.match(text)) else 0
    end = stop.start() if (stop := _END_OF_NAME.search(text, start)) else len(text)
    certain = next((name for name in certain_names(text[:160]) if name.start == start), None)
    proper = _PROPER_NAME.match(text, start, end)
    if certain:
        is_longer = proper and proper.end() == end > certain.end and certain.name == certain.stem and end - start < 36
        return start, end if is_longer and not read_places(text[certain.end : end]) else certain.end, True
    if whole_cell and len(text[start:end].split()) == 1:
        return (start, end, False) if is_proper(text[start:end], words) else None
    if proper and (proper.end() == end or words.starts("verb", fold(text), proper.end())) and is_proper(proper[0], words):
        return start, proper.end(), False
    return None


def certain_names(text: str) -> list[Company]:
    companies = [company for company in read_companies(text) if text[company.start : company.end].split() == company.name.split()]
    known = read_known_suppliers(text)
    inside = [name for name in known if any(c.start <= name.start < c.end for c in companies)]
    return sorted([*companies, *(name for name in known if name not in inside)], key=lambda name: name.start)


def is_proper(name: str, words: Words) -> bool:
    """Neither a category ("Payment Processors") nor a place."""
    places = read_places(name)
    rest = name[: places[0].start] + name[places[-1].end :] if places else name
    return any(not words["generic"].fullmatch(word) for word in re.findall(r"[^\W\d]+", fold(rest)))


def enumerated(text: str, words: Words) -> list[tuple[int, int, bool]]:
    """The well-known names in running text, and other names that stand in one list with them."""
    certain = [(name.start, name.end, True) for name in certain_names(text)]
    joint = words.pattern(r"(?: \([^()]*\)| {for} [^,;()]{3,40}(?=[,;]))?(?:[,;] (?:{and} )?| {and} )")
    folded, found = fold(text), list(certain)
    for _, end, _ in certain:
        while (gap := joint.match(folded, end)) and (name := _PROPER_NAME.match(text, gap.end())):
            end = name.end() - name[0].endswith(".")
            closed = joint.match(folded, end) or not text[end : end + 2].strip(" .(;)")
            if any(start < end and gap.end() < stop for start, stop, _ in found) or not closed:
                break
            if not is_proper(name[0], words) or re.search(r"\d{2}", name[0]):
                break
            found.append((gap.end(), end, False))
    return sorted(found)


def purpose_in(text: str) -> str | None:
    text = re.sub(r"^[\W_]+|[\s.;,:—–-]+$", "", text.strip().partition("\n")[0])
    if len(text) > _LONGEST_PURPOSE:
        text = text[:_LONGEST_PURPOSE].rpartition(" ")[0] + "…"
    return text or None


def country_in(text: str) -> str | None:
    """ISO codes, without those of "EU-US Data Privacy Framework" and the like."""
    text = re.sub(r"(?:EU|UK|Swiss)\W{1,3}U\.?S\.?\W+D|(?:EU|UK)\W(?:SCC|Standard|GDPR|IDTA|Addendum|Ext)", "", text)
    return ", ".join(countries_of(place for place in read_places(text) if place.kind != "adjective")) or None
