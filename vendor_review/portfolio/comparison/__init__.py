"""A shortlist side by side."""

from vendor_review.portfolio.comparison.model import Comparison

__all__ = ["Comparison"]
