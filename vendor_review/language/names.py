"""The names under which a vendor speaks of itself."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, Protocol
from urllib.parse import urlsplit

from vendor_review.language.text import fold, plain
from vendor_review.language.vocabulary import US, grammar

_SECOND_LEVELS = {"co", "com", "org", "net", "gov", "ac"}
_PREFIX = re.compile(r"^(?:get|try|use|the|join|my|go|hello|with)(?=\w{4})")
_SUFFIX = re.compile(r"(?<=\w{4})(?:app|ai|io|inc)$|(?<=\w{3})(?:labs?|hq|tech|software|cloud)$")
_TITLE_PARTS = re.compile(r"\s[|·•–—-]\s|: ")
# A contract's own name for the vendor stands in one bracket with "we": (“Acme”, “we” or “us”).
_OWN_BRACKET = re.compile(r"\([^()]{0,90}?[\"“„«'‘] ?(?:[Ww]e|[Ww]ir|[Nn]ous|[Nn]osotros),? ?[\"”“»'’][^()]{0,90}\)")
_QUOTED_NAME = re.compile(r"[\"“„«‘] ?([A-Z][\w.&]+(?: [A-Z][\w.&]+){0,2}),? ?[\"”“»’]")
_NOT_NAMES = {
    *("we", "us", "our", "ours", "wir", "uns", "nous", "nosotros", "you", "your", "the", "this", "all", "customer"),
    *("exhibit", "schedule", "annex", "appendix", "addendum", "agreement", "section", "legal", "policy"),
    *("cloud", "docs", "pricing", "features", "product", "platform", "enterprise", "support"),  # in a menu
    *(
        "service",
        "company",
        "provider",
        "processor",
        "controller",
        "copyright",
        "home",
        "security",
        "privacy",
        "data",
        "terms",
        "trust",
    ),
}
_NAME = r"[A-Z][\w&]+(?: [A-Z][\w&]*){0,2}"
_PREDICATE = re.compile(r"(?:[a-z]+s(?<!ss)|will|can|may) [^\n]{8,200}?\.")
_LEADING_NAME = re.compile(_NAME)
_OWNER = re.compile(
    rf"(?:(?:©|\(c\)|Copyright)[ ©\d–-]*"
    # Any other dealings "between you and" someone are with a platform, a bank or a shop.
    rf"|(?i:th(?:ese|is) (?:\w+ ){{0,3}}(?:terms|agreement|eula|conditions))[^.;]{{0,200}}between you and "
    rf"|(?:site|[Ss]ervices?|platform) (?:is |are )?operated by )({_NAME})"
)
_DRAFTERS_WORDS = re.compile(r" (?:reserves the right to (?:modify|change|update|suspend)|does not warrant|disclaims)")
_LEGAL_FORM = re.compile(r" (?:Inc|Ltd|Limited|LLC|GmbH|Corp\w*|AG|SAS|SL|BV|AB|All)\b.*")


class PageNames(NamedTuple):
    """The parts of a page in which a site names itself."""

    is_home: bool
    title: str
    text: str


class Titled(Protocol):
    @property
    def title(self) -> str: ...

    @property
    def text(self) -> str: ...


def page_names(url: str, vendor_url: str, page: Titled) -> PageNames:
    is_home = urlsplit(url).path.strip("/") in ("", "index.html", urlsplit(vendor_url).path.strip("/"))
    return PageNames(is_home, page.title, page.text)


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


def brand_names(pages: Sequence[PageNames]) -> list[str]:
    """What a site calls itself, whatever its domain: on its home page, in its copyright line, in its contract."""
    fronts = [page for page in pages if page.is_home or len(pages) == 1]
    labels = [label for page in fronts for label in (page.title, *page.text[:200].split("\n")[:3])]
    parts = [part for label in labels if not label.endswith(".") for part in title_parts(label)]
    found = [match[0] for part in parts if (match := _LEADING_NAME.match(part.removeprefix("Welcome to ")))]
    found = [name for name in _with_first_words(found) if _is_subject(name, pages)]
    owners = [match[1] for page in pages for match in _OWNER.finditer(f"{page.text[:2500]} {page.text[-600:]}")]
    owners += [name for page in pages for name in _drafters(page.text)]
    found += _with_first_words(_LEGAL_FORM.sub("", owner) for owner in owners)
    return [name for name in dict.fromkeys(found) if _is_proper_name(name, pages)]


def _drafters(text: str) -> list[str]:
    """Only the party that wrote a contract reserves the right to change it, or disclaims warranties in it."""
    before = (text[max(0, found.start() - 30) : found.start()].split() for found in _DRAFTERS_WORDS.finditer(text))
    names = (words[-1] for words in before if words and words[-1][0].isupper() and words[-1].isalnum())
    return [name for name in names if not grammar("en")["customer"].fullmatch(name.lower())]


def _with_first_words(names: Iterable[str]) -> list[str]:
    return [form for name in names for form in (name, name.partition(" ")[0])]


def _is_subject(name: str, pages: Sequence[PageNames]) -> bool:
    """Whether some sentence has the name, and then a verb."""
    rests = (rest for page in pages for rest in page.text.split(f"{name} ")[1:])
    return bool(name) and fold(name) not in _NOT_NAMES and any(map(_PREDICATE.match, rests))


def _is_proper_name(name: str, pages: Sequence[PageNames]) -> bool:
    common = fold(name) in _NOT_NAMES or any(f" {name.lower()} " in page.text for page in pages)
    return len(name) > 2 and not common and not grammar("en")["supplier"].fullmatch(plain(name))


class Vendor:
    def __init__(self, url: str, pages: Sequence[PageNames] = (), stated_names: Iterable[str] = ()) -> None:
        label = domain_label(url)
        host = (urlsplit(url).hostname or "").removeprefix("www.") if label else ""  # "acm.io" is also Acmio
        titles = [page.title for page in pages]
        parts = [part.split() for title in titles for part in title_parts(title)]
        starts = {" ".join(words[:n]) for words in parts for n in (1, 2, 3)}
        guesses = [start for start in starts if fits_label(start, label)]
        guesses += [_SUFFIX.sub("", _PREFIX.sub("", label)).capitalize(), repeated_title_part(titles) or ""]
        names = [label, host, *stated_names, *brand_names(pages)]
        names += [guess for guess in guesses if _is_proper_name(guess, pages) or _is_subject(guess, pages)]
        self.names = tuple(sorted({fold(name).strip(",®") for name in names if 1 < len(letters(name)) < 30}))

    def masked(self, text: str, *, any_case: bool = False) -> str:
        """The text with each of the vendor's names as one known word. "cursor" is a word, "Cursor" a name."""
        if not self.names:
            return text
        return self._pattern.sub(lambda found: US if any_case or not found[0].islower() else found[0], text)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        spellings = sorted({letters(name) for name in self.names}, key=lambda name: (-len(name), name))
        either = "|".join("[ .-]?".join(name) for name in spellings)
        return re.compile(rf"(?<![\w@./])(?:{either})(?:\.(?:ai|io|com))?(?![\w@])", re.IGNORECASE)
