"""The names under which a vendor speaks of itself."""

import re
from collections.abc import Iterable
from functools import cached_property
from urllib.parse import urlsplit

from vendor_review.language.text import fold
from vendor_review.language.vocabulary import US

_SECOND_LEVELS = {"co", "com", "org", "net", "gov", "ac"}
_PREFIX = re.compile(r"^(?:get|try|use|the|join|my|go|hello|with)(?=\w{4})")
_SUFFIX = re.compile(r"(?<=\w{4})(?:labs?|hq|app|ai|io|tech|software|cloud|inc)$")
_TITLE_PARTS = re.compile(r"\s[|·•–—-]\s|: ")
# A contract's own name for the vendor stands in one bracket with "we": (“Acme”, “we” or “us”).
_OWN_BRACKET = re.compile(r"\([^()]{0,90}?[\"“„«'‘] ?(?:[Ww]e|[Ww]ir|[Nn]ous|[Nn]osotros),? ?[\"”“»'’][^()]{0,90}\)")
_QUOTED_NAME = re.compile(r"[\"“„«‘] ?([A-Z][\w.&]+(?: [A-Z][\w.&]+){0,2}),? ?[\"”“»’]")
_NOT_NAMES = {"we", "us", "our", "ours", "wir", "uns", "nous", "nosotros", "you", "your", "customer", "service"}


def domain_label(url: str) -> str:
    """ "acme" for https://www.acme.co.uk/. Empty for an address that has no name."""
    labels = (urlsplit(url).hostname or "").split(".")
    if len(labels) < 2 or labels[-1].isdigit():
        return ""
    return labels[-3] if len(labels) > 2 and labels[-2] in _SECOND_LEVELS else labels[-2]


def letters(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


def title_parts(title: str) -> list[str]:
    return [part.strip() for part in _TITLE_PARTS.split(title) if part.strip()]


def fits_label(name: str, label: str) -> bool:
    """Whether a name is the one that a domain was made from, as "Acme" is for getacme or acmelabs."""
    name, label = letters(name), letters(label)
    if len(name) < 3 or not label:
        return False
    bare = _PREFIX.sub("", label)
    return name in (label, bare) or (len(name) > 3 and bare.startswith(name)) or _SUFFIX.sub("", name) == label


def repeated_title_part(titles: Iterable[str]) -> str | None:
    """The short part that most of a site's titles share, which is nearly always its name."""
    parts = [set(title_parts(title)) for title in set(titles) if title]
    counts = {part: sum(part in other for other in parts) for own in parts for part in own if len(part.split()) <= 3}
    best = max(sorted(counts), key=counts.__getitem__, default=None)
    return best if best and counts[best] >= max(2, len(parts) / 2) else None


def defined_names(text: str) -> list[str]:
    """What a contract's opening says that it will call the vendor."""
    brackets = _OWN_BRACKET.findall(text[:6000])
    return [name for bracket in brackets for name in _QUOTED_NAME.findall(bracket) if fold(name) not in _NOT_NAMES]


class Vendor:
    def __init__(self, url: str, titles: Iterable[str] = (), stated_names: Iterable[str] = ()) -> None:
        label = domain_label(url)
        titles = list(titles)
        starts = [" ".join(part.split()[:n]) for title in titles for part in title_parts(title) for n in (1, 2, 3)]
        names = [label, _SUFFIX.sub("", _PREFIX.sub("", label)), repeated_title_part(titles) or "", *stated_names]
        names.append((urlsplit(url).hostname or "").removeprefix("www.") if label else "")  # "acm.io" is also Acmio
        names += [start for start in set(starts) if fits_label(start, label)]
        self.names = tuple(sorted({fold(name) for name in names if 1 < len(letters(name)) < 30}))

    def masked(self, text: str) -> str:
        """The text with each of the vendor's names as one known word. "cursor" is a word, "Cursor" a name."""
        return self._pattern.sub(lambda found: found[0] if found[0].islower() else US, text) if self.names else text

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        spellings = sorted({letters(name) for name in self.names}, key=lambda name: (-len(name), name))
        either = "|".join("[ .-]?".join(name) for name in spellings)
        return re.compile(rf"(?<![\w@./])(?:{either})(?:\.(?:ai|io|com))?(?![\w@])", re.IGNORECASE)
