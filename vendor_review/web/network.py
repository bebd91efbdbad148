"""The httpcore network backend: it dials only checked addresses, and no read outlasts the request's deadline."""

import socket
import ssl
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from weakref import WeakSet

import httpcore

from vendor_review.web.guard import AddressGuard

_MOST_ADDRESSES_TRIED = 4


class Deadline(threading.local):
    """When the request on this thread must be over. A timeout for each read would let a body drip for ever."""

    at = 0.0

    def start(self, seconds: float) -> None:
        self.at = time.monotonic() + seconds

    def left(self, timeout: float | None) -> float:
        seconds = self.at - time.monotonic()
        if seconds <= 0:
            raise httpcore.ReadTimeout
        return seconds if timeout is None else min(seconds, timeout)


class GuardedBackend(httpcore.NetworkBackend):
    def __init__(self, guard: AddressGuard | None, deadline: Deadline, dialler: httpcore.NetworkBackend) -> None:
        """Without a guard it dials any name: that is for the user's own proxy."""
        self._guard = guard
        self._deadline = deadline
        self._dialler = dialler
        self._streams: WeakSet[httpcore.NetworkStream] = WeakSet()
        self._lock = threading.Lock()

    def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[httpcore.SOCKET_OPTION] | None = None,
    ) -> httpcore.NetworkStream:
        *others, last = _in_dialling_order(self._guard.addresses(host, port)) if self._guard else [host]
        for address in others:
            with suppress(httpcore.ConnectError, httpcore.ConnectTimeout):
                return self._dial(address, port, self._deadline.left(timeout) / 2)
        return self._dial(last, port, self._deadline.left(timeout))

    def _dial(self, address: str, port: int, timeout: float) -> httpcore.NetworkStream:
        stream = _TimedStream(self._dialler.connect_tcp(address, port, timeout), self._deadline)
        with self._lock:
            self._streams.add(stream)
        return stream

    def hang_up(self) -> None:
        """Wakes the threads that wait in a read, which closing a socket would not."""
        with self._lock:
            streams = list(self._streams)
        for stream in streams:
            if isinstance(connection := stream.get_extra_info("socket"), socket.socket):
                with suppress(OSError):
                    socket.socket.shutdown(connection, socket.SHUT_RDWR)  # beneath TLS, whose state is the reader's


def _in_dialling_order(addresses: list[str]) -> list[str]:
    """Two of each family, IPv4 first: a broken IPv6 route is common, and costs a whole timeout."""
    each = _MOST_ADDRESSES_TRIED // 2
    return [a for a in addresses if ":" not in a][:each] + [a for a in addresses if ":" in a][:each]


class _TimedStream(httpcore.NetworkStream):
    def __init__(self, stream: httpcore.NetworkStream, deadline: Deadline) -> None:
        self._stream = stream
        self._deadline = deadline

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, self._deadline.left(timeout))

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, self._deadline.left(timeout))

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.NetworkStream:
        self._stream = self._stream.start_tls(ssl_context, server_hostname, self._deadline.left(timeout))
        return self

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)

    def close(self) -> None:
        self._stream.close()
