"""The value of an override, as a reviewer types it."""

import re
from typing import Any

from vendor_review.checklist.entries import MistakeError
from vendor_review.checklist.model import FIGURE_KINDS
from vendor_review.checklist.names import is_legal_form
from vendor_review.checklist.policy.places import CODES
from vendor_review.checklist.policy.rules import place_code, report_type
from vendor_review.state.findings import Value
from vendor_review.workflow.reporting import find_place

_NUMBER = r"(\d{1,12}(?:\.\d{1,12})?)"
_PRICE = re.compile(_NUMBER + r" ?([A-Za-z]{3})(?: ?/ ?| per | a )(month|year)")
# Only what converts exactly: a month has no fixed number of days.
_UNITS = {
    "hours": {"h": 1, "hour": 1, "day": 24, "week": 168},
    "days": {"day": 1, "week": 7},
    "months": {"month": 1, "year": 12},
    "percent": {"%": 1, "percent": 1},
}


def typed_value(text: str, kind: str | None) -> tuple[Value, dict[str, Any]]:
    """The value and its details, or MistakeError."""
    if kind is None:
        raise MistakeError("this requirement has only an answer, and no value")
    if not text.strip(" ,;"):
        raise MistakeError("the value is empty")
    if kind == "price":
        if not (price := _PRICE.fullmatch(text)):
            raise MistakeError(f"{text!r} is not a price; write it as '49 USD/month' or '500 EUR/year'")
        return _number(price[1]), {"currency": price[2].upper(), "period": price[3]}
    return _figure(text, kind) if kind in FIGURE_KINDS else _words(text, kind), {}


def _figure(text: str, kind: str) -> float:
    found = re.fullmatch(rf"{_NUMBER} ?(?:({'|'.join(_UNITS[kind])})s?)?", text.lower())
    if not found or (kind == "percent" and float(found[1]) > 100):
        raise MistakeError(f"{text!r} is not {'a percentage' if kind == 'percent' else f'a number of {kind}'}")
    return round(_number(found[1]) * _UNITS[kind].get(found[2], 1), 12)


def _number(digits: str) -> float:
    return float(digits) if "." in digits else int(digits)


def _words(text: str, kind: str) -> Value:
    match kind:
        case "report_type":
            return report_type(text)
        case "jurisdiction":
            return _place(text)
        case "places":
            return list(dict.fromkeys(map(_place, _items(text))))
        case "companies":
            return _companies(text)
    return text


def _items(text: str) -> list[str]:
    """A name may hold a comma, so a list can be written with semicolons."""
    return [item.strip() for item in text.split(";" if ";" in text else ",") if item.strip()]


def _companies(text: str) -> list[str]:
    names: list[str] = []
    for item in _items(text):
        names.append(f"{names.pop()}, {item}" if names and is_legal_form(item) else item)
    return names


def _place(text: str) -> str:
    """A code, or the very name that reports give the place. Any other name only earns a suggestion."""
    from vendor_review.language.values.places import place_name

    code = find_place(text)
    if code in CODES and code and text.upper() not in CODES:
        name = place_name(code).casefold()
        if text.casefold() in (name, name.partition(",")[0]):
            return code
    return place_code(text, find_place)
