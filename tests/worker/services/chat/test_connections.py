"""Connections that are kept for the next call, and requests that are lost on them."""

import asyncio
import ctypes
import gc
import os
import socket
import struct
import tracemalloc
import weakref
from contextvars import ContextVar

import aiohttp
import pytest

from copydesk_worker.outbound.faults import Fault, Kind
from copydesk_worker.services.chat import connections
from copydesk_worker.services.chat.http import post
from testbed.certificates import server_context
from testbed.gateway import BUSY
from testbed.model_server import ModelServer, Raw, chunk, events, refusal
from testbed.waiting import until
from tests.worker.services.chat.caller import HELLO, Caller

_SO_ATTACH_FILTER = 26


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    context = server_context(folder, ["127.0.0.1"])
    # aiohttp has read the system's authorities at import.
    aiohttp.connector._SSL_CONTEXT_VERIFIED.load_verify_locations(folder / "ca.pem")
    return context


@pytest.fixture(params=["http", "https"])
def caller(request, tls, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ModelServer(tls=tls if request.param == "https" else None) as server:
        caller = Caller(server, timeout=30)
        yield caller
        caller.close()


def ask(caller, body=HELLO):
    """The reply's text, or the fault."""
    try:
        return caller.run(post(caller.endpoint, body, reuse=True)).text
    except Fault as fault:
        return fault


def used(server):
    return len({call.connection for call in server.calls})


def close(call):
    socket.socket.shutdown(call.connection, socket.SHUT_RDWR)
    raise ConnectionError


def reset(call):
    call.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    os.close(call.connection.detach())
    raise ConnectionError


def drop_every_packet(connection):
    """As a NAT does that has forgotten the connection."""
    keep_nothing = ctypes.create_string_buffer(struct.pack("HBBI", 6, 0, 0, 0))
    connection.setsockopt(socket.SOL_SOCKET, _SO_ATTACH_FILTER, struct.pack("HP", 1, ctypes.addressof(keep_nothing)))


def test_whole_replies_streams_and_refusals_share_a_connection(caller, monkeypatch):
    monkeypatch.setattr("copydesk_worker.services.chat.http._ENDS_WITHIN", 60)
    stream = Raw(200, [events(chunk("stop", content="Tea.")).body.encode()], "text/event-stream")
    caller.script("fine", stream, BUSY, stream, "fine")
    answers = [ask(caller) for _ in range(5)]
    assert answers.pop(2).kind is Kind.RATE_LIMITED
    assert (answers, used(caller.server)) == (["fine", "Tea.", "Tea.", "fine"], 1)


def test_a_trial_call_has_a_connection_of_its_own(caller):
    assert (ask(caller), caller.post().text, ask(caller), used(caller.server)) == ("fine", "fine", "fine", 2)


@pytest.mark.parametrize("size", [1, 500_000])
@pytest.mark.parametrize("noticed", [True, False], ids=["noticed", "as the request leaves"])
def test_an_idle_connection_that_the_server_closed_costs_nothing(caller, noticed, size):
    ask(caller)
    first = caller.server.calls[0].connection
    socket.socket.shutdown(first, socket.SHUT_RDWR)
    until(lambda: first.fileno() < 0)
    if noticed:
        caller.run(asyncio.sleep(0.01))
    body = HELLO | {"user": "x" * size}
    assert (ask(caller, body), ask(caller), len(caller.server.calls), used(caller.server)) == ("fine", "fine", 3, 2)


@pytest.mark.parametrize("lose", [close, reset])
def test_a_request_that_arrived_is_billed_and_not_sent_again(caller, lose):
    ask(caller)
    caller.server.answer = lose
    fault = ask(caller)
    assert (fault.stale, fault.tokens.input > 0, len(caller.server.calls)) == (True, True, 2)
    # The next has a new connection, so its failure is the endpoint's.
    assert (ask(caller).stale, used(caller.server)) == (False, 2)


def test_a_connection_that_was_dropped_in_silence_is_given_up_with_all_the_others(caller, monkeypatch):
    monkeypatch.setattr(connections, "ACKNOWLEDGED_WITHIN", 0.1)

    async def two_at_once():
        await asyncio.gather(*(post(caller.endpoint, HELLO, reuse=True) for _ in range(2)))

    caller.run(two_at_once())
    for call in caller.server.calls:
        drop_every_packet(call.connection)
    fault = ask(caller)
    assert (fault.stale, fault.tokens.input > 0, ask(caller), used(caller.server)) == (True, True, "fine", 3)


def test_what_a_server_writes_on_an_idle_connection_answers_no_request(caller):
    ask(caller)
    caller.server.calls[0].connection.sendall(b"HTTP/1.1 400 Idle\r\nContent-Length: 0\r\n\r\n")
    caller.run(asyncio.sleep(0.05))
    assert ask(caller) == "fine"
    caller.script(refusal(408, "Idle"))
    fault = ask(caller)
    assert (fault.stale, fault.tokens) == (True, None)


def test_a_connection_takes_little_memory(caller):
    tracemalloc.start()
    ask(caller)
    held = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, "*/asyncio/*")])
    tracemalloc.stop()
    assert sum(each.size for each in held.traces) < 100_000


def test_a_lost_request_is_booked_and_repeated_with_no_try_used_and_no_trial_call(fleet, model):
    def answer(call):
        if len(model.calls) == 2:
            close(call)
        # A lone 502 is forgiven only as a request's first failure.
        return refusal(502, "Bad gateway") if len(model.calls) == 3 else "fine"

    fleet.worker()
    model.answer = answer
    job = fleet.wait(fleet.submit())
    assert model.calls[0].connection is model.calls[1].connection
    assert (job.state, job.attempts, job.usage.calls, job.usage.failed_calls, len(model.calls)) == ("done", 1, 5, 2, 5)
    assert len(fleet.sql("select 1 from calls where is_billed(calls)")) == 4


@pytest.mark.parametrize(("silent", "most"), [(False, 2), (True, 5)])
def test_connections_take_turns_to_open_unless_the_gateway_is_silent(monkeypatch, silent, most):
    monkeypatch.setattr(connections, "_OPENED_AT_ONCE", 2)
    opening, counts = set(), []

    async def never_shake_hands(reader, writer):
        opening.add(writer)
        await reader.read(1)
        counts.append(len(opening))
        if silent:
            await reader.read()
        opening.remove(writer)
        writer.close()

    async def call_together():
        timeout = aiohttp.ClientTimeout(connect=1 if silent else 30)
        async with (
            await asyncio.start_server(never_shake_hands, "127.0.0.1") as server,
            aiohttp.ClientSession(connector=connections.KeptConnections(), timeout=timeout) as session,
        ):
            url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            await asyncio.gather(*(session.post(url) for _ in range(7)), return_exceptions=True)

    asyncio.run(call_together())
    assert (len(counts), max(counts)) == (7, most)


def test_a_kept_connection_holds_nothing_of_the_job_that_opened_it(caller):
    async def job():
        ContextVar("state").set(state := asyncio.Event())
        await post(caller.endpoint, HELLO, reuse=True)
        return weakref.ref(state)

    async def together():
        return await asyncio.gather(job(), job(), job())

    states = caller.run(together())
    gc.collect()
    # The timer that closes idle connections has the context of whichever call ended first.
    assert (used(caller.server), sum(state() is not None for state in states)) == (3, 1)
