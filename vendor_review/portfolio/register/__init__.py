"""The register: one row a vendor, and the subprocessors that they share."""

from vendor_review.portfolio.register.model import Entry, Register
from vendor_review.portfolio.register.writing import RegisterWriter

__all__ = ["Entry", "Register", "RegisterWriter"]
