"""Names that come from content, so that doing a thing twice gives the same name twice."""

import hashlib
import json
from typing import Any


def content_hash(body: bytes) -> str:
    return "sha256:" + hashlib.sha256(body).hexdigest()


def evidence_id(requirement: str, text_hash: str, start: int, end: int) -> str:
    return "ev_" + hashlib.sha256(f"{requirement} {text_hash} {start} {end}".encode()).hexdigest()[:12]


def canonical_json(value: Any) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()
