"""Whether a sum stands as a price tag, with at most a plan's name beside it, or in running text."""

import re

from vendor_review.language.text import fold
from vendor_review.language.values.vocabulary import Words
from vendor_review.verification.values import cards
from vendor_review.verification.values.sums import (
    RECURRING,
    Offer,
    follows_a_percentage,
)


def is_tag(sum_: Offer, words: Words) -> bool:
    """At most a plan's name stands before the sum, and no sentence runs on from it."""
    if has_remark_before(sum_, words):
        return sum_.rate.period in RECURRING and len(sum_.clause.text) < 90 and not sum_.clause.text.endswith(".")
    rest = words["tag_words"].sub("", fold(sum_.after))
    if sum_.rate.period or sum_.rate.unit or not re.search(r"[^\W\d]", rest):
        return True
    return not sum_.after.lstrip()[:1].islower() or words.starts("bought_once", fold(sum_.after)) is not None


def has_remark_before(sum_: Offer, words: Words) -> bool:
    return bool(_lead(sum_, words)) and not follows_a_percentage(sum_) and not name_before(sum_, words)


def _lead(sum_: Offer, words: Words) -> str:
    """What stands before the sum, without "from" and the like."""
    lead_up = words.pattern(r"(?>(?<!\w){tag_words}(?!\w)|\W)*$").search(fold(sum_.before[:80]))
    return re.sub(r"^\W+", "", sum_.before[: lead_up.start() if lead_up and len(sum_.before) <= 80 else None])


def name_before(sum_: Offer, words: Words) -> str | None:
    lead = _lead(sum_, words)
    capitalised = not any(word.islower() for word in lead.split())
    is_title = (capitalised or words.has("plan_noun", fold(lead))) and not words.ends("small_word", fold(lead))
    return lead if is_title and cards.is_name(lead, words) else None
