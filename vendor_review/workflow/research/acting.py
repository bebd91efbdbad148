"""`act`: carry out the calls of the last reply. It hands proposals to verification, and decides nothing."""

import json

from vendor_review.analysts.model.desk import Desk, result_of
from vendor_review.llm.messages import Message, ToolCall
from vendor_review.llm.tools import BUILT_IN
from vendor_review.state.hashing import canonical_json, content_hash
from vendor_review.state.run import Update, VendorReviewState
from vendor_review.workflow.proposals import submit
from vendor_review.workflow.research.line import Line
from vendor_review.workflow.research.surroundings import Surroundings
from vendor_review.workflow.workspace import Workspace

_MOST_CALLS = 12  # in one turn
_MOST_IDLE_TURNS = 6  # enough to search, read, list links, fetch, read and propose


def act(state: VendorReviewState, workspace: Workspace) -> Update:
    if not state["pending_tool_calls"]:
        return {}
    line = Line(state, workspace)
    surroundings = Surroundings(state, workspace, line.agenda.assigned)
    for number, pending in enumerate(state["pending_tool_calls"]):
        call = ToolCall(id=pending["id"], name=pending["name"], arguments=pending["arguments"])
        if number < _MOST_CALLS:
            result = _result(state, workspace, surroundings, call)
        else:
            result = Message(
                role="tool", content=f"Error: at most {_MOST_CALLS} calls a turn.", tool_call_id=call["id"]
            )
        line.write(line.agenda.name, state["steps"], result)
    _book(line, surroundings.desk)
    proposed = submit(state, workspace, list(surroundings.desk.proposals.values()))
    return {**surroundings.fetched, **line.update(surroundings.state), **proposed, "pending_tool_calls": []}


def _result(state: VendorReviewState, workspace: Workspace, surroundings: Surroundings, call: ToolCall) -> Message:
    """Our tools can run twice without harm. A caller's may cost money, so its result is journalled."""
    if call["name"] in BUILT_IN:
        return result_of(call, surroundings.tools, workspace.redact)
    key = f"tool {content_hash(canonical_json([state['context'], call]))}"
    if workspace.recall(key) is None:
        result = result_of(call, surroundings.tools, workspace.redact)
        workspace.remember(key, workspace.store.put(canonical_json(result)))
    recalled: Message = json.loads(workspace.store.get(workspace.recall(key)))
    return recalled


def _book(line: Line, desk: Desk) -> None:
    agenda = line.agenda
    agenda.closed |= dict.fromkeys(desk.given_up, "gave up")
    for name in desk.proposals:
        agenda.proposals[name] = agenda.proposals.get(name, 0) + 1
        agenda.awaiting[name] = desk.misquoted.get(name)
    if agenda.idle_turns >= _MOST_IDLE_TURNS and not (desk.proposals or desk.given_up):
        line.set_aside("got nowhere")
