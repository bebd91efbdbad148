"""The words of addresses and link texts, and what they say about a page."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from vendor_review.checklist import Requirement

Words = tuple[str, ...]

TOPIC = "topic:"  # before a requirement's id, the kind of a page that is about just that requirement

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_WORD = re.compile(r"[^\W_]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")


@lru_cache(maxsize=8192)
def words_of(text: str) -> Words:
    plain = _CAMEL_HUMP.sub(" ", text).casefold()
    if not plain.isascii():
        plain = "".join(c for c in unicodedata.normalize("NFKD", plain) if not unicodedata.combining(c))
    return tuple(_WORD.findall(plain))


def _listed(text: str) -> list[str]:
    return [" ".join(entry.split()) for entry in text.split(",")]


FILLER = frozenset(_listed(_DATA["filler"]))
SECTIONS = {name: frozenset(_listed(text)) for name, text in _DATA["sections"].items()}
GUESSES = {
    language: {kind: _listed(text) for kind, text in kinds.items()} for language, kinds in _DATA["guesses"].items()
}


class Vocabulary:
    def __init__(self, requirements: Iterable[Requirement]) -> None:
        phrases = {phrase: kind for kind, text in _DATA["kinds"].items() for phrase in _listed(text)}
        for requirement in requirements:
            for phrase in _topic_phrases(requirement):
                phrases.setdefault(phrase, TOPIC + requirement.id)
        self._by_first_word: dict[str, list[tuple[Words, str]]] = {}
        for phrase in sorted(phrases, key=len, reverse=True):
            if words := words_of(phrase):
                self._by_first_word.setdefault(words[0], []).append((words, phrases[phrase]))

    def knows_any(self, words: Words) -> bool:
        return next(self._phrases_in(words), None) is not None

    def kinds_in(self, words: Words) -> tuple[list[str], int]:
        """The kinds that the words name, and how many of the words are about something else."""
        kinds, unexplained = [], sum(map(_is_meaningful, words))
        for phrase, kind in self._phrases_in(words):
            kinds.append(kind)
            unexplained -= sum(map(_is_meaningful, phrase))
        return kinds, unexplained

    def _phrases_in(self, words: Words) -> Iterator[tuple[Words, str]]:
        free_from = 0
        for at, word in enumerate(words):
            for phrase, kind in self._by_first_word.get(word, ()):
                if at >= free_from and words[at : at + len(phrase)] == phrase:
                    free_from = at + len(phrase)
                    yield phrase, kind


def _topic_phrases(requirement: Requirement) -> list[str]:
    if known := _DATA["topics"].get(requirement.id):
        return [*_listed(known), *requirement.link_words]
    return list(requirement.link_words or (() if requirement.standard else (requirement.id, *requirement.cues)))


def _is_meaningful(word: str) -> bool:
    return word not in FILLER and not word.removeprefix("v").isdigit()
