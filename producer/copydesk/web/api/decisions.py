"""An editor's routes."""

from fastapi import APIRouter, BackgroundTasks, Request

from copydesk.schemas.bodies import Approval, Edit, Publishing, Rejection, Revision
from copydesk.web.api.bodies import Given
from copydesk.web.api.dependencies import Desk
from copydesk.web.api.idempotency import Once
from copydesk.web.api.openapi import body
from copydesk.web.auth.keys import Keys
from copydesk_core.base.validation import validate
from copydesk_core.jobs.records import Batch, Job

router = APIRouter(prefix="/v1")


def _add_decision(action: str, shape: type[Approval], description: str) -> None:
    @router.post(
        f"/jobs/{{id}}/{action}",
        name=f"{action}_job",
        description=description,
        openapi_extra=body(shape, required=action in ("revise", "edit")),
        responses={409: {}},
    )
    def decide(desk: Desk, id: str, given: Given, request: Request, later: BackgroundTasks) -> Job:
        later.add_task(desk.dispatch)
        by = Keys(desk.database).name_of(request.state.key_id)
        job: Job = getattr(desk, action)(id, **dict(validate(shape, given)), by=by)
        return job


def _add_publishing(path: str, kind: str) -> None:
    @router.post(
        f"{path}/publish", name=f"publish_{kind}", status_code=201, openapi_extra=body(Publishing, required=False)
    )
    def publish(desk: Desk, once: Once, id: str, given: Given, later: BackgroundTasks) -> Batch:
        """Queue a batch of jobs that send the finished articles to a site."""
        options = dict(validate(Publishing, given))
        later.add_task(desk.dispatch)
        return desk.batch(once([id, options], lambda: desk.publish(desk.require(kind, id), **options).id))


_add_decision("approve", Approval, "Let a held article, outline or chart go on as it is.")
_add_decision("reject", Rejection, "Cancel a held job. Its draft is kept.")
_add_decision("revise", Revision, "Send a held article or outline back, with a note to the writer.")
_add_decision("edit", Edit, "Put your own text in the place of a held article or outline. It is checked again.")
_add_publishing("/jobs/{id}", "job")
_add_publishing("/batches/{id}", "batch")
