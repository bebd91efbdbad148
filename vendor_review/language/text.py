"""Brings text into the forms that patterns are written for."""

import re
import unicodedata
from collections import Counter

LANGUAGES = ("en", "de", "fr", "es")


def _folding() -> dict[int, str]:
    table = {code: unicodedata.normalize("NFD", chr(code))[0] for code in range(0xC0, 0x180)}
    table |= dict.fromkeys(map(ord, "‐‑‒−"), "-") | dict.fromkeys(map(ord, "‘’ʼ´`"), "'")
    return table | dict.fromkeys(map(ord, "“”„«»"), '"') | dict.fromkeys(map(ord, "\xa0\u202f\u2009\n\t"), " ")


_FOLDING = _folding()
_JOINING_HYPHEN = re.compile(r"(?<=\w)-(?=\w)")
_DECORATION = re.compile(r"[\"®™*\u00ad\u200b\ufe0f]|(?<!\w)'|'(?!\w)")
_CONTRACTION = re.compile(r"\b(?:cannot|can't|won't)|n't\b|'(?:ll|re|ve)\b|(?<=\bi)'m\b|'d(?= (?:like|love|rather)\b)")
_SPELLED_OUT = {"cannot": "can not", "can't": "can not", "won't": "will not", "n't": " not"}
_SPELLED_OUT |= {"'ll": " will", "'re": " are", "'ve": " have", "'m": " am", "'d": " would"}

_FUNCTION_WORDS = {
    "en": "the and of to we our you your is are with for not that by any this from be or does do at has have",
    "de": "der die das und wir sie ist sind nicht werden wird mit für "
    "von zu auf unter nach gilt ihre ein eine dem den bei im keine",
    "fr": "le les et nous vous est sont pas pour des du une dans par vos avec au aux ne sur ou votre notre à",
    "es": "el los las y del con para por una sus su "
    "nuestros nuestro datos está están estamos somos certificación al como sin tus",
}
_LANGUAGE_OF = {word: language for language, words in _FUNCTION_WORDS.items() for word in words.split()}


def lower(text: str) -> str:
    """Lower case, of the same length."""
    return text.replace("İ", "I").lower()


def unaccented(text: str) -> str:
    return text if text.isascii() else text.translate(_FOLDING)


def fold(text: str) -> str:
    """Lower case, without accents or typographic quotes. Offsets stay as they were."""
    return unaccented(lower(text)).replace("\n", " ")


def plain(text: str) -> str:
    """Folded, with contractions spelled out, hyphens as spaces and no quotation marks. Offsets are lost."""
    text = fold(text)
    if "'" in text or "cannot" in text:
        text = _CONTRACTION.sub(lambda found: _SPELLED_OUT[found[0]], text)
    if "-" in text:
        text = _JOINING_HYPHEN.sub(" ", text)
    return " ".join(_DECORATION.sub("", text).split())


def guess_language(text: str, margin: int = 2) -> str | None:
    """Which of the four languages a sentence is in, if its function words make that clear."""
    found = [_LANGUAGE_OF[word] for word in text.lower().split() if word in _LANGUAGE_OF]
    if len(set(found)) == 1:
        return found[0] if len(found) >= margin else None
    ranked = Counter(found).most_common(2)
    return ranked[0][0] if ranked and ranked[0][1] - ranked[1][1] >= margin else None


def language_of(sentence: str, page_language: str | None) -> str:
    """Pages mix languages, so a sentence may overrule its page, unless that is in a language we cannot tell apart."""
    if page_language is None:
        return guess_language(sentence, margin=1) or "en"
    return (guess_language(sentence) or page_language) if page_language in LANGUAGES else page_language
