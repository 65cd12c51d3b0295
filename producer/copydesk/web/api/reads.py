"""Routes that read, at once or after a wait."""

from mimetypes import guess_type
from typing import Annotated, TypeVar
from urllib.parse import quote

from fastapi import APIRouter, Query, Response
from fastapi.concurrency import run_in_threadpool

from copydesk.schemas.bodies import MAX_PAGE, MAX_WAIT_SECONDS, Ids, Page
from copydesk.web.api.bodies import Given
from copydesk.web.api.dependencies import Desk, ServerDesk
from copydesk.web.api.openapi import body
from copydesk_core.base.validation import validate
from copydesk_core.jobs.records import Batch, Job, Outlook, RoleUsage, State, Status, Worker
from copydesk_core.ledger import reads

router = APIRouter(prefix="/v1")

R = TypeVar("R", Job, Batch)

Wait = Annotated[
    float,
    Query(ge=0, le=MAX_WAIT_SECONDS, description="Seconds to hold the reply while anything is queued or running."),
]
Cursor = Annotated[str, Query(pattern="^[0-9]{1,18}$", description="The `next_cursor` of the page before.")]
Limit = Annotated[int, Query(ge=1, le=MAX_PAGE)]


@router.get("/jobs")
def list_jobs(
    desk: Desk, batch: str | None = None, state: State | None = None, cursor: Cursor = "0", limit: Limit = 50
) -> Page[Job]:
    """In the order of submission."""
    if batch is not None:
        desk.require("batch", batch)
    return page_of(reads.numbered_jobs(desk.database, batch, state, int(cursor), limit + 1), limit)


@router.get("/batches")
def list_batches(desk: Desk, cursor: Cursor = "0", limit: Limit = 50) -> Page[Batch]:
    """Newest first."""
    return page_of(reads.numbered_batches(desk.database, before=int(cursor), limit=limit + 1), limit)


@router.get("/jobs/{id}")
async def get_job(desk: Desk, id: str, wait: Wait = 0) -> Job:
    await _settled(desk, "job", id, wait)
    return await run_in_threadpool(desk.job, id)


@router.get("/batches/{id}")
async def get_batch(desk: Desk, id: str, wait: Wait = 0) -> Batch:
    await _settled(desk, "batch", id, wait)
    return await run_in_threadpool(desk.batch, id)


@router.get("/jobs/{id}/artifacts/{name}", response_class=Response, responses={200: {"content": {"*/*": {}}}})
def get_artifact(desk: Desk, id: str, name: str) -> Response:
    """A file that the job made."""
    return artifact_reply(name, desk.artifact(id, name), "attachment", guess_type(name)[0])


@router.get("/jobs/{id}/usage")
def get_job_usage(desk: Desk, id: str) -> list[RoleUsage]:
    """Model calls, summed by role and model."""
    return desk.usage(desk.require("job", id))


@router.get("/batches/{id}/usage")
def get_batch_usage(desk: Desk, id: str) -> list[RoleUsage]:
    """Model calls, summed by role and model."""
    return desk.usage(desk.require("batch", id))


@router.get("/batches/{id}/outlook")
def get_outlook(desk: Desk, id: str) -> Outlook:
    """When the batch should finish, and what holds it back."""
    return desk.outlook(id)


@router.post("/progress", openapi_extra=body(Ids))
def get_progress(desk: Desk, given: Given) -> dict[str, reads.Progress]:
    """Which of many jobs and batches have settled. An unknown id is left out."""
    return reads.progress(desk.database, validate(Ids, given).ids)


@router.get("/status")
def get_status(desk: Desk) -> Status:
    return desk.status()


@router.get("/workers")
def list_workers(desk: Desk) -> list[Worker]:
    return desk.workers()


def artifact_reply(name: str, data: bytes, disposition: str, media_type: str | None) -> Response:
    """A model's code may have written it, so a browser must not run it."""
    headers = {
        "Content-Security-Policy": "sandbox; default-src 'none'",
        "X-Content-Type-Options": "nosniff",
        "Content-Disposition": f"{disposition}; filename*=UTF-8''{quote(name)}",
    }
    return Response(data, headers=headers, media_type=media_type or "application/octet-stream")


async def _settled(desk: ServerDesk, kind: str, id: str, wait: float) -> None:
    if wait and id.startswith(kind):
        now = (await run_in_threadpool(reads.progress, desk.database, [id])).get(id)
        if now and not now.settled:
            await desk.watcher.until(id, lambda progress: progress.settled, wait)


def page_of(found: dict[int, R], limit: int) -> Page[R]:
    """`found` has one record more than was asked for, if there is another page."""
    last = str(list(found)[limit - 1]) if len(found) > limit else None
    return Page(items=list(found.values())[:limit], next_cursor=last)
