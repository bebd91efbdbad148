"""A vendor's text stays text, wherever it is put. HTML is escaped by htpy as it is built."""

import re
from urllib.parse import quote, urlsplit

# Control characters, marks that reverse the direction of text, and what XML and UTF-8 cannot hold.
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# Only where a character would act, so that the file reads well unrendered too. Two dollar signs make a formula.
_MARKDOWN = re.compile(r"[\\`*\[\]|~]|\$(?=.*\$)|(?<![^\W_])[_@]|_(?![^\W_])|^[#+=-]|#$")
_ENTITY = re.compile(r"&(?=#?\w+;)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_FORMULA_AFTER_SEPARATOR = re.compile(r"([;\t\n][\s\"]*)(?=[=+\-@])")


def printable(text: str) -> str:
    """Keeps line ends and tabs, and the length, so that offsets still hold."""
    return _UNSAFE.sub(" ", text)


def single_line(text: object) -> str:
    return " ".join(printable(str(text)).split())


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 3].rstrip() + "..."


def markdown(text: object) -> str:
    """One line that renders as itself in a paragraph, heading, list or table."""
    escaped = _MARKDOWN.sub(lambda found: "\\" + found[0], single_line(text))
    return _LIST_NUMBER.sub(r"\1\\\2", _ENTITY.sub("&amp;", escaped)).replace("<", "&lt;").replace(">", "&gt;")


def web_address(url: str | None) -> str | None:
    """The address as a link may hold it, or None unless it is http or https."""
    try:
        parts = urlsplit(url or "")
    except ValueError:
        return None
    if not url or not url.lower().startswith(("http://", "https://")) or not parts.hostname:
        return None
    return quote(url, safe="%/:?#[]@!$&*+,;=", errors="replace")


def csv_cell(value: object) -> object:
    """A spreadsheet runs a cell that starts like a formula. Where it splits at semicolons, cells start there too."""
    if not isinstance(value, str):
        return value
    text = _FORMULA_AFTER_SEPARATOR.sub(r"\1'", printable(value))
    return "'" + text if _FORMULA.match(text) else text


def file_name(text: str) -> str:
    """One harmless part of a path."""
    return re.sub(r"[^a-z0-9]+", "-", text.lower())[:80].strip("-") or "vendor"
