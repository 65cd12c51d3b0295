"""Reads request bodies, within limits."""

import json
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import IO, Annotated, Any

from fastapi import Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from starlette.types import Message

from copydesk.web.api.dependencies import Desk, ServerDesk
from copydesk_core.base.errors import BadInput
from copydesk_core.batch_files import MAX_FILE_MB
from copydesk_core.jobs.spec import MAX_NESTING

# Room for the largest job with every character of it escaped.
MAX_BODY_MB = 2


def limited(request: Request, max_mb: int, spare: int = 0) -> Request:
    """The same request, refused as soon as its stated or its real size passes the limit."""
    seen = 0

    def check(size: int) -> None:
        if size > max_mb * 2**20 + spare:
            raise HTTPException(413, f"The request is larger than {max_mb} MB. Split it.")

    async def receive() -> Message:
        nonlocal seen
        message = await request.receive()
        seen += len(message.get("body", b""))
        check(seen)
        return message

    check(int(request.headers.get("content-length", 0)))
    return Request(request.scope, receive)


def parse_json(body: bytes) -> Any:
    """Whatever the Content-Type says, because `curl -d` calls everything a form."""
    try:
        return json.loads(body or b"{}")
    except RecursionError:
        raise BadInput(f"The body is nested more than {MAX_NESTING} levels deep.") from None
    except UnicodeError:
        raise BadInput("The body is not UTF-8.") from None
    except ValueError as error:
        raise BadInput(f"The body is not valid JSON ({error}).") from None


async def read_json(request: Request) -> Any:
    return parse_json(await limited(request, MAX_BODY_MB).body())


Given = Annotated[Any, Depends(read_json)]


@asynccontextmanager
async def spooled(request: Request, desk: ServerDesk) -> AsyncIterator[IO[bytes]]:
    """A large body waits on disk for its turn, because it takes many times its size in memory."""
    with tempfile.SpooledTemporaryFile(2**20) as file:
        async for piece in request.stream():
            file.write(piece)
        file.seek(0)
        async with desk.batch_turns:
            yield file


async def read_large_json(request: Request, desk: Desk) -> AsyncIterator[Any]:
    async with spooled(limited(request, MAX_FILE_MB), desk) as file:
        yield await run_in_threadpool(lambda: parse_json(file.read()))
