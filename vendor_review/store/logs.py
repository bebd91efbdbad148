"""The lines of an append-only file. Each is JSON, and gives the checksum and size of its entry."""

import json
import re
import zlib
from typing import Any, NamedTuple

_HEAD = b'{"crc": "%08x", "size": "%08x", "entry": '
_HEAD_LENGTH = len(_HEAD % (0, 0))
_SIZE = re.compile(rb'\{"crc": "[0-9a-f]{8}", "size": "([0-9a-f]{8})", "entry": ')


class Log(NamedTuple):
    entries: list[dict[str, Any]]
    is_damaged: bool


def line_of(entry: dict[str, Any]) -> bytes:
    """The leading line end parts this entry from one that a death or a full disk cut short."""
    return b"\n" + _framed(json.dumps(entry).encode())


def parsed(body: bytes) -> Log:
    entries, is_damaged = [], False
    for line in body.split(b"\n"):
        if line == _framed(entry := line[_HEAD_LENGTH:-1]):
            entries.append(json.loads(entry))
        else:
            is_damaged |= not _is_cut_short(line.rstrip(b"\0"))
    return Log(entries, is_damaged)


def _framed(entry: bytes) -> bytes:
    return _HEAD % (zlib.crc32(entry), len(entry)) + entry + b"}"


def _is_cut_short(line: bytes) -> bool:
    """Its writer was never told that it was stored, so nothing is lost with it."""
    if len(line) < _HEAD_LENGTH:
        return line.startswith(_HEAD[: min(len(line), 2)])
    size, entry = _SIZE.match(line), line[_HEAD_LENGTH:-1]
    is_whole = b"%08x" % zlib.crc32(entry) in line[:_HEAD_LENGTH] and bool(entry)  # so it is the size that is wrong
    return size is not None and len(entry) < int(size[1], 16) and not is_whole
