"""A second, separate call to the model, for quotes whose meaning the local checks cannot judge.

It sees the question, the claim and the quotes in their context: not the research, and not the user's instructions.
"""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from pydantic import StrictBool

from vendor_review.checklist import Requirement
from vendor_review.llm.failures import ModelError
from vendor_review.llm.messages import Message, Reply, shortened
from vendor_review.llm.tools import Tool, ToolError
from vendor_review.state.findings import Proposal

Ask = Callable[[Sequence[Message], Sequence[dict[str, Any]]], Reply]

_REMINDER = Message(role="user", content="Answer with one call of `verdict`, and nothing else.")


def verdict(reason: str, agrees: StrictBool) -> tuple[bool, str]:
    """Say in one sentence what the quotes state, then whether that is the claim."""
    return agrees, shortened(reason, 300)


_VERDICT = Tool(verdict)


class ModelReferee:
    def __init__(self, ask: Ask) -> None:
        self._ask = ask

    def __call__(self, requirement: Requirement, proposal: Proposal, quotes: list[str]) -> tuple[bool, str]:
        """Anything but a clear agreement is a disagreement."""
        case = _case(requirement, proposal, quotes)
        try:
            for messages in (case, [*case, _REMINDER]):
                if decision := _decision(self._ask(messages, [_VERDICT.schema])):
                    return decision
        except ModelError as error:
            return False, f"it could not be asked: {error}"
        return False, "it gave no clear verdict"


def _case(requirement: Requirement, proposal: Proposal, quotes: list[str]) -> list[Message]:
    meaning = requirement.yes_means if proposal["answer"] == "yes" else requirement.no_means
    claim = f"Question: {requirement.question}\nClaimed answer: {proposal['answer']}"
    # The value is in the researcher's words, so it stands inside the fence.
    value = f"Claimed value ({requirement.value_kind}): {json.dumps(proposal['value'], ensure_ascii=False)}"
    data = quotes if proposal["value"] is None else [value, *quotes]
    return [
        Message(role="system", content=Path(__file__).with_name("referee.md").read_text(encoding="utf-8").strip()),
        Message(role="user", content=f"{claim} ({meaning})" if meaning else claim, untrusted=["\n\n".join(data)]),
    ]


def _decision(reply: Reply) -> tuple[bool, str] | None:
    if reply["ending"] != "complete" or [call["name"] for call in reply["tool_calls"]] != [_VERDICT.name]:
        return None
    try:
        decision = _VERDICT.call(reply["tool_calls"][0]["arguments"])
    except ToolError:
        return None
    return decision if isinstance(decision, tuple) else None
