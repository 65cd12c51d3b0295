"""Routes that send a job on from a point in its graph."""

from fastapi import APIRouter, BackgroundTasks, Response

from copydesk.schemas.bodies import Replay, Reply
from copydesk.web.api.bodies import Given
from copydesk.web.api.dependencies import Desk
from copydesk.web.api.idempotency import Once
from copydesk.web.api.openapi import body
from copydesk_core.base.validation import validate
from copydesk_core.jobs.records import Job

router = APIRouter(prefix="/v1/jobs/{id}")


@router.post("/reply", openapi_extra=body(Reply), responses={409: {}})
def reply_to_job(desk: Desk, id: str, given: Given, later: BackgroundTasks) -> Job:
    """Answer the question that a held job has asked."""
    reply = validate(Reply, given)
    later.add_task(desk.dispatch)
    return desk.reply(id, reply.value, interrupt=reply.interrupt, hold=reply.hold)


@router.post("/replay", status_code=201, openapi_extra=body(Replay))
def replay_job(desk: Desk, once: Once, id: str, given: Given, reply: Response, later: BackgroundTasks) -> Job:
    """Start a new job from the point just before one of this job's steps."""
    asked = validate(Replay, given)
    new = once([id, dict(asked)], lambda: desk.replay(id, asked.step, refresh_profile=asked.refresh_profile).id)
    later.add_task(desk.dispatch)
    reply.headers["Location"] = f"/v1/jobs/{new}"
    return desk.job(new)
