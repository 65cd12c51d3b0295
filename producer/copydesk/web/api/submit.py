"""Routes that queue jobs."""

from fastapi import APIRouter, BackgroundTasks, Response

from copydesk.schemas.bodies import NewBatch, Submitted, Upload
from copydesk.web.api.batch_request import Ordered
from copydesk.web.api.bodies import Given
from copydesk.web.api.dependencies import Desk
from copydesk.web.api.idempotency import Once
from copydesk.web.api.openapi import NewJob, body
from copydesk_core.content.inputs import parse_job
from copydesk_core.jobs.records import Job, PlannedJob

router = APIRouter(prefix="/v1")


@router.post("/jobs", status_code=201, openapi_extra=body(NewJob))
def submit_job(desk: Desk, once: Once, fields: Given, reply: Response, later: BackgroundTasks) -> Job:
    """Queue one job. It is safe in Postgres when this answers."""
    id = once(parse_job(fields).model_dump(mode="json"), lambda: desk.submit(fields).id)
    later.add_task(desk.dispatch)
    reply.headers["Location"] = f"/v1/jobs/{id}"
    return desk.job(id)


@router.post("/batches", status_code=201, openapi_extra=body(NewBatch, form=Upload))
def submit_batch(desk: Desk, once: Once, order: Ordered, reply: Response, later: BackgroundTasks) -> Submitted:
    """Queue a list of jobs, or the rows of a file: all of them or, if any is bad, none."""
    id = once(order.as_sent, lambda: desk.queue(order.batch))
    later.add_task(desk.dispatch)
    reply.headers["Location"] = f"/v1/batches/{id}"
    return Submitted(**dict(desk.batch(id)), notes=order.notes)


@router.post("/dry-run", openapi_extra=body(NewBatch, form=Upload))
def dry_run(desk: Desk, order: Ordered) -> list[PlannedJob]:
    """What POST /v1/batches would do with each job of the same body."""
    return desk.plan(order.batch)
