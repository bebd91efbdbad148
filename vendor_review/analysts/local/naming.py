"""The vendor's name, as its own pages write it."""

from collections import Counter
from collections.abc import Sequence
from urllib.parse import urlsplit

from vendor_review.documents.model import Source
from vendor_review.language.names import (
    brand_names,
    domain_label,
    fits_label,
    letters,
    page_names,
    repeated_title_part,
    title_parts,
)


def vendor_name(sources: Sequence[Source], vendor_url: str) -> str:
    """A site name or a part of a title that fits the domain; failing that, one that most pages share."""
    label = domain_label(vendor_url)
    documents = [source.document for source in sources if not source.supplied]
    stated = [document.site_name for document in documents if 0 < len(document.site_name) <= 40]
    titles = [document.title for document in documents]
    parts = [part for title in titles for part in title_parts(title)]
    fitting = [name for name in stated + parts if fits_label(name, label)]
    words = [word.strip(".,:()") for document in documents[:3] for word in document.text[:3000].split()]
    written = [word for word in words if word[:1].isupper() and not word.isupper() and _spells(word, label)]
    name = _commonest(fitting) or _commonest(stated) or _commonest(written if label else [])
    brands = brand_names([page_names(s.url, vendor_url, s.document) for s in sources if not s.supplied])
    name = name or repeated_title_part(titles) or next(iter(brands), label.capitalize())
    return name or urlsplit(vendor_url).hostname or vendor_url


def _spells(word: str, label: str) -> bool:
    """Whether the domain is this word, perhaps after a "get" or a "try"."""
    return letters(word) == letters(label) or (letters(label).endswith(letters(word)) and fits_label(word, label))


def _commonest(names: list[str]) -> str | None:
    return Counter(names).most_common(1)[0][0] if names else None
