"""Decides whether a quote supports a claim. Analysts propose; only this room can make a finding."""

from typing import TYPE_CHECKING

from vendor_review.language.text import LANGUAGES

if TYPE_CHECKING:
    from vendor_review.verification.verifier import Verifier

VERIFIER_VERSION = 2

__all__ = ["LANGUAGES", "VERIFIER_VERSION", "Verifier"]


def __getattr__(name: str) -> object:
    """The verifier is slow to load, and a process that leaves the analysis to a second one has no use for it."""
    if name != "Verifier":
        raise AttributeError(name)
    from vendor_review.verification.verifier import Verifier

    return Verifier
