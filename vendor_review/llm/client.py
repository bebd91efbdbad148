"""One call to a chat model, through langchain-openai, whatever the server makes of it."""

import json
import re
import weakref
from collections.abc import Sequence
from typing import Any

import openai
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.outputs import ChatResult
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from vendor_review.errors import InputError
from vendor_review.llm.deadline import client_with_deadline
from vendor_review.llm.failures import ContextFullError, ModelError
from vendor_review.llm.messages import Message, Reply, ToolCall, Usage, shortened, storable, text_of
from vendor_review.llm.server import Server

RETRIES = 3  # the SDK waits as Retry-After says, up to two minutes, and otherwise backs off
_PROBE_SECONDS = 10
_CONTEXT_FULL = re.compile(r"context.?(?:length|size|window)|(?:prompt|input) is too long|too many tokens", re.I)


class _Chat(ChatOpenAI):
    def _create_chat_result(self, response: Any, generation_info: dict[str, Any] | None = None) -> ChatResult:
        """LangChain would throw away a whole reply, and its usage, over one call that is oddly formed."""
        if isinstance(response, openai.BaseModel):
            response = response.model_dump(warnings=False)
        if isinstance(response, dict):
            for choice in response.get("choices") or ():
                calls = choice["message"].get("tool_calls") or ()
                choice["message"] = {**choice["message"], "role": "assistant", "tool_calls": None}
                generation_info = {**(generation_info or {}), "calls_as_written": list(calls)}
        return super()._create_chat_result(response, generation_info)


class Client:
    def __init__(self, model: str, server: Server, timeout: float) -> None:
        server.require_key()
        self._model, self._server, self._timeout = model, server, timeout
        connections = client_with_deadline(timeout)
        weakref.finalize(self, connections.close)
        self._chat = _Chat(
            model=model,
            base_url=server.url,
            api_key=SecretStr(server.key or "none"),
            timeout=timeout,
            http_client=connections,
            max_retries=RETRIES,
            disable_streaming=True,
            # LangChain picks the Responses API by the model's name, but other servers seldom have it.
            use_responses_api=None if server.is_openai else False,
        )

    def check_access(self) -> None:
        """Raise InputError if the server refuses the key or the name. One that is only down may yet come up.

        A request without messages meets the same check as any other. The list of models is often public.
        """
        probe = self._chat.root_client.with_options(max_retries=0, timeout=min(self._timeout, _PROBE_SECONDS))
        try:
            probe.chat.completions.create(model=self._model, messages=[], max_completion_tokens=1)
        except (openai.AuthenticationError, openai.PermissionDeniedError) as error:
            raise InputError(self._reason(error)) from None
        except openai.NotFoundError as error:
            if error.code == "model_not_found" or not self._server.is_openai:
                raise InputError(f"{self._reason(error)}; check --model and OPENAI_BASE_URL") from None
        except (openai.OpenAIError, ValueError):
            pass

    def ask(self, messages: Sequence[Message], schemas: Sequence[dict[str, Any]], longest: int) -> Reply:
        try:
            answer = self._chat.invoke([*map(_on_the_wire, messages)], tools=list(schemas), max_tokens=longest)
            return self._reply(answer)
        except openai.APIStatusError as error:
            if error.code in ("content_filter", "content_policy_violation", "invalid_prompt"):
                nothing = Usage(input=0, cache_read=0, cache_write=0, output=0)
                return Reply(content=self._reason(error), tool_calls=[], ending="refused", usage=nothing)
            full = error.status_code == 413 or (error.status_code != 429 and _CONTEXT_FULL.search(str(error.body)))
            raise (ContextFullError if full else ModelError)(self._reason(error)) from None
        except (openai.OpenAIError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise ModelError(self._reason(error)) from None

    def _reason(self, error: Exception) -> str:
        server = self._server.origin
        if isinstance(error, openai.AuthenticationError):  # its message would repeat a part of the key
            key = "refuses the key in OPENAI_API_KEY" if self._server.key else "needs a key in OPENAI_API_KEY"
            return f"{server} {key}"
        if isinstance(error, openai.APITimeoutError):
            return f"{server} timed out after {self._timeout:g} s"
        if isinstance(error, openai.APIConnectionError):
            return f"{server} cannot be reached"
        if isinstance(error, openai.APIStatusError):
            said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
            who = " to the key in OPENAI_API_KEY" if error.status_code == 403 else ""
            return f"{server} answered {error.status_code}{who}: {shortened(self._clean(str(said)), 200)}"
        return f"{server} sent something that is not a model's reply"

    def _reply(self, answer: AIMessage) -> Reply:
        facts = answer.response_metadata
        ending = (facts.get("incomplete_details") or {}).get("reason") or facts.get("finish_reason")
        blocks = [block for block in answer.content if isinstance(block, dict)]
        refusal = answer.additional_kwargs.get("refusal") or "".join(block.get("refusal", "") for block in blocks)
        reply = Reply(
            content=self._clean(str(refusal or answer.text)),
            tool_calls=self._calls(answer),
            ending="cut_off" if ending in ("length", "max_output_tokens") else "complete",
            usage=_usage(answer),
        )
        return {**reply, "ending": "refused"} if refusal or ending == "content_filter" else reply

    def _calls(self, answer: AIMessage) -> list[ToolCall]:
        written = [_as_parsed(call) for call in answer.response_metadata.get("calls_as_written", ())]
        calls: dict[str, ToolCall] = {}
        for number, call in enumerate([*written, *answer.tool_calls, *answer.invalid_tool_calls]):
            identifier = self._clean(str(call["id"] or ""))[:200]
            if not identifier or identifier in calls:
                identifier = f"call{number:05}"
            name = self._clean(str(call["name"] or ""))[:100]
            calls[identifier] = ToolCall(id=identifier, name=name, arguments=self._arguments(call["args"]))
        return list(calls.values())

    def _arguments(self, given: object) -> str:
        """Cleaned after decoding, since JSON can spell a NUL or the key with escapes."""
        try:
            parsed = json.loads(given, strict=False) if isinstance(given, str) else given
            return json.dumps(self._clean_all({} if parsed is None else parsed), ensure_ascii=False)
        except (ValueError, RecursionError):
            return self._clean(str(given))

    def _clean_all(self, value: object) -> object:
        if isinstance(value, dict):
            return {self._clean(key): self._clean_all(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self._clean_all(item) for item in value]
        return self._clean(value) if isinstance(value, str) else value

    def _clean(self, text: str) -> str:
        return storable(self._server.redact(text))


def _as_parsed(call: dict[str, Any]) -> dict[str, Any]:
    function = call.get("function") or {}
    return {"id": call.get("id"), "name": function.get("name"), "args": function.get("arguments")}


def _usage(answer: AIMessage) -> Usage | None:
    reported = answer.usage_metadata
    if not reported or reported["input_tokens"] <= 0:  # no request is empty, so a zero means "not counted"
        return None
    cache = reported.get("input_token_details", {})
    return Usage(
        input=reported["input_tokens"],
        cache_read=max(0, cache.get("cache_read", 0)),
        cache_write=max(0, cache.get("cache_creation", 0)),
        output=max(0, reported["output_tokens"]),
    )


def _on_the_wire(message: Message) -> BaseMessage:
    text = text_of(message)
    if message["role"] == "tool":
        return ToolMessage(text, tool_call_id=message["tool_call_id"])
    if message["role"] == "assistant":
        calls = [_well_formed(call) for call in message.get("tool_calls", [])]
        return AIMessage(text or ("" if calls else "…"), tool_calls=calls)
    return SystemMessage(text) if message["role"] == "system" else HumanMessage(text)


def _well_formed(call: ToolCall) -> dict[str, Any]:
    """Servers refuse a conversation that repeats their own model's malformed call."""
    try:
        arguments = json.loads(call["arguments"])
        json.dumps(arguments, allow_nan=False)
    except (ValueError, RecursionError):
        arguments = {}
    name = re.sub(r"[^A-Za-z0-9_-]", "_", call["name"])[:64] or "unnamed"
    return {"id": call["id"], "name": name, "args": arguments if isinstance(arguments, dict) else {}}
