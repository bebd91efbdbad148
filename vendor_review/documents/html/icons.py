"""Ticks and crosses that a page draws instead of writing. A wrong cross would turn a yes into a no, so it is strict."""

import re
from functools import lru_cache

from selectolax.lexbor import LexborNode

from vendor_review.documents.wordlists import words

TICK, CROSS, DASH = "✓", "✗", "–"

_MEANINGS = {
    **dict.fromkeys(words("check checkmark tick yes included available supported ja oui sí enthalten inclus"), TICK),
    **dict.fromkeys(words("x xmark cross times close no cancel unavailable unsupported excluded nein non"), CROSS),
    **dict.fromkeys(words("minus dash"), DASH),
}
_NEGATIONS = words("not nicht non no un")
# All that may stand beside the meaning in an icon's name: "fa-circle-check" is a tick, "shield-check" a picture.
_PADDING = words(
    """fa bi mdi ti ri ph la uil bx bxs ion pi lucide heroicon hero tabler feather glyphicon icon icons ico ic i svg img
    image png webp gif mark circle circled square round rounded outline outlined solid fill filled line alt bold thin lg
    sm md small large big light dark deep green red blue grey gray white black purple orange feature features plan
    pricing price table compare comparison cmp pr cell list item is status value"""
)
_PART = re.compile(r"[A-Z]?[a-zí]+|[A-Z]+(?![a-z])")
_UPLOAD_ID = re.compile(r"[0-9a-f]{8,}")
_IN_PLAN = re.compile(r" (?:in|on|with) .*")
_NAMING = ("aria-label", "alt", "title", "data-icon", "data-lucide", "data-testid", "icon", "name")
# How the outlines start in Lucide, Feather, Heroicons, Tabler, Material and Untitled UI, without separators.
_TICK_PATHS = (
    *words("M206917l-5-5 M206L917l-5-5 206917412 M513l44L197 M4.512.75l66 m4.512.7566 M16.7075.293 M16.7044.153"),
    *words("M512l55 M916.17 M916.2L M912.75L11.25 M912.7511.25 M17.0967.39 M1018a880100-16880000"),
    "M912l224-4m62a99",
)
_CROSS_PATHS = tuple(words("M186618 M186L618 M618L186 M618186 M186l-1212 M196.41 M4.2934.293 M6.285.22 m159-66"))


def symbol_of(node: LexborNode) -> str:
    """The tick, cross or dash that an element without text stands for, if any."""
    given = node.attributes
    labels = [label for name in _NAMING if (label := given.get(name))]
    names = [*labels, *(given.get("class") or "").split()[:20], _file_name(given.get("src") or "")]
    symbol = next(filter(None, map(symbol_named, names)), "")
    return symbol or (_drawn(node) if node.tag == "svg" else "")


def symbol_named(name: str) -> str:
    """For a class, a file name or a label such as "Not included in Starter"."""
    return _meaning(name) if len(name) <= 80 else ""


@lru_cache(maxsize=4096)
def _meaning(name: str) -> str:
    parts = [part.lower() for part in _PART.findall(_IN_PLAN.sub("", name))]
    parts = [part for part in parts if part not in _PADDING]
    if len(parts) == 2 and parts[0] in _NEGATIONS and _MEANINGS.get(parts[1]) == TICK:
        return CROSS
    return _MEANINGS.get(parts[0], "") if len(parts) == 1 and not re.search(r"\dx|x-?\d", name) else ""


def _file_name(source: str) -> str:
    name = source[-200:].partition("?")[0].rpartition("/")[2].replace("%20", " ")
    return "" if source.startswith("data:") else _UPLOAD_ID.sub("", name)


def _drawn(svg: LexborNode) -> str:
    for part in list(svg.iter())[:4]:
        given = part.attributes
        outline = (given.get("d") or given.get("points") or "")[:90].replace(" ", "").replace(",", "")
        if outline.startswith(_CROSS_PATHS) or "8.7077.293" in outline:
            return CROSS
        if outline.startswith(_TICK_PATHS) and (not outline.startswith("M1018") or "-9." in outline):
            return TICK
        name = (given.get("href") or given.get("xlink:href") or "").rpartition("#")[2]
        if symbol := symbol_named(part.text() if part.tag == "title" else name):
            return symbol
    return ""
