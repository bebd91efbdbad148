"""Decides whether a quote supports a claim. Analysts propose; only this room can make a finding."""

from vendor_review.language.text import LANGUAGES
from vendor_review.verification.referral import Referee
from vendor_review.verification.verifier import Verifier

VERIFIER_VERSION = 1

__all__ = ["LANGUAGES", "VERIFIER_VERSION", "Referee", "Verifier"]
