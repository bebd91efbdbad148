"""Where the sentences of a paragraph end. In doubt it does not cut: half a sentence can lose its "not"."""

import re

from vendor_review.documents.wordlists import words

_END = re.compile(r"""[.!?…]["'”’»)\]]{0,3} (?=\S)|[。！？] ?(?=\S)""")
_NEVER_LAST = words(
    """e.g i.e eg ie cf vs v viz mr mrs ms dr prof st ste mt ft attn approx incl excl esp resp dept fig ref a.k.a
    d.b.a p.o c.o pte pty pvt sp o.o z.b d.h u.a i.s.d i.s.v i.v.m bzw ggf gem inkl zzgl exkl vgl ca evtl insb
    sog bspw lit buchst ziff abs str tel dipl ing mme mlle ex p.ej ej sr sra dra avda av núm"""
)
_BEFORE_NUMBER = words(
    """no nos nr art arts sec secs sect para par cl ch p pp s vol reg max min rs ext apt fl   stat seq ver rev
    jan feb mar apr jun jul aug sep sept oct nov dec okt dez code"""
)
_MAYBE_LAST = words(
    "inc ltd corp co llc llp plc bros etc usw ee.uu uu al jr ave blvd rd cal civ del gov bus ph.d u.s.c"
)
_OPENERS = words(
    """The This These That Those We Our You Your It Its They Their If In For All Any Each No Please By When Where
    However Such To As An There Unless Except Upon Neither Either Nothing With Without See Some Both While
    Customer Der Die Das Wir Sie Es Diese Dies Le La Les Nous Vous Il Ce Cette El Los Las Este Esta"""
)
_MONTHS = words("Januar Februar März April Mai Juni Juli August September Oktober November Dezember")
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.)*[^\W\d]")
_NUMBERING = re.compile(r"\W{0,3}(?:(?:section|article|clause|§) ?)?(?:[\d.]+|[ivxlc]+|[a-z](?:\.?[\d.]+)?)\)?", re.I)
_INLINE_NUMBERING = re.compile(r"[.:;] (?:[ivx]{1,4}|[a-z]|\d{1,2})$")
_NEXT_WORD = re.compile(r"\w*")


def sentence_spans(text: str, start: int, end: int) -> list[tuple[int, int]]:
    spans = []
    for match in _END.finditer(text, start, end):
        if _ends_sentence(text, start, match.start(), match.end()):
            spans.append((start, match.start() + len(match[0].rstrip())))
            start = match.end()
    return [*spans, (start, end)]


def _ends_sentence(text: str, start: int, stop: int, following: int) -> bool:
    if text[following].islower() and not _is_name(text[following : following + 30].partition(" ")[0]):
        return False
    if stop == start or _INLINE_NUMBERING.search(text, max(start, stop - 7), stop):
        return False
    if text[stop] != ".":
        return text[following] not in "(,;–—-"
    if stop - start < 16 and _NUMBERING.fullmatch(text, start, stop):
        return False
    word = text[max(start, stop - 24) : stop].rpartition(" ")[2].lstrip("([\"“‘'„").lower()
    return _may_end_with(word, text[following : following + 24])


def _may_end_with(word: str, following: str) -> bool:
    next_word = match[0] if (match := _NEXT_WORD.match(following)) else ""
    if word in _NEVER_LAST or word.endswith(("str", "-nr")):
        return False
    if word in _BEFORE_NUMBER and (following[0].isdigit() or following[0] in "§:(#"):
        return False
    if word in _MAYBE_LAST or _INITIALS.fullmatch(word.rpartition("-")[2]):
        return next_word in _OPENERS or (next_word.isupper() and next_word.title() in _OPENERS)
    return not (word.isdigit() and len(word) <= 2 and next_word in _MONTHS)


def _is_name(word: str) -> bool:
    """Such as "iPhone": a capital inside a word lets it start a sentence in lower case."""
    return word.isalpha() and not word.islower()
