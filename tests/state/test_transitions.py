"""Seeded properties of sequences of transitions."""

import copy
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vendor_review import StateInvariantError
from vendor_review.state.deltas import delta_between, fold
from vendor_review.state.findings import new_requirement
from vendor_review.state.invariants import violations
from vendor_review.state.transitions import ARROWS, moved

# The diagram of docs/design.md, written out again so that the table is not tested against itself.
CHAIN = ["pending", "researching", "candidate_found", "verifying", "needs_more_research", "researching"]
DRAWN = {
    *pairwise(CHAIN),
    *((status, "unknown") for status in CHAIN),
    ("verifying", "verified"),
    ("verified", "needs_more_research"),
}
NAMES = ["soc2", "mfa", "pricing"]
STATUSES = sorted(ARROWS)
attempts = st.lists(st.tuples(st.sampled_from(NAMES), st.sampled_from([*STATUSES, *CHAIN, *CHAIN])), max_size=80)
seeded = settings(derandomize=True, database=None, max_examples=60, deadline=None)


def walk(steps):
    history = [{name: new_requirement(name, "", "") for name in NAMES}]
    for name, status in steps:
        before = copy.deepcopy(history[-1])
        if (before[name]["status"], status) in DRAWN:
            history.append(moved(history[-1], [name], status))
            assert history[-2] == before
        else:
            with pytest.raises(StateInvariantError):
                moved(history[-1], [name], status)
    return history


def test_the_arrows_are_those_drawn():
    assert {(old, new) for old, targets in ARROWS.items() for new in targets} == DRAWN


@seeded
@given(attempts)
def test_verified_is_reached_only_through_verifying_and_unknown_is_final(steps):
    for before, after in pairwise(walk(steps)):
        for name in NAMES:
            old, new = before[name]["status"], after[name]["status"]
            assert new != "verified" or old in ("verifying", "verified")
            assert old != "unknown" or new == "unknown"


@seeded
@given(attempts)
def test_deltas_fold_back_into_the_last_state(steps):
    states = [{"requirements": requirements, "steps": n // 3} for n, requirements in enumerate(walk(steps))]
    deltas = [delta_between(before, after) for before, after in pairwise(states)]
    assert fold(states[0], deltas) == states[-1]
    assert all(len(delta.moves) == 1 for delta in deltas)


@seeded
@given(attempts)
def test_with_no_evidence_the_validator_admits_every_drawn_step_but_verified(finished, steps):
    state = finished.checkpoints[0].state
    for name, status in steps[:30]:
        old = state["requirements"][name]
        new = {**old, "status": status, "answer": "yes" if status == "verified" else None}
        after = {**state, "requirements": {**state["requirements"], name: {**new, "unknown_reason": "not_stated"}}}
        admitted = not violations(after, previous=state)
        assert admitted == (status != "verified" and (old["status"] == status or (old["status"], status) in DRAWN))
        state = after if admitted else state
