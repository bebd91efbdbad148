"""The compiled graph as people get it, in a notebook or in Studio."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

from langchain_core.runnables import RunnableConfig
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, StateUpdate

from vendor_review.errors import StateInvariantError
from vendor_review.workflow.graph import Graph

Edits = Sequence[Sequence[StateUpdate]]


class ReviewGraph(CompiledStateGraph[Any, Any, Any, Any]):
    """It draws itself without a web service, and takes no verdict from a person.

    The guard cannot tell who wrote a verdict, and `confirm` would turn an edited one into a verified finding.
    """

    @classmethod
    def of(cls, graph: Graph) -> Self:
        return cls(**{name: value for name, value in vars(graph).items() if name != "__orig_class__"})

    def bulk_update_state(self, config: RunnableConfig, supersteps: Edits) -> RunnableConfig:
        _refuse_new_verdicts(self.get_state(config).values, supersteps)
        return super().bulk_update_state(config, supersteps)

    async def abulk_update_state(self, config: RunnableConfig, supersteps: Edits) -> RunnableConfig:
        _refuse_new_verdicts((await self.aget_state(config)).values, supersteps)
        return await super().abulk_update_state(config, supersteps)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        from vendor_review.api.display.picture import picture_of

        return {"text/plain": "<the graph of a review>", "image/svg+xml": picture_of(self.get_graph())}


def _refuse_new_verdicts(state: Mapping[str, Any], edits: Edits) -> None:
    stored = state.get("verdicts", {})
    for values in _written(edits):
        verdicts = values.get("verdicts", {})
        if not isinstance(verdicts, Mapping) or any(verdict != stored.get(name) for name, verdict in verdicts.items()):
            raise StateInvariantError("only the verify node writes verdicts; an edit may drop one, and no more")


def _written(edits: Edits) -> Iterator[Mapping[str, Any]]:
    for values, *rest in (edit for step in edits for edit in step):
        values = values.update if isinstance(values, Command) else values
        if isinstance(values, Mapping):
            yield values
        elif values and rest[:1] == ["__copy__"]:  # a branch from a checkpoint, with the edits to make there
            yield from _written([values])
        elif values is not None:
            raise StateInvariantError("an edit must be a mapping from fields of the state to their new values")
