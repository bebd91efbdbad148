"""Review a software vendor from its URL. Every verified finding quotes a stored, hashed page."""

from vendor_review.api import open_run, resume, review, stream
from vendor_review.api.run import Run
from vendor_review.errors import InputError, StateInvariantError, VendorReviewError
from vendor_review.llm.tools import Tool
from vendor_review.settings import CODE_VERSION as __version__
from vendor_review.state.invariants import validate_state
from vendor_review.state.run import VendorReviewState
from vendor_review.store.history import Checkpoint

__all__ = [
    "Checkpoint",
    "InputError",
    "Run",
    "StateInvariantError",
    "Tool",
    "VendorReviewError",
    "VendorReviewState",
    "__version__",
    "open_run",
    "resume",
    "review",
    "stream",
    "validate_state",
]
