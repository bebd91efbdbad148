"""What a review asks about."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, Self

FORMAT = 1
PAGE_KINDS = (
    *("pricing", "terms", "privacy", "dpa", "subprocessors", "security", "sla"),
    *("imprint", "disclosure", "ai", "faq", "product", "about", "home"),
)
FIGURE_KINDS = ("hours", "days", "months", "percent")


@dataclass(frozen=True)
class Example:
    """A short text, and what a review of a page that held only this text should answer."""

    text: str
    answer: Literal["yes", "no"] | None  # None: the text is not evidence
    value: str | int | float | list[str] | None = None  # compared only when given


@dataclass(frozen=True)
class Requirement:
    id: str
    title: str
    question: str
    topic: str = "Other"
    yes_means: str = ""
    no_means: str = ""
    value_kind: str | None = None
    pages: tuple[str, ...] = ()
    link_words: tuple[str, ...] = ()
    cues: tuple[str, ...] = ()  # phrases that name the thing asked about
    requires: tuple[str, ...] = ()  # one of these must stand in the same sentence as a cue
    excludes: tuple[str, ...] = ()  # a sentence with one of these is not evidence
    standard: bool = False  # the product has reading rules of its own for this id
    examples: tuple[Example, ...] = ()

    @property
    def needs_model(self) -> bool:
        return not self.standard and not self.cues


_FROZEN_FIELDS = tuple(field.name for field in fields(Requirement) if field.name != "examples")


@dataclass(frozen=True)
class Checklist:
    requirements: Mapping[str, Requirement]

    def dump(self) -> bytes:
        """The form in which a run keeps its checklist. Examples cannot change a review, so they are left out."""
        entries = [{name: getattr(entry, name) for name in _FROZEN_FIELDS} for entry in self.requirements.values()]
        return json.dumps({"format": FORMAT, "requirements": entries}, separators=(",", ":")).encode()

    @classmethod
    def load(cls, dumped: bytes) -> Self:
        entries = [_thaw(entry) for entry in json.loads(dumped)["requirements"]]
        return cls({entry.id: entry for entry in entries})


def _thaw(entry: dict[str, Any]) -> Requirement:
    known: dict[str, Any] = {name: entry[name] for name in _FROZEN_FIELDS if name in entry}
    known.update({name: tuple(value) for name, value in known.items() if isinstance(value, list)})
    return Requirement(**known)
