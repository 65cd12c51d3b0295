"""The backend of a machine that has only a server's URL and a key.

Checks are left to the server, and what goes wrong is raised as a local client would raise it.
"""

import asyncio
import re
import secrets
import socket
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import aclosing, contextmanager
from functools import cache
from inspect import signature
from typing import Any, Concatenate, ParamSpec, TypeVar, cast, get_args, get_origin
from urllib.parse import quote

import httpx
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from copydesk.client.backend import Events
from copydesk.client.routes import ROUTES, Route
from copydesk.operations import library, read, stream
from copydesk.operations.context import Context
from copydesk.schemas.bodies import NewBatch
from copydesk.schemas.problems import MEDIA_TYPE, Problem
from copydesk_core.base.errors import BadInput, NotFound, Unauthorized, Unavailable
from copydesk_core.base.markdown import is_web_address
from copydesk_core.base.text import clean
from copydesk_core.jobs.artifacts import checked_name
from copydesk_core.jobs.records import Batch, Job
from copydesk_core.jobs.spec import MAX_NESTING
from copydesk_core.jobs.streams import StreamEvent
from copydesk_core.library.document import Document
from copydesk_core.settings.loading import Settings

P = ParamSpec("P")
R = TypeVar("R")

_RESEND_SECONDS = (0.5, 2, 5)
# Under the minute after which proxies cut a quiet connection.
_POLL_SECONDS = 25
# A stream has a keep-alive every 15 seconds, so one that is quiet for longer has been cut.
_QUIET_SECONDS = 40
_REJOIN_SECONDS = (0.1, 3)
# Most requests then pass a proxy that allows 1 MB, as nginx does by default.
_CHARACTERS_AT_ONCE = 200_000

_adapter = cache(TypeAdapter)


class _ReplyLost(Unavailable):
    """The server may have carried the request out."""


class HttpBackend:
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

    def run(self, operation: Callable[Concatenate[Context, P], R], /, *args: P.args, **keywords: P.kwargs) -> R:
        if not (route := ROUTES.get(operation)):
            raise BadInput("The HTTP API does not offer this. Run it on the server.")
        stated = signature(operation)
        _, *given = stated.bind(None, *args, **keywords).arguments.items()
        return cast("R", self._call(route, dict(given), stated.return_annotation))

    def get_within(self, id: str, seconds: float) -> Job | Batch:
        given = {"id": id, "wait": round(min(seconds, _POLL_SECONDS), 3)}
        return cast("Job | Batch", self._call(ROUTES[read.get], given, Job | Batch))

    async def follow(self, id: str, modes: Sequence[str], subgraphs: bool, after: str | None) -> Events:
        path = _fill(ROUTES[stream.follow].path, {"id": id})
        first, longest = _REJOIN_SECONDS
        pause, has_joined = first, False
        async with httpx.AsyncClient(
            base_url=self._http.base_url, headers=self._http.headers, timeout=httpx.Timeout(_QUIET_SECONDS, connect=10)
        ) as http:
            while True:
                query = clean({"mode": list(modes), "subgraphs": subgraphs} | ({"after": after} if after else {}))
                try:
                    with self._own_errors():
                        async with http.stream("GET", path, params=query) as reply:
                            if not reply.is_success:
                                await reply.aread()
                                self._check(reply)
                            has_joined = True
                            async with aclosing(self._events(reply)) as events:
                                async for event in events:
                                    yield event
                                    if event.mode == "end":
                                        return
                                    after, pause = event.id, first
                except Unavailable:
                    if not has_joined:
                        raise
                await asyncio.sleep(pause)
                pause = min(pause * 2, longest)

    async def _events(self, reply: httpx.Response) -> Events:
        if not (kind := reply.headers.get("content-type", "")).startswith("text/event-stream"):
            raise self._stranger(kind or "no stream")
        rest = b""
        async for piece in reply.aiter_bytes():
            *whole, rest = (rest + piece).split(b"\n")
            for line in whole:
                if line.startswith(b"data:"):
                    yield self._parse(StreamEvent, line.removeprefix(b"data:"))

    def store(self, collection: str, documents: library.Documents, left_out: list[str]) -> library.Stored:
        for part in _parts(documents):
            sent = [{"origin": self.place(origin), **_fields(document)} for origin, document in part]
            names = self._call(ROUTES[library.store], {"collection": collection, "documents": sent}, list[str])
            yield from ((origin, document, name) for (origin, document), name in zip(part, names, strict=True))

    def place(self, origin: str) -> str:
        """Two laptops may have different files at one path."""
        return origin if is_web_address(origin) else f"{socket.gethostname()}:{origin}"

    def _call(self, route: Route, given: dict[str, Any], shape: Any) -> Any:
        path = _fill(route.path, given)
        if get_origin(shape) is Iterator:
            # As a local client does, refuse an unknown id now, and not at the first row.
            self.run(read.batch, given["id"])
            return self._lines(get_args(shape)[0], path)
        request: dict[str, Any]
        if route.method == "POST":
            fields = given.get("body", {name: given[name] for name in route.fields if name in given})
            fields = fields.as_sent() if isinstance(fields, NewBatch) else dict(fields)
            request = {"content": _encode(fields), "headers": {"Content-Type": "application/json"}}
        else:
            query = {name: each for name, each in given.items() if each is not None and f"{{{name}}}" not in route.path}
            request = {"params": clean(query)}
        if route.method == "GET":
            request["timeout"] = httpx.Timeout(90, connect=10)
        data = self._send_once(path, request) if route.queues else self._send(route.method, path, request)
        return None if shape is None else data if shape is bytes else self._parse(shape, data)

    def _lines(self, shape: Any, path: str) -> Iterator[Any]:
        with self._reply("GET", path) as reply:
            rest = b""
            # Not `iter_lines`, which also cuts at characters that JSON allows inside a string.
            for piece in reply.iter_bytes():
                *whole, rest = (rest + piece).split(b"\n")
                yield from (self._parse(shape, line) for line in whole)
            if rest:
                raise _ReplyLost(f"The reply of {self._url} was cut short.")

    def _send(self, method: str, path: str, request: dict[str, Any]) -> bytes:
        with self._reply(method, path, **request) as reply:
            return reply.read()

    def _send_once(self, path: str, request: dict[str, Any]) -> bytes:
        """If the reply is lost, ask again under the same Idempotency-Key, so that nothing is queued twice."""
        request["headers"]["Idempotency-Key"] = secrets.token_hex(16)
        pauses, doubt = list(_RESEND_SECONDS), False
        while True:
            try:
                return self._send("POST", path, request)
            except Unavailable as error:
                if not (doubt := doubt or isinstance(error, _ReplyLost)):
                    raise
                if not pauses:
                    raise Unavailable(f"{error} The jobs may have been queued: see `copydesk status`.") from None
                time.sleep(pauses.pop(0))

    @contextmanager
    def _reply(self, method: str, path: str, **request: Any) -> Iterator[httpx.Response]:
        with self._own_errors(), self._http.stream(method, path, **request) as reply:
            self._check(reply)
            yield reply

    def _check(self, reply: httpx.Response) -> None:
        if reply.headers.get("content-type") == MEDIA_TYPE:
            raise self._parse(Problem, reply.read()).error()
        # What follows comes from a proxy, or from some other program.
        if reply.is_server_error:
            raise _ReplyLost(f"The server at {self._url} is not available (HTTP {reply.status_code}).")
        if reply.status_code == 413:
            raise BadInput(f"The request is too large for the proxy at {self._url}. Raise its limit.")
        if not reply.is_success:
            raise self._stranger(f"HTTP {reply.status_code} {reply.headers.get('location', '')}".strip())

    @contextmanager
    def _own_errors(self) -> Iterator[None]:
        try:
            yield
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise Unavailable(f"The server at {self._url} is not available ({error}). Check url.") from None
        except httpx.RequestError as error:
            raise _ReplyLost(f"The server at {self._url} stopped answering ({error or 'no reply'}).") from None
        except httpx.InvalidURL:
            raise BadInput("An argument is too long to send.") from None

    def _parse(self, shape: Any, data: bytes) -> Any:
        try:
            return _adapter(shape).validate_json(data)
        except ValidationError:
            raise self._stranger("a reply of another shape") from None

    def _stranger(self, sign: str) -> BadInput:
        return BadInput(f"{self._url} does not answer as this version of copydesk does ({sign}). Check url.")


def _fill(path: str, given: dict[str, Any]) -> str:
    if "{id}" not in path:
        return path
    # With a slash or a dot in it, an id could name another route.
    if not re.fullmatch(r"[\w-]{1,200}", id := given["id"], re.ASCII):
        raise NotFound(f"There is nothing with the id {id!r}.")
    name = "{name}" in path and quote(checked_name(given["name"]))
    return path.format(kind="{kind}" in path and read.kind_of(id), id=id, name=name)


def _fields(document: Document) -> dict[str, object]:
    return {name: value for name, value in vars(document).items() if name != "links" and value is not None}


def _parts(documents: library.Documents) -> Iterator[list[tuple[str, Document]]]:
    part: list[tuple[str, Document]] = []
    size = 0
    for origin, document in documents:
        part.append((origin, document))
        size += len(origin) + sum(len(heading) + len(text) for heading, text in document.passages)
        if size >= _CHARACTERS_AT_ONCE:
            yield part
            part, size = [], 0
    if part:
        yield part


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
