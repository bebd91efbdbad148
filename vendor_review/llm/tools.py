"""The one interface behind every tool that a model can call, ours and a Python caller's."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, get_type_hints

from vendor_review.errors import InputError
from vendor_review.llm.messages import shortened

if TYPE_CHECKING:
    from pydantic import BaseModel

BUILT_IN = ("search", "read", "list_links", "fetch", "propose", "give_up")
_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")


class ToolError(Exception):
    """A call that cannot be carried out. The message goes back to the model."""


class Tool:
    """A function that the model may call.

    Its type hints describe and check the arguments, and its docstring tells the model what it is for. What it returns
    or raises goes back to the model as untrusted text. It cannot supply evidence: only stored pages can be quoted.
    """

    def __init__(self, function: Callable[..., object], *, name: str | None = None, description: str | None = None):
        if not callable(function) or inspect.iscoroutinefunction(function):
            raise InputError(f"a tool must be a plain function, not {function!r}")
        self.function = function
        self.name = name or str(getattr(function, "__name__", ""))
        self.description = " ".join((description or inspect.getdoc(function) or "").split())
        if not _NAME.fullmatch(self.name):
            raise InputError(f"{self.name!r} cannot name a tool; give Tool(..., name=) letters, digits, _ and - only")
        if not self.description:
            raise InputError(f"the tool {self.name} needs a docstring or a description, for the model to read")

    def __repr__(self) -> str:
        return f"<Tool {self.name}>"

    @cached_property
    def schema(self) -> dict[str, Any]:
        """The tool as the chat API takes it."""
        from langchain_core.utils.function_calling import convert_to_openai_tool

        try:
            parameters = convert_to_openai_tool(self._arguments)["function"]["parameters"]
        except Exception as error:
            cause = shortened(str(error), 200)
            raise InputError(f"the arguments of the tool {self.name} cannot be described in JSON: {cause}") from None
        described = {"name": self.name, "description": self.description, "parameters": parameters}
        return {"type": "function", "function": described}

    def call(self, arguments: str) -> object:
        """Run it on arguments in JSON, as a model writes them."""
        from pydantic import ValidationError

        try:
            checked = self._arguments.model_validate_json(arguments.strip() or "{}")
        except ValidationError as error:
            faults = [f"{'.'.join(map(str, fault['loc'])) or 'arguments'}: {fault['msg']}" for fault in error.errors()]
            raise ToolError(f"malformed arguments for {self.name}. {'; '.join(faults[:4])}") from None
        fields = type(checked).model_fields
        return self.function(**{str(fields[key].alias): value for key, value in checked})

    @cached_property
    def _arguments(self) -> type[BaseModel]:
        from pydantic import ConfigDict, Field, create_model

        hints = get_type_hints(self.function, include_extras=True) if inspect.isroutine(self.function) else {}
        # Under aliases, since pydantic keeps names such as "json" and "copy" for itself.
        fields: dict[str, Any] = {
            f"argument_{name}": (
                hints.get(name, Any if given.annotation is given.empty else given.annotation),
                Field(... if given.default is given.empty else given.default, alias=name),
            )
            for name, given in inspect.signature(self.function).parameters.items()
            if given.kind not in (given.VAR_POSITIONAL, given.VAR_KEYWORD)
        }
        return create_model(self.name, __config__=ConfigDict(allow_inf_nan=False), **fields)


def own_tools(given: Iterable[Tool | Callable[..., object]]) -> list[Tool]:
    """A Python caller's tools, or InputError for one that a model could not use."""
    tools = [tool if isinstance(tool, Tool) else Tool(tool) for tool in given]
    names = [*BUILT_IN, *(tool.schema["function"]["name"] for tool in tools)]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"there is already a tool named {twice}; give yours another with Tool(..., name=)")
    return tools
