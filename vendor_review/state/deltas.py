"""What changed from one checkpoint to the next."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Delta:
    changed: dict[str, Any]  # each key that changed, with its new value
    moves: dict[str, tuple[str | None, str]]  # each requirement that moved, with its status before and after


def delta_between(before: Mapping[str, Any], after: Mapping[str, Any]) -> Delta:
    changed = {key: value for key, value in after.items() if key not in before or before[key] != value}
    old = {name: requirement["status"] for name, requirement in before.get("requirements", {}).items()}
    moves = {
        name: (old.get(name), requirement["status"])
        for name, requirement in after.get("requirements", {}).items()
        if old.get(name) != requirement["status"]
    }
    return Delta(changed, moves)


def fold(first: Mapping[str, Any], deltas: Iterable[Delta]) -> dict[str, Any]:
    state = dict(first)
    for delta in deltas:
        state.update(delta.changed)
    return state


def grouped_moves(delta: Delta) -> dict[tuple[str | None, str], list[str]]:
    """The requirements that moved along each arrow."""
    groups: dict[tuple[str | None, str], list[str]] = {}
    for name, move in delta.moves.items():
        groups.setdefault(move, []).append(name)
    return groups
