"""`think`: tell the model what became of its last turn, or give it new questions, and ask what to do next."""

from urllib.parse import urlsplit

from vendor_review.analysts.model import context
from vendor_review.llm.failures import ContextFullError, ModelError
from vendor_review.llm.messages import Message, Reply, request_tokens
from vendor_review.state.run import Update, VendorReviewState
from vendor_review.state.transitions import moved, with_status
from vendor_review.workflow.research.line import Line
from vendor_review.workflow.research.options import request_room
from vendor_review.workflow.research.surroundings import Surroundings
from vendor_review.workflow.research.transcript import message_of
from vendor_review.workflow.workspace import Workspace

_QUESTIONS_AT_ONCE = 5  # they share the cost of the rules and the tools
_SMALLEST_CONTEXT = 2048
_MOST_WASTED_TURNS = 3
_FAULTS = {"refused": "refused to work", "cut_off": "kept being cut off", "complete": "called no tool"}


def think(state: VendorReviewState, workspace: Workspace) -> Update:
    line, step = Line(state, workspace), state["steps"] + 1
    update = {"requirements": moved(state["requirements"], with_status(state, "needs_more_research"), "researching")}
    _tell_verdicts(state, line)
    surroundings = _assign(state, workspace, line)
    try:
        reply = _ask(workspace, line, surroundings)
    except ModelError:
        return {**update, **line.update(state)}  # the line has recorded why
    calls = reply["tool_calls"] if reply["ending"] == "complete" else []
    line.write(
        line.agenda.name, step, Message(role="assistant", content=reply["content"], tool_calls=reply["tool_calls"])
    )
    line.agenda.idle_turns += 1
    line.agenda.wasted_turns = 0 if calls else line.agenda.wasted_turns + 1
    if not calls:
        _answer_wasted_turn(line, step, reply)
    return {**update, **line.update(state), "steps": step, "pending_tool_calls": calls}


def _tell_verdicts(state: VendorReviewState, line: Line) -> None:
    agenda = line.agenda
    reasons = {name: _why_open(state, name, reason) for name, reason in agenda.awaiting.items()}
    if reasons:
        still_open = [name for name in agenda.waiting(state) if name in agenda.assigned]
        tries_left = {name: agenda.tries_left(name) for name in reasons}
        line.write(agenda.name, state["steps"], context.verdicts(reasons, tries_left, still_open))
    agenda.awaiting = {}


def _why_open(state: VendorReviewState, name: str, reason: str | None) -> str | None:
    requirement = state["requirements"][name]
    if requirement["status"] == "verified":
        return None
    disputes = [entry["explanation"] for entry in state["contradictions"] if entry["requirement"] == name]
    return reason or [*disputes, *(entry["reason"] for entry in requirement["rejected"]), "it was not accepted"][0]


def _assign(state: VendorReviewState, workspace: Workspace, line: Line) -> Surroundings:
    """Go on with the questions in hand or, when none is left, open a conversation about the next few."""
    agenda, waiting = line.agenda, line.agenda.waiting(state)
    in_hand = [name for name in agenda.assigned if name in waiting]
    if in_hand != agenda.assigned:
        agenda.idle_turns = 0
    # The user's own questions come first, since nothing else can answer them.
    waiting.sort(key=lambda name: workspace.checklist.requirements[name].standard)
    agenda.assigned = in_hand or waiting[:_QUESTIONS_AT_ONCE]
    surroundings = Surroundings(state, workspace, agenda.assigned)
    if not in_hand:
        agenda.thread, agenda.idle_turns, agenda.wasted_turns = agenda.thread + 1, 0, 0
        vendor = urlsplit(state["vendor_url"]).netloc  # not its name, which comes from its pages
        questions, instructions = list(surroundings.questions.values()), state["settings"]["instructions"]
        line.write(
            agenda.name, state["steps"] + 1, *context.opening(surroundings.library, vendor, questions, instructions)
        )
        workspace.say(f"questions for {line.model}: {', '.join(agenda.assigned)}")
    return surroundings


def _ask(workspace: Workspace, line: Line, surroundings: Surroundings) -> Reply:
    """Whenever the server finds the request too long, take its context to be smaller than that, and try again."""
    conversation = [message_of(workspace.store, entry) for entry in line.context if entry["thread"] == line.agenda.name]
    schemas = [tool.schema for tool in surroundings.tools.values()]
    while True:
        size = line.context_size
        try:
            messages = context.fitted(conversation, request_room(size) - request_tokens([], schemas))
            size = min(size, request_tokens(messages, schemas) * 2)
            return line.ask(line.context, messages, schemas)
        except ContextFullError as error:
            if size <= _SMALLEST_CONTEXT:
                line.give_up(error)
                raise
            line.agenda.context_size = max(size // 2, _SMALLEST_CONTEXT)


def _answer_wasted_turn(line: Line, step: int, reply: Reply) -> None:
    agenda = line.agenda
    reminder = context.prompt("cut_off" if reply["ending"] == "cut_off" else "prose")
    unmade = [Message(role="tool", content="Not carried out.", tool_call_id=call["id"]) for call in reply["tool_calls"]]
    if reply["ending"] != "refused" and agenda.wasted_turns < _MOST_WASTED_TURNS:
        line.write(agenda.name, step, *unmade, Message(role="user", content=reminder))
        return
    line.set_aside(_FAULTS[reply["ending"]])
