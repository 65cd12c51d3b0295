"""Requests to a copydesk server. What goes wrong is raised as a local client would raise it."""

import re
import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

import httpx
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from copydesk.schemas.problems import MEDIA_TYPE, Problem
from copydesk_core.base.errors import BadInput, NotFound, Unauthorized, Unavailable
from copydesk_core.base.text import clean
from copydesk_core.jobs.spec import MAX_NESTING
from copydesk_core.settings.loading import Settings

T = TypeVar("T")

_RESEND_SECONDS = (0.5, 2, 5)

_adapter = cache(TypeAdapter)


class _ReplyLost(Unavailable):
    """The server may have carried the request out."""


class Link:
    def __init__(self, settings: Settings) -> None:
        if not re.fullmatch("[!-~]+", settings.api_key or ""):
            raise Unauthorized("url is set, so api_key must be too. On the server: copydesk keys create NAME")
        try:
            url = httpx.URL(settings.url or "").copy_with(userinfo=b"")
        except httpx.InvalidURL:
            raise BadInput("url is malformed. Write it as https://copydesk.example or http://host:8000") from None
        self._url = str(url).rstrip("/").removesuffix("/v1")
        self._http = httpx.Client(
            base_url=f"{self._url}/v1",
            headers={"Authorization": f"Bearer {settings.api_key}", "Accept": "application/json"},
            # A large batch, or the embedding of documents, takes minutes.
            timeout=httpx.Timeout(600, connect=10),
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=20),
        )

    def close(self) -> None:
        self._http.close()

    def get(self, shape: type[T], path: str, **params: Any) -> T:
        stated = {name: clean(value) for name, value in params.items() if value is not None}
        with self._reply("GET", path, params=stated, timeout=httpx.Timeout(90, connect=10)) as reply:
            return self._parse(shape, reply.read())

    def download(self, path: str) -> bytes:
        with self._reply("GET", path) as reply:
            return reply.read()

    def lines(self, shape: type[T], path: str) -> Iterator[T]:
        with self._reply("GET", path) as reply:
            rest = b""
            # Not `iter_lines`, which also cuts at characters that JSON allows inside a string.
            for piece in reply.iter_bytes():
                *whole, rest = (rest + piece).split(b"\n")
                yield from (self._parse(shape, line) for line in whole)
            if rest:
                raise _ReplyLost(f"The reply of {self._url} was cut short.")

    def post(self, shape: type[T], path: str, body: Any = None, headers: Mapping[str, str] | None = None) -> T:
        headers = {"Content-Type": "application/json", **(headers or {})}
        with self._reply("POST", path, content=_encode(body or {}), headers=headers) as reply:
            return self._parse(shape, reply.read())

    def post_once(self, shape: type[T], path: str, body: Any) -> T:
        """If the reply is lost, ask again under the same Idempotency-Key, so that nothing is queued twice."""
        headers = {"Idempotency-Key": secrets.token_hex(16)}
        pauses, doubt = list(_RESEND_SECONDS), False
        while True:
            try:
                return self.post(shape, path, body, headers)
            except Unavailable as error:
                if not (doubt := doubt or isinstance(error, _ReplyLost)):
                    raise
                if not pauses:
                    raise Unavailable(f"{error} The jobs may have been queued: see `copydesk status`.") from None
                time.sleep(pauses.pop(0))

    def delete(self, path: str) -> None:
        with self._reply("DELETE", path) as reply:
            reply.read()

    @contextmanager
    def _reply(self, method: str, path: str, **request: Any) -> Iterator[httpx.Response]:
        try:
            with self._http.stream(method, path, **request) as reply:
                if reply.headers.get("content-type") == MEDIA_TYPE:
                    raise self._parse(Problem, reply.read()).error()
                # What follows comes from a proxy, or from some other program.
                if reply.is_server_error:
                    raise _ReplyLost(f"The server at {self._url} is not available (HTTP {reply.status_code}).")
                if reply.status_code == 413:
                    raise BadInput(f"The request is too large for the proxy at {self._url}. Raise its limit.")
                if not reply.is_success:
                    raise self._stranger(f"HTTP {reply.status_code} {reply.headers.get('location', '')}".strip())
                yield reply
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise Unavailable(f"The server at {self._url} is not available ({error}). Check url.") from None
        except httpx.RequestError as error:
            raise _ReplyLost(f"The server at {self._url} stopped answering ({error or 'no reply'}).") from None
        except httpx.InvalidURL:
            raise BadInput("An argument is too long to send.") from None

    def _parse(self, shape: type[T], data: bytes) -> T:
        try:
            parsed: T = _adapter(shape).validate_json(data)  # type: ignore[arg-type]
        except ValidationError:
            raise self._stranger("a reply of another shape") from None
        return parsed

    def _stranger(self, sign: str) -> BadInput:
        return BadInput(f"{self._url} does not answer as this version of copydesk does ({sign}). Check url.")


def segment(id: str) -> str:
    """An id as part of a path. With a slash or a dot in it, it could name another route."""
    if not re.fullmatch(r"[\w-]{1,200}", id, re.ASCII):
        raise NotFound(f"There is nothing with the id {id!r}.")
    return id


def _encode(body: Any) -> bytes:
    def other(value: Any) -> Any:
        if not isinstance(value, Mapping):
            raise ValueError(f"it cannot hold a {type(value).__name__}")
        return clean(dict(value))

    try:
        return to_json(clean(body), fallback=other)
    except RecursionError:
        raise BadInput(f"A job is nested more than {MAX_NESTING} levels deep.") from None
    except ValueError as error:
        raise BadInput(f"A job holds only JSON data: {error}") from None
