"""Checks one entry of a policy file, and turns it into a rule."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import fields
from difflib import get_close_matches
from typing import Any

from vendor_review.checklist.entries import MistakeError, check_names, texts
from vendor_review.checklist.model import FIGURE_KINDS, Checklist
from vendor_review.checklist.policy.conditions import PERIOD_MONTHS, has_conditions
from vendor_review.checklist.policy.model import Rule
from vendor_review.checklist.policy.places import CODES

PlaceFinder = Callable[[str], str | None]  # from a place's name to its code, for suggestions

REPORT_TYPES = ("type1", "type2")
_KEYS = tuple(field.name for field in fields(Rule) if field.name != "requirement")
_GENERAL = ("level", "answer", "or_else", "note")
_CONDITIONS = {
    **dict.fromkeys(FIGURE_KINDS, ("at_most", "at_least")),
    "price": ("at_most", "currency", "period"),
    "report_type": ("one_of",),
    "jurisdiction": ("one_of", "none_of"),
    "places": ("only_in", "available_in", "none_of"),
    "companies": ("none_of",),
}
_WANTED_NO = ("ai_training", "data_sale")


def rule_from(name: str, entry: dict[str, Any], checklist: Checklist, find_place: PlaceFinder) -> Rule:
    kind = checklist.requirements[name].value_kind or ""
    _check_keys(entry, _CONDITIONS.get(kind, ()))
    if "level" not in entry:
        raise MistakeError('has no level; write level = "blocker" or level = "concern"')
    if name == "auto_renewal" and "answer" not in entry:
        raise MistakeError('has no answer; write answer = "no", "yes" or "any"')
    given: dict[str, Any] = {"answer": "no"} if name in _WANTED_NO else {}
    given |= {key: _checked(key, value, kind, find_place) for key, value in entry.items()}
    check_names(given.get("or_else", ()), checklist.requirements, "requirement in or_else")
    rule = Rule(name, **given)
    _check_whole(rule, kind)
    return rule


def choice(value: object, choices: Iterable[str], what: str) -> str:
    word = str(value).strip().lower()
    check_names([word], choices, what)
    return word


def report_type(value: str) -> str:
    squeezed = re.sub(r"[\s_-]", "", value.lower())
    spelled = {"typei": "type1", "typeii": "type2", "1": "type1", "2": "type2"}
    return choice(spelled.get(squeezed, squeezed), REPORT_TYPES, "report type")


def place_code(value: str, find_place: PlaceFinder) -> str:
    if value.upper() in CODES:
        return value.upper()
    nearest = find_place(value) or next(iter(get_close_matches(value.upper(), sorted(CODES), n=1)), None)
    fix = f"did you mean {nearest!r}?" if nearest else 'write an ISO 3166 code such as "DE" or "US-CA", "EU" or "EEA"'
    raise MistakeError(f"unknown place {value!r}; {fix}")


def _check_keys(entry: dict[str, Any], conditions: tuple[str, ...]) -> None:
    for key in entry:
        if key not in (*_GENERAL, *conditions) and (key in _KEYS or key == "value"):
            fix = f"use {' or '.join(conditions)}" if conditions else "this requirement has only an answer"
            raise MistakeError(f"{key} does not apply here; {fix}")
    check_names(entry, (*_GENERAL, *conditions), "key")


def _checked(key: str, value: Any, kind: str, find_place: PlaceFinder) -> Any:
    match key:
        case "level":
            return choice(value, ("blocker", "concern"), key)
        case "answer":
            return choice(("no", "yes")[value] if isinstance(value, bool) else value, ("yes", "no", "any"), key)
        case "period":
            return choice(value, PERIOD_MONTHS, key)
        case "at_most" | "at_least":
            return _bound(key, value, kind)
        case "currency":
            return _currency(value)
        case "note":
            return " ".join(str(value).split())
    return _choices(key, value, kind, find_place)


def _bound(key: str, value: object, kind: str) -> float:
    highest = 100 if kind == "percent" else 10**12
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= highest:
        unit = "a percentage from 0 to 100" if kind == "percent" else "a number" + f" of {kind}" * (kind != "price")
        raise MistakeError(f"{key} is {value!r}, but must be {unit}, without quotes or a unit")
    return value


def _currency(value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"[A-Za-z]{3}", value):
        raise MistakeError(f'unknown currency {value!r}; write an ISO 4217 code such as "USD" or "EUR"')
    return value.upper()


def _choices(key: str, value: object, kind: str, find_place: PlaceFinder) -> tuple[str, ...]:
    items = texts(key, [value] if isinstance(value, str) else value)
    if not items:
        raise MistakeError(f"{key} is empty; fill it or leave it out")
    if key == "or_else" or kind == "companies":
        return items
    return tuple(report_type(item) if kind == "report_type" else place_code(item, find_place) for item in items)


def _check_whole(rule: Rule, kind: str) -> None:
    if has_conditions(rule) and rule.answer != "yes":
        raise MistakeError(f'answer = "{rule.answer}" cannot go with a condition on the value; leave one out')
    if kind == "price" and len({part is None for part in (rule.at_most, rule.currency, rule.period)}) > 1:
        raise MistakeError('a price needs all three of at_most = 50, currency = "USD" and period = "month"')
    if (rule.at_least or 0) > (math.inf if rule.at_most is None else rule.at_most):
        raise MistakeError("at_least is above at_most, so nothing can pass; change one")
    if unwanted := [name for name in rule.or_else if name in _WANTED_NO]:
        raise MistakeError(f'or_else passes on a "yes", which for {unwanted[0]} is the bad answer; leave it out')
