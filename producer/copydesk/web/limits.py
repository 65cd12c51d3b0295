"""Routes that read a body within limits, before FastAPI parses it."""

import gc
import json
import tempfile
from collections.abc import AsyncGenerator, Callable, Coroutine
from contextlib import AsyncExitStack
from functools import partial
from typing import IO, Any

from fastapi import HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from starlette.datastructures import MutableHeaders
from starlette.types import Scope

from copydesk_core.base.errors import BadInput
from copydesk_core.base.json_text import MAX_VALUES, json_text
from copydesk_core.batch_files import MAX_FILE_MB
from copydesk_core.jobs.spec import MAX_NESTING

Handler = Callable[[Request], Coroutine[Any, Any, Response]]

# Room for the largest job with every character of it escaped.
MAX_BODY_MB = 2
MAX_BODY_VALUES = 200_000
LARGE: dict[str, Any] = {"x-max-mb": MAX_FILE_MB}
"""For the `openapi_extra` of a route that takes a batch or documents."""

_FORM_OVERHEAD = 2**16


class LimitedRoute(APIRoute):
    """FastAPI's own `max_body_size` answers in plain text, and lets any number of large bodies into memory."""

    def get_route_handler(self) -> Handler:
        handler = super().get_route_handler()
        return partial(self._within_limits, handler) if self.methods == {"POST"} or self.body_field else handler

    async def _within_limits(self, handler: Handler, request: Request) -> Response:
        max_mb = (self.openapi_extra or {}).get("x-max-mb", MAX_BODY_MB)

        def check(size: int) -> None:
            if size > max_mb * 2**20 + (_FORM_OVERHEAD if is_multipart(request) else 0):
                raise HTTPException(413, f"The request is larger than {max_mb} MB. Split it.")

        check(int(request.headers.get("content-length", 0)))
        with tempfile.SpooledTemporaryFile(2**20) as file:
            async for piece in request.stream():
                check(file.tell() + len(piece))
                file.write(piece)
            # A body waits on disk for its turn, because it takes many times its size in memory.
            async with AsyncExitStack() as turns:
                if max_mb > MAX_BODY_MB and file.tell() > MAX_BODY_MB * 2**20:
                    await turns.enter_async_context(request.app.state.largest_turn)
                    # An error's traceback may still hold the last one.
                    gc.collect()
                if max_mb > MAX_BODY_MB:
                    await turns.enter_async_context(request.app.state.large_turns)
                file.seek(0)
                max_values = MAX_VALUES if max_mb > MAX_BODY_MB else MAX_BODY_VALUES
                return await handler(_Spooled(request.scope, file, max_values))


class JsonRoute(LimitedRoute):
    """A body is JSON whatever its Content-Type says, because `curl -d` calls everything a form."""

    def get_route_handler(self) -> Handler:
        handler = super().get_route_handler()

        async def as_json(request: Request) -> Response:
            MutableHeaders(scope=request.scope)["content-type"] = "application/json"
            return await handler(request)

        return as_json


def is_multipart(request: Request) -> bool:
    return request.headers.get("content-type", "").lower().startswith("multipart/")


class _Spooled(Request):
    def __init__(self, scope: Scope, file: IO[bytes], max_values: int) -> None:
        super().__init__(scope)
        self._file, self._max_values = file, max_values
        self._parsed: list[Any] = []

    async def stream(self) -> AsyncGenerator[bytes]:
        while piece := self._file.read(2**16):
            yield piece
        # A form's parser takes this for the end.
        yield b""

    async def body(self) -> bytes:
        """FastAPI only asks whether there is one, and would hold it until the reply. An empty one counts as `{}`."""
        return b"{}"

    async def json(self) -> Any:
        """FastAPI would answer any other exception with a 400 that names no cause."""
        try:
            if not self._parsed:
                self._parsed.append(json.loads(await run_in_threadpool(self._text)))
            return self._parsed[0]
        except BadInput as error:
            raise HTTPException(413, f"The request is too large: {error}.") from None
        except RecursionError:
            raise HTTPException(422, f"The body is nested more than {MAX_NESTING} levels deep.") from None
        except UnicodeError:
            raise HTTPException(422, "The body is not UTF-8.") from None
        except ValueError as error:
            raise HTTPException(422, f"The body is not valid JSON ({error}).") from None

    def _text(self) -> str:
        data = self._file.read() or b"{}"
        if not (encoding := json.detect_encoding(data)).startswith("utf-8"):
            data = data.decode(encoding, "surrogatepass").encode(errors="surrogatepass")
        return json_text(data, self._max_values)
