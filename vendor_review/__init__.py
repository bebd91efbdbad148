"""Review a software vendor from its URL. Every verified finding quotes a stored, hashed page."""

from vendor_review.api import list_runs, open_run, resume, review, stream
from vendor_review.api.checkpoints import Checkpoint, Delta
from vendor_review.api.findings import Finding, Trace
from vendor_review.api.run import Run
from vendor_review.errors import InputError, StateInvariantError, VendorReviewError
from vendor_review.llm.tools import Tool
from vendor_review.settings import CODE_VERSION as __version__
from vendor_review.state.invariants import validate_state
from vendor_review.state.run import VendorReviewState

__all__ = [
    "Checkpoint",
    "Delta",
    "Finding",
    "InputError",
    "Run",
    "StateInvariantError",
    "Tool",
    "Trace",
    "VendorReviewError",
    "VendorReviewState",
    "__version__",
    "list_runs",
    "open_run",
    "resume",
    "review",
    "stream",
    "validate_state",
]
