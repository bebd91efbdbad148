"""The readers' words: words/TOPIC.toml holds a table for each language, in the notation of `language.vocabulary`.

English is always understood too, since pages in other languages borrow from it freely.
"""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path

from vendor_review.language.text import LANGUAGES, guess_language
from vendor_review.language.vocabulary import Terms, Vocabulary

_REFERENCE = re.compile(r"\{([a-z_]+)\}")
_ENDING_REACH = 120


class Words(Vocabulary):
    """Terms that can also be built into larger patterns. All are matched against `text.fold`, which keeps offsets."""

    def __init__(self, topic: str, language: str) -> None:
        super().__init__(*(_tables(topic).get(code, {}) for code in dict.fromkeys((language, "en"))))
        self.language = language
        self._templates: dict[str, re.Pattern[str]] = {}

    def pattern(self, template: str) -> re.Pattern[str]:
        """A plain regular expression in which `{name}` stands for a term."""
        if template not in self._templates:
            self._templates[template] = re.compile(
                _REFERENCE.sub(lambda name: f"(?:{self._expanded(name[1])})", template)
            )
        return self._templates[template]

    def listed(self, name: str) -> list[str]:
        """A term whose phrases are plain words, not patterns."""
        return [word for layer in self._layers for phrase in layer.get(name, ()) for word in phrase.split("|")]

    def ends(self, name: str, folded: str) -> re.Match[str] | None:
        """The term as the last words of a text."""
        return self.pattern(rf"(?<!\w){{{name}}} *$").search(folded, max(0, len(folded) - _ENDING_REACH))

    def starts(self, name: str, folded: str, position: int = 0) -> re.Match[str] | None:
        return self.pattern(rf" *{{{name}}}(?:(?!\w)|(?<!\w))").match(folded, position)


def vocabulary(topic: str, language: str | None) -> Words:
    return _words(topic, language if language in LANGUAGES else "en")


_words = cache(Words)


@lru_cache(maxsize=8)
def page_language(text: str, stated: str | None) -> str:
    """A page with too little prose to judge, such as a price list or an imprint, is judged by what it has."""
    return stated or guess_language(text, margin=1) or "en"


@cache
def _tables(topic: str) -> dict[str, Terms]:
    return tomllib.loads((Path(__file__).with_name("words") / f"{topic}.toml").read_text(encoding="utf-8"))
