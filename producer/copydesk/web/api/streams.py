"""Routes whose replies are sent a piece at a time."""

import time
from collections.abc import AsyncIterator, Iterator
from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, Header, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event
from pydantic_core import to_json

from copydesk.export import jsonl_lines
from copydesk.web.api.dependencies import Desk, ServerDesk
from copydesk.web.api.openapi import reference
from copydesk_core.jobs.records import Event, Row
from copydesk_core.ledger import reads

router = APIRouter(prefix="/v1")

# Proxies cut a connection that stays quiet.
_KEEPALIVE_SECONDS = 15
_UNBUFFERED = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}


def _stream_of(media_type: str, item: dict[str, Any]) -> dict[str, Any]:
    return {"content": {media_type: {"itemSchema": item}}}


_EVENT = {
    "type": "object",
    "properties": {
        "id": {"type": "string"},
        "event": {"type": "string"},
        "data": {"type": "string", "contentMediaType": "application/json", "contentSchema": reference(Event)},
    },
}
_EVENTS = _stream_of("text/event-stream", _EVENT)
_EVENTS["content"]["application/json"] = {"schema": {"type": "array", "items": reference(Event)}}


@router.get(
    "/jobs/{id}/events",
    response_class=StreamingResponse,
    responses={200: _EVENTS, 204: {"description": "Nothing more is to come."}},
)
def stream_events(
    desk: Desk,
    id: str,
    request: Request,
    last_event_id: Annotated[int, Header(ge=-1, lt=10**15, description="Only the events after this one.")] = -1,
    wait: Annotated[float, Query(ge=0, le=86_400, description="Seconds after which to end anyway.")] = 86_400,
) -> Response:
    """The job's timeline as server-sent events, until it is neither queued nor running.

    With `Accept: application/json`, the events so far, as a list.
    """
    if request.headers.get("accept") == "application/json":
        return Response(to_json(desk.events(id)), media_type="application/json")
    job = desk.job(id)
    if job.settled and not reads.numbered_events(desk.database, job.id, last_event_id):
        # Any other reply makes an EventSource connect again.
        return Response(status_code=204)
    return StreamingResponse(_events(desk, job.id, last_event_id, wait), 200, _UNBUFFERED, "text/event-stream")


async def _events(desk: ServerDesk, id: str, after: int, wait: float) -> AsyncIterator[bytes]:
    def has_news(progress: reads.Progress) -> bool:
        return progress.settled or progress.last_event > after

    end = time.monotonic() + wait
    while True:
        # In this order, so that the event that settles the job is always sent.
        progress = (await run_in_threadpool(reads.progress, desk.database, [id])).get(id)
        for number, event in (await run_in_threadpool(reads.numbered_events, desk.database, id, after)).items():
            yield format_sse_event(data_str=event.model_dump_json(), event=event.kind, id=str(number))
            after = number
        if not progress or progress.settled:
            return
        while not await desk.watcher.until(id, has_news, min(_KEEPALIVE_SECONDS, end - time.monotonic())):
            if desk.watcher.closed or time.monotonic() >= end:
                return
            yield KEEPALIVE_COMMENT


@router.get(
    "/batches/{id}/results",
    response_class=StreamingResponse,
    responses={200: _stream_of("application/jsonl", reference(Row))},
)
def stream_results(desk: Desk, id: str) -> Response:
    """A job for each row of the batch, as it is now: one a line, in the order submitted."""
    return StreamingResponse(in_pieces(jsonl_lines(desk.results(id))), media_type="application/jsonl")


def in_pieces(lines: Iterator[str]) -> Iterator[bytes]:
    """Each piece costs a hop between threads."""
    while some := list(islice(lines, 50)):
        yield "".join(some).encode()
