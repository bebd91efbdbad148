"""Company names, found by their legal form: "Acme Labs, Inc.", "nordlicht GmbH & Co. KG", "SAS Atelier Neuf"."""

import re
from dataclasses import dataclass
from functools import lru_cache

from vendor_review.language.text import fold
from vendor_review.language.values.vocabulary import Words, vocabulary

# Forms that are nothing else, in any case.
_PLAIN_FORMS = (
    r"g?gmbh(?: (?:&|und) co\.? kg(?:aa)?)?|ug(?: ?\(haftungsbeschränkt\))(?: & co\.? kg)?|inc\b\.?|l\.?l\.?c\b\.?"
    r"|(?:(?:pty|pte|pvt|co)\.?,? |\(pty\) )?ltda?\b\.?|sp\. ?z ?o\. ?o\b\.?|s\.r\.[ol]\b\.?|d\.o\.o\b\.?|sdn\.? bhd\b\.?"
    r"|fz-?llc|oü|s\.à ?r\.?l\b\.?|sàrl|sarl|sasu|eurl|plc|llp|(?:pty|pvt|private)\.? limited"
)
# Forms that are also words or abbreviations, so that their capitals count.
_CASED_FORMS = (
    r"Limited|LIMITED|Incorporated|INCORPORATED|Corporation|CORPORATION|Corp\b\.?|CORP\b\.?|Co\.|P\.?B\.?C\b\.?|L\.P\.|LP"
    r"|(?:AG|SE) & Co\.? KG(?:aA)?|AG|UG|KG|OHG|GbR|e\.[KVU]\.|eG|FlexCo|SE|AB(?: \(publ\))?|AS|ASA|A/S|ApS|Oyj?|OY|ehf\.?"
    r"|[BN]\.V\b\.?|[BN]V|S\.A\.S\b\.?|S\.[AL]\.U\b\.?|S\.[AL]\.? de [CR]\.[VL]\.(?: de C\.V\.)?|S\.[AL]\b\.?|SAS|SA|SLU?|SRL|Srl"
    r"|S\.p\.A\b\.?|SpA|SPRL|Lda\b\.?|Kft\b\.?|Zrt\b\.?|a\.s\.|A\.Ş\.|K\.K\.|UAB|SIA|E?OOD|DAC|ULC|CIC|FZCO|FZE|DMCC|PLLC"
)
FORM = re.compile(rf"(?<![\w.-])(?:(?i:{_PLAIN_FORMS})|(?P<cased>{_CASED_FORMS}))(?![\w/-])")
# Quick to search a whole page for, and true wherever FORM is.
FORM_HINT = re.compile(
    r"[\s,](?:I(?:nc|NC)|inc\b|L(?:td|TD|LC|lc|LP|P\b|\.[LP]|imited|IMITED|da)|l(?:td|lc)|g?G(?:mbH|MBH|mbh|bR)|gmbh|C(?:orp|ORP|o\.|IC)"
    r"|P(?:BC|\.B|L+C|lc)|plc|S(?:[AEL]|RL|rl|pA|PRL|IA|àrl|arl|dn|\.[A-Za-zà]\W|p\. ?z)(?![a-z])|s(?:p\. ?z|\.r\.)|A(?:[BGS]A?\b|/S|pS|\.Ş)"
    r"|[BN]\.?V\b|U(?:G|AB|LC)\b|O(?:Ü|yj?|Y|HG|OD)\b|K(?:G|ft|\.K)\b|e(?:\.[KVU]\.|G\b|hf)|E(?:URL|OOD)|d\.o\.o|a\.s\.|D(?:AC|MCC)|F(?:Z|lexCo)|Zrt)"
)
_LEADING_FORM = re.compile(r"(?:SASU?|SARL|EURL|UAB|SIA)$")
_NAME_AFTER_FORM = re.compile(r" [\"„“«]? ?((?!AU\b)[A-ZÀ-Þ][\w.&'-]*\w(?: [A-ZÀ-Þ][\w&'-]*){0,3})")
_TOKEN = re.compile(r"(?:\([A-Z][\w ]{1,12}\)|[\w&+][\w&+.'’!;-]*)[®™]?(?= $)")
_LONGEST = 6


@dataclass(frozen=True, slots=True)
class Company:
    start: int
    end: int
    name: str
    stem: str  # without the legal form


@lru_cache(maxsize=1024)
def read_companies(text: str, language: str | None = "en") -> tuple[Company, ...]:
    words = vocabulary("companies", language)
    companies: list[Company] = []
    for form in FORM.finditer(text):
        floor = companies[-1].end if companies else 0
        if form.start() >= floor and (company := _company_at(text, form, floor, words)):
            companies.append(company)
    return tuple(companies) or _described(text, words)


def company_key(name: str) -> str:
    """The same for every spelling of a name: "ACME, Inc." and "Acme Incorporated"."""
    return re.sub(r"[\W_]", "", (FORM.sub("", name) or name).casefold())


def _company_at(text: str, form: re.Match[str], floor: int, words: Words) -> Company | None:
    if words.pattern(r" {not_after_form}(?!\w)").match(fold(text[form.end() : form.end() + 30])) and form["cased"]:
        return None
    stem_end = len(text[: form.start()].rstrip().removesuffix(","))
    start = _name_start(text, max(floor, stem_end - 120), stem_end, words, any_case=not form["cased"])
    if start is None:
        named = _NAME_AFTER_FORM.match(text, form.end()) if _LEADING_FORM.match(form[0]) else None
        return named and Company(form.start(), named.end(), _tidy(text[form.start() : named.end()]), named[1])
    end = form.end() - _is_full_stop(form[0])
    return Company(start, end, _tidy(text[start:end]), _tidy(text[start:stem_end]))


def _described(text: str, words: Words) -> tuple[Company, ...]:
    """A name whose legal form is spelled out after it: "Acme, a Delaware corporation"."""
    form = words.pattern(r"(?:,| \(| {is_a}) ?(?:{article} )?{described_form}(?!\w)").search(fold(text))
    start = form and _name_start(text, max(0, form.start() - 120), form.start(), words, any_case=False)
    if form is None or start is None:
        return ()
    return (Company(start, form.end(), _tidy(text[start : form.start()]), _tidy(text[start : form.start()])),)


def _is_full_stop(form: str) -> bool:
    return form.upper() in ("LLC.", "PBC.")


def _tidy(name: str) -> str:
    return " ".join(re.sub(r"[®™\"„“«]", "", name).split())


def name_ending(text: str, end: int, language: str | None = "en") -> int | None:
    """Where the proper name that ends at `end` starts."""
    return _name_start(text, max(0, end - 120), end, vocabulary("companies", language), any_case=False)


def _name_start(text: str, floor: int, end: int, words: Words, any_case: bool) -> int | None:
    """Walk back over capitalised words, and over a small word only if a capitalised one comes before it."""
    start, position = None, end
    for _ in range(_LONGEST + 1):
        token = _TOKEN.search(re.sub(r"\s", " ", text[floor:position]) + " ")
        if not token or _is_boundary(token[0], fold(text[floor:position]), start is None, words):
            return start
        position = floor + token.start()
        if not token[0].islower() and token[0] not in ("&", "+") or (re.search(r"\w\.\w|\d", token[0])):
            start = position
        elif start is None and token[0].isalnum():
            return _lower_case_start(text, floor, position, words) if any_case else None
        elif not words["joiner"].fullmatch(token[0]):
            return start
        if position <= floor or not text[position - 1].isspace():
            return start
        position -= 1
    return None  # a run of capitals this long is a title or a shouted sentence


def _lower_case_start(text: str, floor: int, position: int, words: Words) -> int:
    """A name in small letters, as in "kiebitz software GmbH", takes the word before a descriptive one too."""
    previous = re.search(r"([\w.-]*\w) $", text[floor:position])
    if previous and words["descriptive"].match(text, position) and not words["boundary"].fullmatch(fold(previous[1])):
        return floor + previous.start()
    return position


def _is_boundary(token: str, folded: str, is_last_word: bool, words: Words) -> bool:
    if re.fullmatch(r"(?:(?:19|20)\d\d\W?)+(?:present)?|[\d.]+\.\d*|.*;", token):
        return True
    if token.endswith((".", "!")) and not is_last_word and not re.fullmatch(r"(?:[A-Z]\.)+|Dr\.|St\.|Co\.", token):
        return True
    if token.islower() and not is_last_word and words["joiner"].fullmatch(token):
        return False
    return words.ends("boundary", folded[-40:]) is not None and not re.search(r"\w[.-]\w", token)
