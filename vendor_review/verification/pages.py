"""What kind of page a source is, and how much its word counts."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from vendor_review.documents.model import Source
from vendor_review.language.text import plain
from vendor_review.language.vocabulary import Vocabulary

CONTRACTS = ("dpa", "sla", "terms")
WEIGHTLESS = {"blog": "a blog post or article", "comparison": "a comparison with rivals", "jobs": "a job advert"}

# Tried in this order, since "data processing terms" and "privacy terms" are not the terms.
_LEGAL_KINDS = ("subprocessors", "dpa", "sla", "disclosure", "ai", "privacy", "terms", "imprint")
_OTHER_KINDS = ("security", "pricing", "faq", "about", "docs", "product")
_POLICIES = ("subprocessors", "disclosure", "ai", "privacy", "imprint", "security")
_LOCALE_OR_INDEX = re.compile(r"[a-z]{2}(?: [a-z]{2})?|index(?: \w\w)?|home|")
_CONTRACT_WORDS = re.compile(r" shall |[Tt]h(?:is|e) Agreement|hese Terms")


@dataclass(frozen=True)
class Page:
    kind: str
    archived: bool = False
    consumer: bool = False  # it binds consumers, or visitors to the website, and not business customers
    side_terms: bool = False  # terms for a programme or a feature, not for the product
    business: bool = False
    for_suppliers: bool = False  # the vendor is the buyer in it
    sets_rules: bool = False  # it tells developers, partners or users what they must do

    @property
    def authority(self) -> int:
        """Higher wins: current over archived, business over consumer, contract over policy over marketing."""
        level = 30 if self.kind in CONTRACTS else 20 if self.kind in _POLICIES else 10
        if self.consumer or self.side_terms:
            level = min(level, 18)
        return (0 if self.archived else 100) + level + 2 * self.business


def page_of(source: Source) -> Page:
    parts = urlsplit(source.url)
    path = [_words(part) for part in unquote(parts.path).split("/")]
    path = [part for part in path if not _LOCALE_OR_INDEX.fullmatch(part) or part == "ai"]
    title = _title(source)
    subdomain = (parts.hostname or "").split(".")[:-2]
    kind = _kind(path, title, subdomain, source.supplied)
    if kind == "other" and _reads_as_contract(source.document.text):
        kind = "terms"
    name = f"{' '.join(path)} | {title}"
    terms = _terms()
    opening = plain(source.document.text[:1500])
    return Page(
        kind,
        archived=terms.has("archived", " ".join(path)) or terms.has("superseded", f"{title} {opening}"),
        consumer=kind in ("terms", "privacy") and terms.has("consumer", f"{name} | {_legal_heading(source)}"),
        side_terms=kind in ("terms", "privacy") and terms.has("side_terms", " ".join(path)),
        business=kind in ("dpa", "sla") or (kind in ("terms", "privacy") and terms.has("business", name)),
        for_suppliers=terms.has("for_suppliers", name),
        sets_rules=terms.has("sets_rules", name),
    )


def _reads_as_contract(text: str) -> bool:
    """For a contract whose address and title are only an abbreviation, or "Exhibit B"."""
    return len(_CONTRACT_WORDS.findall(text)) >= max(5, len(text) / 1000)


def _kind(path: list[str], title: str, subdomain: list[str], supplied: bool) -> str:
    last = path[-1] if path else ""
    folders = [*subdomain, *path[:-1]]
    legal = _first(_LEGAL_KINDS, last) if len(last.split()) <= 7 else None
    if not supplied and (weightless := _weightless(folders, last, title, legal)):
        return weightless
    if not path and not supplied:
        return _first(("security", "docs"), " ".join(subdomain)) or "home"
    by_title = _first(_LEGAL_KINDS, title) if len(title.split()) <= 7 else None
    by_name = _first(_OTHER_KINDS, last) if len(last.split()) <= 4 else None
    by_folder = next((kind for part in reversed(folders) if (kind := _folder_kind(part))), None)
    if legal in ("terms", "privacy") and by_title == "dpa":
        return by_title  # filed as /data-terms or /gdpr
    return legal or by_name or by_title or by_folder or ("security" if supplied else "other")


def _weightless(folders: list[str], last: str, title: str, legal: str | None) -> str | None:
    terms = _terms()
    if any(terms["legal_folder"].fullmatch(part) for part in folders):
        return None
    for kind in WEIGHTLESS:
        if any(terms[f"{kind}_folder"].fullmatch(part) for part in [*folders, last]):
            # Some sites file their policies under /resources/ or /posts/.
            return None if terms["policy_name"].fullmatch(last) else kind
    if legal is None and terms.has("comparison_name", f"{last} | {title}"):
        return "comparison"
    return "blog" if terms.has("article_name", last) else None


def _folder_kind(folder: str) -> str | None:
    return (
        _first((*_LEGAL_KINDS, *_OTHER_KINDS), folder) if len(folder.split()) <= 3 and folder != "compliance" else None
    )


def _first(kinds: tuple[str, ...], name: str) -> str | None:
    return next((kind for kind in kinds if _terms().has(kind, name)), None)


def _title(source: Source) -> str:
    document = source.document
    title = document.title or _heading(source) or document.text[:80].partition("\n")[0]
    parts = [plain(part) for part in re.split(r" [|·–—-] ", title[:200])]
    return next((part for part in parts if _first(_LEGAL_KINDS, part)), parts[0])


def _heading(source: Source) -> str:
    document = source.document
    return next((document.text_of(p) for p in document.passages[:80] if p.kind == "heading" and p.region == "main"), "")


def _legal_heading(source: Source) -> str:
    """The first heading, if it is the document's name: it often says more than the title, as in "Terms (personal)"."""
    heading = plain(_heading(source))
    return heading if len(heading.split()) <= 7 and _first(("terms",), heading) else ""


def _words(path_part: str) -> str:
    return plain(re.sub(r"[-_.+]+", " ", re.sub(r"\.(?:html?|php|aspx?|pdf|docx|md)$", "", path_part)))


@cache
def _terms() -> Vocabulary:
    return Vocabulary(tomllib.loads(Path(__file__).with_name("pages.toml").read_text(encoding="utf-8")))
