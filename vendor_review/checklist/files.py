"""Reads a TOML file as people save it."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

from vendor_review.errors import InputError

# Text pasted from a web page or a word processor has no-break spaces where TOML allows only plain ones.
_SPACE_AROUND_KEY = re.compile(r"^[\w.\xa0 -]*=[\xa0 ]*|^[\xa0 ]+", re.MULTILINE)
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_toml(path: Path, what: str) -> dict[str, Any]:
    """`what` names the file's role in messages: "checklist", "policy"."""
    try:
        text = _decode(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read the {what} {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"the {what} {path} is not a text file; save it as UTF-8") from error
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\x00")
    text = _SPACE_AROUND_KEY.sub(lambda found: found[0].replace("\xa0", " "), text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        hint = '; write straight quotes (") around text' if "= “" in text or "[“" in text else ""
        raise InputError(f"the {what} {path} is not valid TOML: {error}{hint}") from error


def _decode(raw: bytes) -> str:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return raw.decode(encoding)
    if b"\x00" in raw[:2]:
        return raw.decode("utf-16-be" if raw[0] == 0 else "utf-16-le")
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp1252")
