"""The analyst that needs no key: it points at the passages that may answer each requirement."""

from vendor_review.analysts.local.naming import vendor_name
from vendor_review.analysts.local.proposing import propose

__all__ = ["propose", "vendor_name"]
