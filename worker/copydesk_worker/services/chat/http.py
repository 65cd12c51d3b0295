"""One HTTP request to an endpoint."""

import asyncio
import json
import os
import time
from contextlib import suppress
from contextvars import Context
from typing import Any

import aiohttp
from pydantic_core import to_json

from copydesk_core.base.errors import Code
from copydesk_core.base.text import clean
from copydesk_worker.outbound.faults import Fault, Kind
from copydesk_worker.services.chat.connections import REUSE
from copydesk_worker.services.chat.endpoints import Endpoint
from copydesk_worker.services.chat.faults import classify, not_a_reply
from copydesk_worker.services.chat.live_reply import LIVE_REPLY
from copydesk_worker.services.chat.stream import Assembly, ErrorInReply, Frames
from copydesk_worker.services.chat.types import Completion

MAX_REPLY_BYTES = 64 * 2**20  # A stream spends about 250 bytes on each token.
MAX_KEPT_BYTES = 4 * 2**20  # About a million tokens. Every slot may hold as much at once.
_MAX_LISTING_BYTES = 16 * 2**20
_MAX_ERROR_BYTES = 2**16
_ENDS_WITHIN = 0.1
_LOOK_UP_SECONDS = 10
_LONGEST_GATHERING = 0.25
_LONGEST_GATHERING_WHEN_READ = 0.025
_BROKE_OFF = {"error", "network_error", "insufficient_system_resource", "abort"}


async def post(endpoint: Endpoint, body: dict[str, Any], *, may_stream: bool = True, reuse: bool = False) -> Completion:
    """Raises only `Fault`. The reply is as the model gave it: `converse` repairs and judges it.

    With `reuse` it may take a kept connection, and the caller must book and repeat a request whose fault is `stale`."""
    if may_stream and endpoint.dialect.stream:
        usage = {"stream_options": {"include_usage": True}} if endpoint.dialect.stream_options else {}
        body = {"stream": True, **usage, **body}
    data = to_json(clean(body))
    assembly = Assembly(body)
    response = None
    # The model may have gone on working, and billing, after a proxy gave up on it.
    given_up = False
    try:
        # One deadline for the whole call, since keep-alive lines would reset a read timeout for ever.
        async with (
            asyncio.timeout(endpoint.settings.timeout),
            await _send(endpoint, data, reuse) as response,
        ):
            given_up = response.status in (504, 524)
            reply = await _read(endpoint, response, assembly)
            reply.by = {"entry": endpoint.name, "model": endpoint.settings.name, "identity": endpoint.settings.identity}
            return reply
    except Fault as error:
        fault = error
    except (aiohttp.ClientError, OSError, ValueError) as error:
        fault = _no_answer(endpoint, error)
        given_up = isinstance(error, aiohttp.ServerDisconnectedError)
    # Some servers close an idle connection with a 408.
    if REUSE.get() and (response is None or response.status == 408):
        endpoint.suspend_reuse()
        fault.stale = fault.kind is Kind.DOWN
        given_up = response is None
    if assembly.started or given_up or fault.billed:
        fault.tokens = assembly.reply().tokens
    # Raised out here, and unchained, because aiohttp's errors hold the request's headers.
    fault.__context__ = None
    # Its traceback would keep all that was received, until the next collection of garbage.
    del assembly, response
    raise fault.with_traceback(None)


async def _send(endpoint: Endpoint, data: bytes, reuse: bool) -> aiohttp.ClientResponse:
    url, headers = endpoint.url("chat/completions"), {"Content-Type": "application/json"}
    # Each round uses up a kept connection, and one on a new connection is the last.
    while True:
        REUSE.set(None)
        try:
            return await endpoint.session(reuse=reuse).post(url, data=data, headers=headers, allow_redirects=False)
        except aiohttp.ClientError as error:
            if not ((reused := REUSE.get()) and reused.never_arrived(error, len(data))):
                raise


async def model_names(endpoint: Endpoint) -> list[str]:
    """What the endpoint lists at `/models`."""
    try:
        async with (
            asyncio.timeout(endpoint.settings.timeout),
            endpoint.session().get(endpoint.url("models"), allow_redirects=False) as response,
        ):
            text = await _start_of(response, _MAX_LISTING_BYTES if response.status == 200 else _MAX_ERROR_BYTES)
    except (aiohttp.ClientError, OSError, ValueError) as error:
        fault = _no_answer(endpoint, error)
    else:
        if response.status != 200:
            raise classify(endpoint, response.status, text, response.headers)
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            return [str(model["id"]) for model in json.loads(text)["data"]]
        fault = not_a_reply(endpoint, text)
    raise fault


async def look_up(endpoint: Endpoint, url: str, question: dict[str, Any] | None = None) -> Any:
    """The JSON at an address that only some servers have, or None."""
    with suppress(aiohttp.ClientError, OSError, ValueError, RecursionError):
        async with (
            asyncio.timeout(_LOOK_UP_SECONDS),
            endpoint.session().request("POST" if question else "GET", url, json=question, allow_redirects=False) as got,
        ):
            return json.loads(await _start_of(got, _MAX_LISTING_BYTES)) if got.status == 200 else None
    return None


async def _read(endpoint: Endpoint, response: aiohttp.ClientResponse, assembly: Assembly) -> Completion:
    if response.status >= 300:
        raise classify(endpoint, response.status, await _start_of(response, _MAX_ERROR_BYTES), response.headers)
    frames = Frames(assembly.add)
    try:
        await _receive(endpoint, response, frames, assembly)
    except ErrorInReply as error:
        raise classify(endpoint, response.status, json.dumps(error.args[0]), response.headers) from None
    except (ValueError, TypeError, AttributeError, LookupError, RecursionError):
        raise not_a_reply(endpoint, frames.opening) from None
    if not assembly.started:
        raise not_a_reply(endpoint, frames.opening)
    reply = assembly.reply()
    reply.streamed, reply.headers = frames.is_stream, response.headers
    # [DONE] proves nothing: a gateway adds its own when the stream behind it breaks.
    if reply.finish_reason in _BROKE_OFF or (reply.streamed and not reply.finish_reason):
        message = f"{endpoint} broke off its reply ({reply.finish_reason or 'no finish_reason'})."
        raise Fault(Kind.DOWN, f"{message} If it always does, set stream = false.", Code.MODEL_UNAVAILABLE)
    return reply


async def _receive(endpoint: Endpoint, response: aiohttp.ClientResponse, frames: Frames, assembly: Assembly) -> None:
    size, weigh_at, began, live = 0, MAX_KEPT_BYTES, time.monotonic(), LIVE_REPLY.get()
    try:
        while not frames.done and (data := await response.content.readany()):
            size += len(data)
            if size > MAX_REPLY_BYTES:
                raise _too_large(endpoint, MAX_REPLY_BYTES)
            frames.feed(data)
            if size > weigh_at:
                if frames.size() + assembly.size() > MAX_KEPT_BYTES:
                    raise _too_large(endpoint, MAX_KEPT_BYTES)
                weigh_at = size + MAX_KEPT_BYTES // 8
            longest = _LONGEST_GATHERING
            if live and live.reader.is_reading:
                await live.update(endpoint, assembly)
                longest = _LONGEST_GATHERING_WHEN_READ
            if not assembly.finish_reason:
                # This delays a reply by at most a twentieth of the time that it has taken.
                await _let_chunks_gather(response, min((time.monotonic() - began) / 20, longest))
    except aiohttp.ClientError:
        if assembly.finish_reason:
            return  # Only the usage is lost, and the reply is paid for.
        raise
    frames.end()
    if not response.content.is_eof():
        # The connection is kept only if the response ends, which it does just after [DONE].
        with suppress(TimeoutError, aiohttp.ClientError):
            async with asyncio.timeout(_ENDS_WITHIN):
                await response.content.readany()


def _too_large(endpoint: Endpoint, most: int) -> Fault:
    message = f"{endpoint} sent over {most >> 20} MB in one reply. Set its max_tokens."
    fault = Fault(Kind.REJECTED, message, Code.MODEL_BAD_REPLY)
    fault.billed = True
    return fault


async def _let_chunks_gather(response: aiohttp.ClientResponse, seconds: float) -> None:
    """Waking for a chunk costs ten times as much as parsing it, so the socket is read in batches."""
    transport = response.connection.transport if response.connection else None
    if seconds > 0.002 and transport and transport.is_reading():
        transport.pause_reading()
        await asyncio.sleep(seconds)
        # A kept connection would hold on to the job's context.
        Context().run(transport.resume_reading)


async def _start_of(response: aiohttp.ClientResponse, most: int) -> str:
    data = bytearray()
    while len(data) < most and (piece := await response.content.read(most - len(data))):
        data += piece
    return data.decode(errors="replace")


def _no_answer(endpoint: Endpoint, error: Exception) -> Fault:
    """The error's own text is left out: it may hold a proxy's password."""
    if isinstance(error, aiohttp.ClientConnectorError | aiohttp.ConnectionTimeoutError | aiohttp.ClientHttpProxyError):
        cause = type(error).__name__
        if type(error) is aiohttp.ClientConnectorError and (error.errno or 0) > 0:
            cause = os.strerror(error.errno or 0)
        message = f"{endpoint} cannot be reached ({cause}). Check its base_url, and that the server is up."
        return Fault(Kind.DOWN, message, Code.MODEL_UNAVAILABLE)
    if isinstance(error, TimeoutError):
        message = f"{endpoint} gave no answer in {endpoint.settings.timeout:g} s."
        return Fault(Kind.TIMEOUT, message, Code.MODEL_UNAVAILABLE)
    if isinstance(error, ValueError):
        message = f"{endpoint} has a base_url, or a proxy variable, that is not a valid HTTP address."
        return Fault(Kind.REJECTED, message, Code.MODEL_REJECTED)
    return Fault(Kind.DOWN, f"{endpoint} broke the connection ({type(error).__name__}).", Code.MODEL_UNAVAILABLE)
