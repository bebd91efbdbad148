"""How checkpoints become bytes."""

import zlib
from typing import Any

from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer

from vendor_review.errors import StoreError

_SUFFIX = "+zlib"


class CheckedSerializer:
    """Compresses, which also gives each checkpoint a checksum, and imports no type that a checkpoint names."""

    def __init__(self) -> None:
        self._plain = JsonPlusSerializer(allowed_msgpack_modules=None)

    def dumps_typed(self, obj: Any) -> tuple[str, bytes]:
        kind, body = self._plain.dumps_typed(obj)
        return kind + _SUFFIX, zlib.compress(body, 1)

    def loads_typed(self, data: tuple[str, bytes]) -> Any:
        try:
            return self._plain.loads_typed((data[0].removesuffix(_SUFFIX), zlib.decompress(data[1])))
        except (zlib.error, ValueError, TypeError, NotImplementedError) as error:
            raise StoreError(f"a checkpoint is damaged ({error})") from error
