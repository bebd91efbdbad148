"""Positive proof of one claim: its topic, subject, polarity and modality must each be established."""

from collections.abc import Callable
from contextlib import suppress

from vendor_review.language.rules import Claim, Rule, shared_reasons
from vendor_review.verification import checks
from vendor_review.verification.defined_terms import use_of_name
from vendor_review.verification.mention import Mention
from vendor_review.verification.reading import RefutedError, UnprovenError

_SUBJECTS = {
    "customer": "the customer",
    "supplier": "a supplier",
    "outsider": "someone other than the vendor",
    "staff": "the vendor's staff",
    "both": "both parties",
}


def prove(mention: Mention, claim: Claim, rule: Rule) -> list[str]:
    """The names of the checks passed, or a RefutedError whose promise grows with the number passed."""
    for passed, check in enumerate(_CHECKS):
        try:
            check(mention, claim, rule)
        except RefutedError as error:
            error.promise = 0 if isinstance(error, UnprovenError) else passed
            raise
    return [check.__name__ for check in _CHECKS]


def guard(mention: Mention, claim: Claim, rule: Rule) -> None:
    """Only the checks that can refute, for a claim whose topic a referee is to judge."""
    for check in _CHECKS:
        with suppress(UnprovenError):
            check(mention, claim, rule)


def topic(mention: Mention, claim: Claim, rule: Rule) -> None:
    """The sentence holds every part of the claim."""
    page = mention.clause.page
    kind = "home" if mention.clause.passage.region == "footer" else page.kind  # a footer is on every page
    if claim.pages and (kind not in claim.pages or (page.side_terms and claim.strength < 2)):
        raise UnprovenError("on a page of this kind it is only a hint")
    for term in claim.needs:
        if not mention.has(term) and not (mention.reply is not None and term in claim.replied):
            raise UnprovenError(_reason(term, rule))
    for term in claim.context:
        if not mention.has(term):
            witness = next((other for other in mention.section if mention.is_in(term, other)), None)
            if witness is None:
                raise UnprovenError(_reason(term, rule))
            mention.relied_on.append(witness)
    if claim.elsewhere:
        if (use := use_of_name(mention, claim.elsewhere)) is None:
            raise UnprovenError(_reason(claim.elsewhere, rule))
        mention.relied_on += [*use.openers, use]
    if claim.cell_below:
        row = mention.row_with(claim.says, claim.cell_below)
        if row is None:
            raise UnprovenError(_reason(claim.cell_below, rule))
        mention.relied_on.append(row)
    caption = mention.explanation if claim.caption and mention.clause.is_fragment else None
    if caption and not mention.is_in(claim.caption, caption):
        raise UnprovenError("it is a label, and the text under it does not bear it out")


def statement(mention: Mention, claim: Claim, rule: Rule) -> None:
    if mention.reply is not None and mention.clause.caption:
        mention.relied_on.append(mention.clause.caption)
    else:
        checks.statement(mention.clause, claim.allow)


def polarity(mention: Mention, claim: Claim, rule: Rule) -> None:
    """Affirmed, denied or only planned, as the claim needs."""
    found = _polarity(mention)
    wanted = {
        "affirmed": ("affirmed",),
        "denied": ("denied", "absent"),
        "lacking": ("absent", "planned"),
        "either": ("affirmed", "denied", "absent"),
    }
    if found not in wanted[claim.when]:
        if found == "affirmed":
            raise UnprovenError("it denies nothing")
        reasons = {
            "planned": "it is only planned",
            "unticked": "it is not ticked",
            "on a roadmap": "it is on a roadmap",
        }
        raise RefutedError(reasons.get(found, "it stands under a negation"))


def subject(mention: Mention, claim: Claim, rule: Rule) -> None:
    party = mention.stance.subject
    if party == "customer" and mention.is_noun_phrase:
        party = None
    if mention.reply is not None and party != "supplier":
        return  # in a FAQ, "you" is the vendor
    if (party or "nobody") not in claim.by:
        if party in (None, "vendor"):
            raise UnprovenError("it does not say who does this")
        raise RefutedError(f"its subject is {_SUBJECTS[party or '']}")
    if "customer" not in claim.by and mention.is_demanded_of_others:
        raise RefutedError("it is asked of someone other than the vendor")
    if party is None and mention.is_impersonal:
        raise UnprovenError("it speaks in general, not of the vendor")


def predicate(mention: Mention, claim: Claim, rule: Rule) -> None:
    """A thing that is only named needs a verb of having or doing: "we offer it", "it is enforced"."""
    for term in ("other_verb", "other_predicate") if claim.noun and mention.reply is None else ():
        if mention.has(term):
            raise UnprovenError(_reason(term, rule))


def modality(mention: Mention, claim: Claim, rule: Rule) -> None:
    """A fact or a promise: not a condition, an option, an example or advice."""
    stance = mention.stance
    if "condition" not in claim.allow and stance.conditional:
        raise RefutedError("it is only supposed, in a condition")
    if "may" not in claim.allow and claim.when == "affirmed" and stance.permissive:
        raise RefutedError("it says only that this may happen")
    if mention.has("hearsay"):
        raise RefutedError("it is hearsay, history or a hedge, not the vendor's word about today")
    if "definition" not in claim.allow and mention.has("defining"):
        raise RefutedError("it only defines a term")
    if "example" not in claim.allow and stance.example:
        raise RefutedError("it is only an example")
    if "advice" not in claim.allow and stance.subject != "vendor" and mention.has("advice"):
        raise RefutedError("it is advice or an explanation, not a statement about the vendor")


def scope(mention: Mention, claim: Claim, rule: Rule) -> None:
    """It is about the vendor's own service, and about the thing asked."""
    for term in (*rule.unless, *claim.unless):
        if mention.has(term):
            raise RefutedError(_reason(term, rule))
    header = list(filter(None, [mention.clause.header_clause]))
    for term in (*rule.unless_context, *claim.unless_context):
        if mention.has(term) or any(mention.is_in(term, other) for other in (*mention.surroundings, *header)):
            raise RefutedError(_reason(term, rule))
    previous = mention.clause.previous_clause
    for term in claim.unless_before:
        if previous and mention.has("points_back") and mention.is_in(term, previous):
            raise RefutedError(_reason(term, rule))


def is_planned(mention: Mention) -> bool:
    caption = mention.clause.caption
    if mention.reply is False and caption:
        return mention.is_in("future_label", caption)
    not_yet = "not_yet" in mention.terms and mention.has("not_yet")  # what puts this one thing in the future
    return not_yet or mention.stance.planned or mention.future_label is not None or mention.is_dated_in_row


def _polarity(mention: Mention) -> str:
    if mention.reply is not None:
        return "affirmed" if mention.reply else "absent"
    if is_planned(mention):
        mention.relied_on += filter(None, [mention.future_label])
        return "planned"
    if mention.is_on_roadmap:
        return "on a roadmap"
    if mention.ticked is not None:
        return "affirmed" if mention.ticked else "unticked"
    if mention.stance.denied:
        return "absent" if mention.stance.absent else "denied"
    if mention.negative_label:
        mention.relied_on.append(mention.negative_label)
        return "absent"
    return "affirmed"


def _reason(term: str, rule: Rule) -> str:
    return rule.reasons.get(term) or shared_reasons()[term]


_CHECKS: tuple[Callable[[Mention, Claim, Rule], None], ...] = (
    topic,
    statement,
    polarity,
    subject,
    modality,
    scope,
    predicate,
)
