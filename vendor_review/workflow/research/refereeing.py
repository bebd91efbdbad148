"""The model's part in `verify`: the referee's calls, and the reasons that go back to the researcher."""

from collections.abc import Mapping, Sequence
from typing import Any

from vendor_review.llm.failures import ContextFullError
from vendor_review.llm.messages import Message, Reply, request_tokens, shortened
from vendor_review.state.findings import Proposal, Verdict
from vendor_review.state.hashing import canonical_json, content_hash
from vendor_review.state.run import Update, VendorReviewState
from vendor_review.verification import Verifier
from vendor_review.verification.referee import ModelReferee
from vendor_review.workflow.research.line import Line
from vendor_review.workflow.research.options import request_room
from vendor_review.workflow.research.transcript import message_of
from vendor_review.workflow.workspace import Workspace


def refereed(
    state: VendorReviewState, workspace: Workspace, verifier: Verifier, proposals: Mapping[str, Sequence[Proposal]]
) -> tuple[dict[str, Verdict], Update]:
    """The verdicts, and what reaching them added to the conversation and the cost."""
    hearing = _Hearing(state, workspace, verifier)
    verdicts = {name: hearing.decide(name, made) for name, made in proposals.items()}
    return verdicts, hearing.line.update(state)


class _Hearing:
    def __init__(self, state: VendorReviewState, workspace: Workspace, verifier: Verifier) -> None:
        self._step, self._store, self._verifier = state["steps"], workspace.store, verifier
        self._referee = ModelReferee(self._ask)
        self.line = Line(state, workspace)

    def decide(self, name: str, proposals: Sequence[Proposal]) -> Verdict:
        verdict = self._verifier.decide(name, proposals, self._referee)
        awaiting = self.line.agenda.awaiting
        if name in awaiting and awaiting[name] is None and verdict["finding"] is None:
            # The verdict's rejections are ranked, and do not say which was the newest proposal's.
            newest = [proposal for proposal in proposals if proposal["found_by"] != "local"][-1:]
            rejections = self._verifier.decide(name, newest, self._referee)["rejections"]
            awaiting[name] = shortened(rejections[0]["reason"], 400) if rejections else None
        return verdict

    def _ask(self, messages: Sequence[Message], schemas: Sequence[dict[str, Any]]) -> Reply:
        """Each verdict weighs every proposal so far, so a case comes up again and again. It is heard once."""
        thread = f"referee {content_hash(canonical_json(messages))[-12:]}"
        heard = [entry for entry in self.line.context if entry["thread"] == thread]
        if not heard:
            # Never shortened: the words left out could be the ones that refute the claim.
            if request_tokens(messages, schemas) > request_room(self.line.context_size):
                raise ContextFullError("the quotes are too long for its context")
            reply = self.line.ask(messages, messages, schemas)
            calls = reply["tool_calls"] if reply["ending"] == "complete" else []
            said = Message(role="assistant", content=reply["content"], tool_calls=calls)
            self.line.write(thread, self._step, *messages, said)
        else:
            said = message_of(self._store, heard[-1])
        return Reply(content=said["content"], tool_calls=said["tool_calls"], ending="complete", usage=None)
