"""What people decided. A decision stands beside the evidence and never alters a finding."""

from typing import Any, Literal

from typing_extensions import TypedDict

from vendor_review.reports.wording import RESULTS, sentence
from vendor_review.state.findings import Answer, Value

SignOffOutcome = Literal["approved", "approved_with_conditions", "rejected"]


class Override(TypedDict):
    kind: Literal["override"]
    reviewer: str
    decided_at: str
    reason: str
    requirement: str
    answer: Answer | None  # None: the reviewer holds it to be unknown
    value: Value
    details: dict[str, Any]


class SignOff(TypedDict):
    kind: Literal["sign_off"]
    reviewer: str
    decided_at: str
    reason: str | None
    outcome: SignOffOutcome
    conditions: list[str]
    next_review: str | None
    policy: str | None  # the policy, and its result, as they stood at the signing
    policy_result: str | None


Decision = Override | SignOff


def override_text(override: Override, answer: str) -> str:
    who = f"{override['reviewer']} on {override['decided_at'][:10]}"
    return f'Overridden to "{answer}" by {who}, not verified. {sentence("reason: " + override["reason"])}'


def outcome_name(sign_off: SignOff) -> str:
    return sign_off["outcome"].replace("_", " ").capitalize()


def sign_off_text(sign_off: SignOff) -> str:
    parts = [f"{outcome_name(sign_off)} by {sign_off['reviewer']} on {sign_off['decided_at'][:10]}"]
    if sign_off["reason"]:
        parts.append(f"reason: {sign_off['reason']}")
    parts += [f"condition: {condition}" for condition in sign_off["conditions"]]
    if result := sign_off["policy_result"]:
        parts.append(f'result of policy "{sign_off["policy"]}" then: {RESULTS.get(result, result).lower()}')
    if sign_off["next_review"]:
        parts.append(f"next review: {sign_off['next_review']}")
    return " ".join(map(sentence, parts))
