"""The readers' words, kept as data in words/LANGUAGE/TOPIC.toml and compiled only when first needed.

An entry is a list of regular expressions in lower case, matched against `fold`ed text. `{name}` stands for another
entry of the same topic. English is always understood too, since pages in other languages borrow from it freely.
"""

import re
import tomllib
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "de", "fr", "es")
_FOLDER = Path(__file__).with_name("words")
_REFERENCE = re.compile(r"\{([a-z_]+)\}")
_LOOK_ALIKES = (("İ", "i"), ("’", "'"), ("\xa0", " "), ("\u202f", " "), ("\u2009", " "), ("\u2011", "-"), ("\n", " "))


def fold(text: str) -> str:
    """Lower case with plain spaces and apostrophes, and of the same length, so that spans carry over."""
    for fancy, plain in _LOOK_ALIKES:
        text = text.replace(fancy, plain)
    return text.lower()


class Vocabulary:
    def __init__(self, topic: str, language: str) -> None:
        self.language = language
        self._tables = [_load(code, topic) for code in dict.fromkeys((language, "en"))]
        self._compiled: dict[str, re.Pattern[str]] = {}

    def entries(self, name: str) -> list[str]:
        if not any(name in table for table in self._tables):
            raise KeyError(name)
        return [entry for table in self._tables for entry in table.get(name, [])]

    def expand(self, template: str) -> str:
        return _REFERENCE.sub(lambda name: f"(?:{self.expand('|'.join(self.entries(name[1])) or '(?!)')})", template)

    def pattern(self, template: str) -> re.Pattern[str]:
        if template not in self._compiled:
            self._compiled[template] = re.compile(self.expand(template))
        return self._compiled[template]

    def __getitem__(self, name: str) -> re.Pattern[str]:
        """The entry as whole words."""
        return self.pattern(r"(?<!\w){" + name + r"}(?!\w)")

    def find(self, name: str, folded: str) -> re.Match[str] | None:
        return self[name].search(folded)

    def ends(self, name: str, folded: str) -> re.Match[str] | None:
        """The entry as the last words of a text."""
        return self.pattern(r"(?<!\w){" + name + r"}\s*$").search(folded)


def vocabulary(topic: str, language: str | None) -> Vocabulary:
    return _vocabulary(topic, language if language in LANGUAGES else "en")


_vocabulary = cache(Vocabulary)


@cache
def _load(language: str, topic: str) -> dict[str, list[str]]:
    return tomllib.loads((_FOLDER / language / f"{topic}.toml").read_text(encoding="utf-8"))
