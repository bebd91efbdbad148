"""Ticks and crosses that a page draws instead of writing."""

import re

from selectolax.lexbor import LexborNode

TICK, CROSS = "✓", "✗"

_CROSS_WORDS = re.compile(
    r"\b(?:x|xmark|cross|times|close|no|not|cancel|unavailable|unsupported|excluded|false|unchecked|nein|nicht|non)\b"
)
_TICK_WORDS = re.compile(r"\b(?:check|checkmark|checked|tick|yes|done|included|available|supported|true|ja|oui)\b")
_DASH_WORDS = re.compile(r"\b(?:minus|dash|remove)\b")
_LABEL = re.compile(r"(?:not? |un)?(?:yes|no|included|available|supported)(?: in .{1,40})?\.?", re.I)
_NAMING = ("aria-label", "alt", "title", "data-icon", "data-lucide", "data-testid", "icon", "name", "class")
# The outlines of the tick and cross in Lucide, Feather, Heroicons, Tabler and Material, without separators.
_TICK_PATHS = ("M206917l-5-5", "M206L917l-5-5", "206917412", "M513l44L197", "4.512.75", "M16.7075.293", "M16.7044.153")
_MORE_TICK_PATHS = ("M912l224-4", "m912224-4", "M512l55", "M916.17", "M916.2", "M912.75", "3.707-9.293", "3.857-9.809")
_CROSS_PATHS = ("M186618", "M186L618", "M618L186", "M618186", "M186l-1212", "M196.41", "M4.2934.293", "M6.285.22")


def symbol_of(node: LexborNode) -> str:
    """The tick or cross that an element without text stands for, if any."""
    given = node.attributes
    names = [given.get(name) for name in _NAMING]
    names.append((given.get("src") or "")[-200:].rpartition("/")[2] if node.tag == "img" else None)
    for name in filter(None, names):
        if symbol := _named(name):
            return symbol
    return _drawn(node) if node.tag == "svg" else ""


def symbol_for_label(text: str) -> str:
    """For the words that tell a screen reader what an icon means."""
    return _named(text) if _LABEL.fullmatch(text.strip()) else ""


def _named(name: str) -> str:
    words = re.sub(
        r"[\W_\d]+|(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\S*(?:-x-|:|\bno-|\bnot-p)\S*", _icon_name, name[:200])
    )
    words = words.lower()
    if _CROSS_WORDS.search(words):
        return CROSS
    return TICK if _TICK_WORDS.search(words) else "–" if _DASH_WORDS.search(words) else ""


def _icon_name(match: re.Match[str]) -> str:
    """Utility classes such as "translate-x-1" and "no-underline" name no icon, but "bi-x-circle" does."""
    return match[0] if re.search(r"x-(?:circle|mark|lg|square)|:(?:check|close|x)\b(?!-\d)", match[0]) else ""


def _drawn(svg: LexborNode) -> str:
    for part in svg.css("path, polyline, use, title")[:4]:
        given = part.attributes
        outline = re.sub("[ ,]", "", (given.get("d") or given.get("points") or "")[:80])
        if any(path in outline for path in _CROSS_PATHS):
            return CROSS
        if any(path in outline for path in (*_TICK_PATHS, *_MORE_TICK_PATHS)):
            return TICK
        if symbol := _named(given.get("href") or given.get("xlink:href") or part.text()):
            return symbol
    return ""
