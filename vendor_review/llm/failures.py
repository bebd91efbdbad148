"""The ways in which a call to a model yields no reply."""

from vendor_review.errors import VendorReviewError


class ModelError(VendorReviewError):
    """The model cannot be used: it is down, and trying again has not helped, or the budget is spent."""


class ContextFullError(ModelError):
    """The request is too long for the model. A shorter one may do."""
