"""The compiled graph as people get it, in a notebook or in Studio."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any, Self, cast

from langchain_core.runnables import RunnableConfig
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, StateUpdate

from vendor_review.errors import StateInvariantError
from vendor_review.store.guard import GuardedSaver
from vendor_review.workflow.graph import Graph

Edits = Sequence[Sequence[StateUpdate]]


class ReviewGraph(CompiledStateGraph[Any, Any, Any, Any]):
    """It draws itself without a web service, and a refused edit leaves no trace in it."""

    @classmethod
    def of(cls, graph: Graph) -> Self:
        return cls(**{name: value for name, value in vars(graph).items() if name != "__orig_class__"})

    def bulk_update_state(self, config: RunnableConfig, supersteps: Edits) -> RunnableConfig:
        self._check(self.get_state(config).values, supersteps)
        return super().bulk_update_state(config, supersteps)

    async def abulk_update_state(self, config: RunnableConfig, supersteps: Edits) -> RunnableConfig:
        await asyncio.to_thread(self._check, (await self.aget_state(config)).values, supersteps)
        return await super().abulk_update_state(config, supersteps)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        from vendor_review.api.display.picture import picture_of

        return {"text/plain": "<the graph of a review>", "image/svg+xml": picture_of(self.get_graph())}

    def _check(self, state: dict[str, Any], supersteps: Edits) -> None:
        """LangGraph stores a copy before its edits. If they were refused only then, the run would be set back."""
        for values, as_node, *_ in (edit for step in supersteps for edit in step):
            for edit in (values or ()) if as_node == "__copy__" and state else ():
                cast(GuardedSaver, self.checkpointer).admit(state["run_id"], state, {**state, **_fields(edit[0])})


def _fields(values: object) -> dict[str, Any]:
    values = values.update if isinstance(values, Command) else values
    if not isinstance(values, Mapping | None):
        raise StateInvariantError("an edit must be a mapping from fields of the state to their new values")
    return dict(values or {})
