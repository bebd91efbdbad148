"""`config set`, `get`, `unset` and `list`: preferences that last across runs."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

import tomli_w
from filelock import FileLock

from vendor_review import settings
from vendor_review.cli.output import DONE, one_line, print_json, print_rows, say
from vendor_review.errors import InputError
from vendor_review.store.files import explained, write_atomically

_FORMS = {"set": "set NAME VALUE", "get": "get NAME", "unset": "unset NAME", "list": "list"}
_DEFAULTS = {
    "checklist": "the standard one",
    "max_pages": settings.DEFAULT_MAX_PAGES,
    "max_steps": f"{settings.DEFAULT_MAX_STEPS}, or {settings.DEFAULT_MAX_STEPS_WITH_MODEL} with a model",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("action", choices=_FORMS, nargs="?", default="list")
    parser.add_argument("name", metavar="NAME", nargs="?", help=", ".join(settings.PREFERENCES))
    parser.add_argument("value", metavar="VALUE", nargs="?")


def run(arguments: Namespace) -> int:
    action, home = arguments.action, settings.home_folder()
    if sum(word is not None for word in (arguments.name, arguments.value)) != _FORMS[action].count(" "):
        raise InputError(f"write it as: vendor-review config {_FORMS[action]}")
    if action == "list":
        return _list(home, arguments.json)
    name = settings.preference_name(arguments.name)
    if action != "get":
        _store(home, name, _usable(name, arguments.value, home) if action == "set" else None)
    entry = _in_force(name, home)
    if arguments.json:
        print_json(entry)
    elif action == "get" and entry["value"] is not None:
        print(one_line(entry["value"]))
    else:
        say(f"{name} is not set" if entry["value"] is None else f"{name} = {entry['value']} ({entry['origin']})")
    return DONE


def _in_force(name: str, home: Path) -> dict[str, Any]:
    value, origin = settings.setting_with_origin(name, None, home)
    return {"name": name, "value": value, "origin": origin}


def _list(home: Path, as_json: bool) -> int:
    entries = [_in_force(name, home) for name in settings.PREFERENCES]
    if as_json:
        print_json(entries)
    else:
        rows = [
            (one["name"], _DEFAULTS.get(one["name"], "-") if one["value"] is None else one["value"], one["origin"])
            for one in entries
        ]
        print_rows(("NAME", "VALUE", "FROM"), rows)
    return DONE


def _usable(name: str, given: str, home: Path) -> Any:
    """A file is checked now, and kept by its full path, since later runs start in other folders."""
    if not given.strip() or not given.isprintable():
        raise InputError(f"{name} must be one line of text; `config unset {name}` removes it")
    value = settings.checked(name, given, name)
    if name not in ("checklist", "policy"):
        return value
    from vendor_review.checklist import load_checklist
    from vendor_review.checklist.policy.loader import SHIPPED
    from vendor_review.workflow.reporting import policy_from

    checklist_file = value if name == "checklist" else settings.setting("checklist", None, home)
    checklist = load_checklist(settings.typed_path(checklist_file) if checklist_file else None)
    if name == "policy":
        policy_from(value, checklist)
    return value if name == "policy" and value in SHIPPED else str(settings.typed_path(value).absolute())


def _store(home: Path, name: str, value: Any) -> None:
    path = settings.preferences_file(home)
    with explained("write", path), FileLock(path.with_suffix(".lock")):
        stored = {**settings.stored_preferences(home), name: value}
        write_atomically(path, tomli_w.dumps({key: kept for key, kept in stored.items() if kept is not None}).encode())
