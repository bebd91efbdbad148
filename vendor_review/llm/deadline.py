"""A time limit on a whole reply. The SDK limits only silence, which a server that drips bytes never reaches."""

import time
from collections.abc import Iterator

import httpx2
import openai


def client_with_deadline(seconds: float) -> httpx2.Client:
    def start(request: httpx2.Request) -> None:
        request.extensions["deadline"] = time.monotonic() + seconds

    def limit(response: httpx2.Response) -> None:
        if isinstance(response.stream, httpx2.SyncByteStream):
            response.stream = _Limited(response.stream, response.request)

    return openai.DefaultHttpxClient(event_hooks={"request": [start], "response": [limit]})


class _Limited(httpx2.SyncByteStream):
    def __init__(self, stream: httpx2.SyncByteStream, request: httpx2.Request) -> None:
        self._stream, self._request = stream, request

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self._stream:
            if time.monotonic() > self._request.extensions["deadline"]:
                raise httpx2.ReadTimeout("the reply took too long", request=self._request)
            yield chunk

    def close(self) -> None:
        self._stream.close()
