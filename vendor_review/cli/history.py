"""`history RUN`: each checkpoint, and what it changed."""

from argparse import ArgumentParser, Namespace
from typing import Any

from vendor_review import api
from vendor_review.cli.output import DONE, one_line, print_json, say
from vendor_review.state.deltas import grouped_moves
from vendor_review.store.history import Checkpoint


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run id, or the start of one")


def run(arguments: Namespace) -> int:
    review = api.open_run(arguments.run)
    checkpoints = review.checkpoints
    if arguments.json:
        print_json([_as_json(checkpoint) for checkpoint in checkpoints])
        return DONE
    if not checkpoints:
        say(f"Run {review.run_id[:8]} is recorded, and has no checkpoint yet.")
    for number, checkpoint in enumerate(checkpoints, start=1):
        print(*map(one_line, _lines(number, checkpoint)), sep="\n")
    return DONE


def _as_json(checkpoint: Checkpoint) -> dict[str, Any]:
    delta = checkpoint.delta
    return {
        "checkpoint_id": checkpoint.checkpoint_id,
        "node": checkpoint.node,
        "next_node": checkpoint.next_node,
        "created_at": checkpoint.created_at,
        "changed": delta.changed,
        "moves": [{"requirement": name, "before": old, "after": new} for name, (old, new) in delta.moves.items()],
    }


def _lines(number: int, checkpoint: Checkpoint) -> list[str]:
    delta, total = checkpoint.delta, len(checkpoint.state["requirements"])
    keys = ", ".join(sorted(delta.changed.keys() - {"last_node"})) if checkpoint.previous else "the first state"
    lines = [f"{number:3}  {checkpoint.created_at[:23].replace('T', ' ')}  {checkpoint.node:9}  {keys or 'no change'}"]
    for (old, new), names in grouped_moves(delta).items():
        arrow = f"{old} -> {new}" if old else new
        lines.append(f"       {arrow}: {f'all {total}' if len(names) == total > 1 else ', '.join(names)}")
    return lines
