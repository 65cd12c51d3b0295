"""Routes that wait before they answer, or answer a piece at a time."""

import time
from collections.abc import AsyncIterator
from mimetypes import guess_type
from typing import Annotated, Any

from fastapi import Header, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event
from pydantic_core import to_json

from copydesk.client.watcher import Watcher
from copydesk.export import jsonl_lines
from copydesk.operations import read, stream, threads
from copydesk.operations.context import Context
from copydesk.schemas.bodies import Progress
from copydesk.schemas.threads import ThreadSearch
from copydesk.web.api.routing import new_router
from copydesk.web.auth.gate import SignedIn
from copydesk.web.downloads import artifact_reply, in_pieces, list_reply
from copydesk.web.streaming import KEEPALIVE_SECONDS, UNBUFFERED, event_stream
from copydesk_core.jobs.records import Batch, Event, Job
from copydesk_core.jobs.streams import USUAL_MODES, Mode, StreamEvent
from copydesk_core.jobs.threads import Thread

router = new_router()

Wait = Annotated[
    float, Query(ge=0, le=300, description="Seconds to hold the reply while anything is queued or running.")
]
_DAY = 86_400
_ANY_THREAD = ThreadSearch()
Longest = Annotated[float, Query(ge=0, le=_DAY, description="Seconds after which to end anyway.")]

_DATA = {"contentMediaType": "application/json", "contentSchema": {"$ref": "#/components/schemas/Event"}}
_EVENTS: dict[int | str, dict[str, Any]] = {
    200: {"model": list[Event], "content": {"text/event-stream": {"itemSchema": {"properties": {"data": _DATA}}}}},
    204: {"description": "Nothing more is to come."},
}
_STREAMED = {"contentMediaType": "application/json", "contentSchema": StreamEvent.model_json_schema()}
_STREAM: dict[int | str, dict[str, Any]] = {
    200: {"content": {"text/event-stream": {"itemSchema": {"properties": {"data": _STREAMED}}}}},
    204: _EVENTS[204],
}
_ROWS = {"content": {"application/jsonl": {"itemSchema": {"$ref": "#/components/schemas/Row"}}}}


@router.get("/jobs/{id}")
async def get_job(context: SignedIn, request: Request, id: str, wait: Wait = 0) -> Job:
    """A job, with its result once it has one."""
    await _settled(context, request.app.state.watcher, "job", id, wait)
    return await run_in_threadpool(read.job, context, id)


@router.get("/batches/{id}")
async def get_batch(context: SignedIn, request: Request, id: str, wait: Wait = 0) -> Batch:
    """A batch, with the number of its jobs in each state."""
    await _settled(context, request.app.state.watcher, "batch", id, wait)
    return await run_in_threadpool(read.batch, context, id)


@router.get("/jobs/{id}/artifacts/{name}", response_class=Response, responses={200: {"content": {"*/*": {}}}})
def get_artifact(context: SignedIn, id: str, name: str) -> Response:
    """A file that the job made."""
    return artifact_reply(name, read.artifact(context, id, name), "attachment", guess_type(name)[0])


@router.get("/batches/{id}/results", response_class=StreamingResponse, responses={200: _ROWS})
def stream_results(context: SignedIn, id: str) -> Response:
    """A job for each row of the batch, as it is now: one a line, in the order submitted."""
    return StreamingResponse(in_pieces(jsonl_lines(read.results(context, id))), media_type="application/jsonl")


@router.post("/threads/search", response_model=list[Thread])
def search_threads(context: SignedIn, body: ThreadSearch = _ANY_THREAD) -> Response:
    """The threads whose metadata and values hold those that are given."""
    return list_reply(threads.search_lazily(context, body)[1])


@router.get("/jobs/{id}/events", response_class=StreamingResponse, responses=_EVENTS)
def stream_events(
    context: SignedIn,
    id: str,
    request: Request,
    last_event_id: Annotated[int, Header(ge=-1, lt=10**15, description="Only the events after this one.")] = -1,
    wait: Longest = _DAY,
) -> Response:
    """The job's timeline as server-sent events, until it is neither queued nor running.

    With `Accept: application/json`, the events so far, as a list.
    """
    if request.headers.get("accept") == "application/json":
        return Response(to_json(read.events(context, id)), media_type="application/json")
    job = read.job(context, id)
    if job.settled and not read.events_after(context, job, last_event_id):
        # Any other reply makes an EventSource connect again.
        return Response(status_code=204)
    events = _events(context, request.app.state.watcher, job, last_event_id, wait)
    return StreamingResponse(events, 200, UNBUFFERED, "text/event-stream")


@router.get("/jobs/{id}/stream", response_class=StreamingResponse, responses=_STREAM)
def stream_job(
    context: SignedIn,
    id: str,
    request: Request,
    mode: Annotated[tuple[Mode, ...], Query(description="May be repeated.")] = USUAL_MODES,
    subgraphs: bool = False,
    after: Annotated[str | None, Query(description="The id of the last event that you have, or `now`.")] = None,
    last_event_id: Annotated[str, Header(description="Takes the place of `after`.")] = "",
    wait: Longest = _DAY,
) -> Response:
    """The job's tokens, updates and custom events as server-sent events. The last is `end`, with the job."""
    stream.check(mode, after := last_event_id or after)
    if read.job(context, id).settled and last_event_id.endswith(stream.ENDED):
        return Response(status_code=204)
    events = stream.follow(context, id, mode, subgraphs=subgraphs, after=after)
    frames = (format_sse_event(data_str=each.model_dump_json(), event=each.mode, id=each.id) async for each in events)
    return event_stream(request, frames, seconds=wait)


async def _events(context: Context, watcher: Watcher, job: Job, after: int, wait: float) -> AsyncIterator[bytes]:
    def has_news(progress: Progress) -> bool:
        return progress.settled or progress.last_event > after

    end = time.monotonic() + wait
    while True:
        # In this order, so that the event that settles the job is always sent.
        progress = (await run_in_threadpool(read.progress, context, [job.id])).get(job.id)
        for number, event in (await run_in_threadpool(read.events_after, context, job, after)).items():
            yield format_sse_event(data_str=event.model_dump_json(), event=event.kind, id=str(number))
            after = number
        if not progress or progress.settled:
            return
        while not await watcher.until(job.id, has_news, min(KEEPALIVE_SECONDS, end - time.monotonic())):
            if watcher.closed or time.monotonic() >= end:
                return
            yield KEEPALIVE_COMMENT


async def _settled(context: Context, watcher: Watcher, kind: str, id: str, wait: float) -> None:
    if wait and id.startswith(kind):
        now = (await run_in_threadpool(read.progress, context, [id])).get(id)
        if now and not now.settled:
            await watcher.until(id, lambda progress: progress.settled, wait)
