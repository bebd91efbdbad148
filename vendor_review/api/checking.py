"""All that `verify` asks of a stored run."""

from vendor_review.api.run import Run
from vendor_review.state.run import VendorReviewState
from vendor_review.store.publishing import disagreement
from vendor_review.workflow.audit import Audit, audit_states
from vendor_review.workflow.deciding import has_lost_decisions


def audit_run(run: Run) -> tuple[VendorReviewState, Audit]:
    """Raises StoreError if the run is too damaged to have a state."""
    checkpoints = run.checkpoints
    state = checkpoints[-1].state if checkpoints else run.state
    history = [
        (f"checkpoint {number} ({checkpoint.node})", checkpoint.state, checkpoint.previous)
        for number, checkpoint in enumerate(checkpoints, start=1)
    ]
    audit = audit_states(history or [("the first state", state, None)], run.store)
    audit.faults += [f"the checkpoint before {label} is missing" for label, _, previous in history[1:] if not previous]
    if checkpoints and checkpoints[0].node not in ("start", "(forked)"):
        audit.faults.append("the first checkpoints are missing")
    record = run.store.record(run.run_id)
    if record and record["status"] == "damaged":
        audit.faults.append(f"{record['terminal_reason']}; `resume` writes it again")
    if has_lost_decisions(state, run.store):
        audit.faults.append("a recorded decision is damaged or missing")
    if run.store.has_lost_entries(run.run_id, "journal"):
        audit.notes.append("An entry of the journal is damaged. No finding rests on it.")
    for publication in state["publications"]:
        if difference := disagreement(publication):
            audit.faults.append(
                f"the record and the world disagree: {publication['path']} is recorded as published, but {difference}"
            )
    return state, audit
