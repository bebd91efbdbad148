"""LangGraph's PostgreSQL saver, with our serializer."""

import re
from dataclasses import dataclass
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import ChannelVersions, Checkpoint, CheckpointMetadata
from langgraph.checkpoint.postgres import PostgresSaver

from vendor_review.store.postgres_session import Connection, has_table, set_up_once, value_of
from vendor_review.store.serializer import CheckedSerializer

_NOT_IN_JSONB = re.compile("[\0\ud800-\udfff]")


@dataclass(frozen=True)
class _Boxed:
    """The saver writes a plain string into JSONB, which has no NUL. Anything else goes through the serializer."""

    text: str


class _UnboxingSerializer(CheckedSerializer):
    def dumps_typed(self, obj: Any) -> tuple[str, bytes]:
        return super().dumps_typed(obj.text if isinstance(obj, _Boxed) else obj)


class Saver(PostgresSaver):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection, serde=_UnboxingSerializer())
        self.connection = connection
        set_up_once(connection, self._is_set_up, self.setup)

    def _is_set_up(self) -> bool:
        if not has_table(self.connection, "checkpoint_migrations"):
            return False
        return bool(value_of(self.connection, "SELECT count(*) FROM checkpoint_migrations") >= len(self.MIGRATIONS))

    def put(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        values = {
            name: _Boxed(value) if isinstance(value, str) and _NOT_IN_JSONB.search(value) else value
            for name, value in checkpoint["channel_values"].items()
        }
        return super().put(config, {**checkpoint, "channel_values": values}, metadata, new_versions)
