import asyncio
import json
import time
import traceback
from contextlib import closing
from itertools import pairwise, repeat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from copydesk_worker.outbound.faults import Kind
from copydesk_worker.outbound.tokens import Tokens
from copydesk_worker.services.chat import http
from copydesk_worker.services.chat.stream import Assembly, Frames
from copydesk_worker.services.chat.types import Completion
from testbed.model_server import ModelServer, Raw, chunk, events
from testbed.waiting import until
from tests.worker.services.chat.caller import HELLO, Caller, calls_of, read

SSE = "text/event-stream"
CHUNKS = [
    chunk(reasoning_content="想"),
    chunk(content="龙井\u2028茶🍵 data: [DONE]"),
    chunk(tool_calls=[{"index": 0, "id": "a", "function": {"name": "read", "arguments": '{"path": "茶'}}]),
    chunk("tool_calls", tool_calls=[{"index": 0, "function": {"arguments": '"}'}}]),
    {"choices": [], "usage": {"prompt_tokens": 5, "completion_tokens": 7}},
]
WHOLE = Completion(
    "龙井\u2028茶🍵 data: [DONE]",
    "想",
    [{"id": "a", "name": "read", "arguments": '{"path": "茶"}'}],
    "tool_calls",
    Tokens(5, 7),
    streamed=True,
)


def framed(opening="", before="data: ", after="\n\n", ending="data: [DONE]\n\n", indent=None):
    documents = [json.dumps(each, ensure_ascii=False, indent=indent) for each in CHUNKS]
    return (
        opening + "".join(before + each.replace("\n", "\r\ndata: ") + after for each in documents) + ending
    ).encode()


FRAMINGS = [
    framed(),
    framed(before="data:", after="\n"),
    framed(after="\r\n\r\n", indent=1),
    framed(after="\r\r"),
    framed("\ufeff\n\n: keep-alive\n\n", before="event: message\nid: 1\ndata: ", after="\n\ndata: ping\n\n"),
    framed(ending="").rstrip(),
]


@pytest.fixture(scope="module")
def shared():
    with ModelServer() as server, closing(Caller(server)) as caller:
        yield caller


def assembled(pieces):
    assembly = Assembly(HELLO)
    frames = Frames(assembly.add)
    for piece in filter(None, pieces):
        frames.feed(piece)
    frames.end()
    reply = assembly.reply()
    reply.streamed = frames.is_stream
    return reply


@settings(max_examples=60)
@given(st.sampled_from(FRAMINGS), st.data())
def test_a_stream_cut_anywhere_gives_the_same_reply(shared, stream, data):
    cuts = data.draw(st.sets(st.integers(0, len(stream)))) | {0, stream.index("龙".encode()) + 1, len(stream)}
    pieces = [stream[start:end] for start, end in pairwise(sorted(cuts))]
    # The network may join pieces again, so they are also fed in directly.
    assert shared.post(Raw(200, pieces, SSE)) == assembled(pieces) == WHOLE


@pytest.mark.parametrize("stream", FRAMINGS, ids=range(len(FRAMINGS)))
def test_every_byte_is_a_safe_place_to_cut(stream):
    assert assembled(bytes([byte]) for byte in stream) == WHOLE
    assert all(assembled([stream[:cut], stream[cut:]]) == WHOLE for cut in range(len(stream)))


def test_the_body_decides_whether_it_is_a_stream(caller):
    assert caller.post(Raw(200, [framed()], "application/json")) == WHOLE
    completion = json.dumps({"choices": [{"message": {"content": "Tea."}}]}, indent=2)
    assert caller.post(Raw(200, f"\n\n\n{completion}", SSE)).text == "Tea."


def part(arguments, name=None, **keys):
    return chunk(tool_calls=[{"function": {"name": name, "arguments": arguments}, **keys}])


A, B = '{"path": "a"}', '{"path": "b"}'
SPLITS = {
    "interleaved": [
        part(A[:4], "read", index=0, id="1"),
        part(B[:4], "read", index=1, id="2"),
        part(A[4:], index=0),
        part(B[4:], index=1),
    ],
    "no index": [part("", "read", id="1"), part(A), part("", "read", id="2"), part(B)],
    "one index": [part(A, "read", index=0, id="1"), part(B, "read", index=0, id="2")],
    "one index, no id": [part(A, "read", index=0), part(B, "read", index=0)],
    "name repeated": [part(A[:4], "read", index=0, id="1"), part(A[4:], "read", index=0, id="1"), part(B, "read")],
    "name in pieces": [part("", "re", index=0), part(A, "ad", index=0), part(B, "read", index=1)],
    "id changes": [part(A[:4], "read", index=0, id="1"), part(A[4:], "", index=0, id="x"), part(B, "read", index=1)],
    "sent again whole": [part(A[:4], "read", index=0), part(A[4:], index=0), part(A, index=0), part(B, "read")],
    "function_call": [chunk(function_call={"name": "read", "arguments": A}), part(B, "read", index=1)],
}


@pytest.mark.parametrize("parts", SPLITS.values(), ids=SPLITS)
def test_calls_are_joined_however_they_were_split(shared, parts):
    message = shared.ask(events(*parts, chunk("tool_calls")), tools=[read])
    assert calls_of(message) == [("read", {"path": "a"}), ("read", {"path": "b"})]


def test_running_totals_are_not_added_up_and_half_characters_are_joined(shared):
    chunks = [chunk(content="\ud83c"), chunk(content="\udf75\x00"), chunk("stop")]
    counted = [each | {"usage": {"prompt_tokens": 9, "completion_tokens": n}} for n, each in enumerate(chunks, 1)]
    reply = shared.post(events(*counted))
    assert (reply.text, reply.tokens) == ("🍵", Tokens(9, 3))
    assert shared.bodies[0]["stream_options"] == {"include_usage": True}


def hanging_up(pieces):
    yield from pieces
    raise ConnectionError


def test_a_stream_that_breaks_off_is_a_fault_that_was_billed(shared):
    half = chunk(content="Half of")
    begun = events(half, done=False).body
    for broken in (
        events(half),
        events(half, done=False),
        events(half, chunk("network_error")),
        events(half, {"error": {"message": "upstream", "code": 502}}, chunk("stop")),
        Raw(200, begun + 'error: {"message": "no slot"}\n\n', SSE),
        Raw(200, begun + 'data: {"choi\n\n' + events(chunk("stop")).body, SSE),
        Raw(200, hanging_up([begun.encode()]), SSE),
    ):
        fault = shared.fault(broken)
        assert (fault.kind, fault.tokens.output, fault.tokens.estimated) == (Kind.DOWN, 2, True)


def test_a_finished_reply_is_kept_however_the_connection_ends(shared):
    finished = chunk("stop", content="Tea.")
    assert shared.post(Raw(200, hanging_up([events(finished, done=False).body.encode()]), SSE)).text == "Tea."
    assert shared.post(Raw(200, repeat(events(finished).body.encode()), SSE)).text == "Tea."


def test_a_slow_stream_that_is_read_in_batches_loses_nothing(caller):
    def slowly(stream):
        for start in range(0, len(stream), 8):
            time.sleep(0.002)
            yield stream[start : start + 8]

    assert caller.post(Raw(200, slowly(framed()), SSE)) == WHOLE
    assert caller.post(Raw(200, hanging_up(slowly(framed(ending=""))), SSE)) == WHOLE


@pytest.mark.parametrize("line", [b"\n", b": keep-alive\n\n"])
def test_keep_alive_lines_do_not_put_off_the_deadline(caller, line):
    caller.configure(timeout=0.2)
    assert caller.fault(Raw(200, repeat(line), SSE)).kind is Kind.TIMEOUT


def test_an_endless_reply_is_dropped(caller, monkeypatch):
    monkeypatch.setattr(http, "MAX_REPLY_BYTES", 2**20)
    assert "over 1 MB" in str(caller.fault(Raw(200, repeat(b": " + b"x" * 2**16 + b"\n"))))


@pytest.mark.parametrize(
    "piece",
    [
        "x" * 2**16,
        "x" * 99 + "\n",
        events(chunk(content="茶" * 9999), done=False).body,
        events(chunk(reasoning="x" * 9999), done=False).body,
        events(chunk(tool_calls=[{"function": {"arguments": "x" * 9999}}]), done=False).body,
        events(chunk(reasoning_details=[{}] * 9999), done=False).body,
    ],
    ids=["a line", "lines", "text", "reasoning", "arguments", "details"],
)
def test_a_reply_that_would_fill_the_memory_is_dropped_and_billed(shared, monkeypatch, piece):
    monkeypatch.setattr(http, "MAX_KEPT_BYTES", 2**20)
    fault = shared.fault(Raw(200, repeat(piece.encode() * (2**16 // len(piece) + 1))))
    assert ("over 1 MB" in str(fault), fault.kind, fault.tokens.input > 0) == (True, Kind.REJECTED, True)


def test_the_fault_of_a_dropped_reply_does_not_hold_the_reply(shared, monkeypatch):
    monkeypatch.setattr(http, "MAX_KEPT_BYTES", 2**20)
    fault = shared.fault(Raw(200, repeat(b"x" * 2**16)))
    held = [value for frame, _ in traceback.walk_tb(fault.__traceback__) for value in frame.f_locals.values()]
    assert held
    assert not any(isinstance(value, http.Frames | http.Assembly) for value in held)


def test_what_a_stream_wraps_its_text_in_does_not_count_as_memory(shared, monkeypatch):
    monkeypatch.setattr(http, "MAX_KEPT_BYTES", 2**14)
    assert shared.post(events(*[chunk(content="茶")] * 2000, chunk("stop"))).text == "茶" * 2000


def test_calls_are_not_capped_and_a_cancelled_one_hangs_up(caller, model):
    async def cancel():
        tasks = [asyncio.create_task(caller.send(HELLO)) for _ in range(120)]
        await asyncio.to_thread(until, lambda: len(model.calls) == len(tasks))
        for task in tasks:
            task.cancel()
        await asyncio.to_thread(until, lambda: all(call.hung_up for call in model.calls))

    model.hold()
    caller.run(cancel())
