"""Named terms: lists of phrases in a small notation over regular expressions, compiled when first used.

Phrases match whole words of `text.plain`. Beyond plain regular expressions they may hold:

    word*       any ending                     {name}   another term
    a .. b      up to 50 characters between    <it>     the words under judgement
    a ... b     up to 200 characters between   <us>     the vendor's name
"""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from vendor_review.language.text import unaccented

# Letters that no vendor writes, so that word boundaries work around them.
IT = "ǂ"
US = "ǁ"

Terms = Mapping[str, Sequence[str]]

_REFERENCE = re.compile(r"\{([a-z_]+)\}")
_ENDING = re.compile(r"(?<=[a-zß])(?<!\\[a-z])\*")
_NOTATION = {" ... ": r"\b.{1,200}?(?<!\w)", " .. ": r"\b[^;]{1,50}?(?<!\w)", "<it>": IT, "<us>": US}
_NEVER = "(?!)"


class Vocabulary:
    def __init__(self, *layers: Terms, shared: "Vocabulary | None" = None) -> None:
        """A term's phrases are those of all layers; a term that is in none comes from `shared`."""
        self._layers = layers
        self._shared = shared
        self._positional: dict[str, bool] = {}
        self._compiled: dict[str, re.Pattern[str]] = {}

    def __contains__(self, name: str) -> bool:
        return self._defines(name) or (self._shared is not None and name in self._shared)

    def __getitem__(self, name: str) -> re.Pattern[str]:
        if name not in self._compiled:
            self._compiled[name] = self._compile(name)
        return self._compiled[name]

    def has(self, name: str, text: str, marked: str = "") -> bool:
        """Whether the term occurs. One that speaks of <it> is looked for in `marked`, where IT stands for it."""
        pattern = self[name]
        return pattern.search(marked if IT in pattern.pattern else text) is not None

    def is_positional(self, name: str) -> bool:
        """Whether the term can be looked for only where the vendor's name, or the words under judgement, are known."""
        if name not in self._positional:
            expression = self._expanded(name)  # far cheaper than compiling it
            self._positional[name] = IT in expression or US in expression
        return self._positional[name]

    def _defines(self, name: str) -> bool:
        return any(name in layer for layer in self._layers)

    def _compile(self, name: str) -> re.Pattern[str]:
        if self._shared is not None and not self._defines(name):
            return self._shared[name]
        # The edges are checked only where a phrase starts or ends with a letter, so that ":" can open one.
        return re.compile(rf"(?:(?<!\w)|(?!\w))(?:{self._expanded(name)})(?:(?!\w)|(?<!\w))")

    def _expanded(self, name: str) -> str:
        if not self._defines(name):
            if self._shared is None:
                raise KeyError(f"no term is named {name!r}")
            return self._shared._expanded(name)
        phrases = [_translated(phrase) for layer in self._layers for phrase in layer.get(name, ())]
        return _REFERENCE.sub(lambda found: f"(?:{self._expanded(found[1])})", "|".join(phrases)) or _NEVER


def _translated(phrase: str) -> str:
    phrase = _ENDING.sub(r"\\w*", unaccented(phrase))
    for notation, expression in _NOTATION.items():
        phrase = phrase.replace(notation, expression)
    return phrase


@cache
def _grammar_file(name: str) -> Terms:
    return tomllib.loads((Path(__file__).parent / "grammar" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def grammar(language: str) -> Vocabulary:
    """The terms that all requirements share in one language."""
    return Vocabulary(_grammar_file(language), _grammar_file("any"))
