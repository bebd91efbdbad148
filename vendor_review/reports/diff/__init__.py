"""What changed between two reviews of a vendor."""

from vendor_review.reports.diff.comparing import diff_between
from vendor_review.reports.diff.model import Diff, Difference

__all__ = ["Diff", "Difference", "diff_between"]
