"""Routes that change a job or a whole batch."""

from typing import Any

from fastapi import APIRouter

from copydesk.schemas.bodies import Resume, Retry
from copydesk.web.api.bodies import Given
from copydesk.web.api.dependencies import Desk
from copydesk.web.api.openapi import body
from copydesk_core.base.validation import validate
from copydesk_core.jobs.records import Batch, Job

router = APIRouter(prefix="/v1")


def _add_controls(path: str, kind: str, record: type[Job | Batch]) -> None:
    def post(action: str, **more: Any) -> Any:
        return router.post(f"{path}/{action}", name=f"{action}_{kind}", response_model=record, **more)

    def cancel(desk: Desk, id: str) -> Job | Batch:
        """Stop whatever has not finished."""
        return desk.cancel(desk.require(kind, id))

    def pause(desk: Desk, id: str) -> Job | Batch:
        """Start nothing more. A running job first finishes the step in hand."""
        return desk.pause(desk.require(kind, id))

    def resume(desk: Desk, id: str, given: Given) -> Job | Batch:
        """Go on after a pause, or with a higher budget."""
        budget = validate(Resume, given).budget
        return desk.resume(desk.require(kind, id), budget=dict(budget) if budget else None)

    def retry(desk: Desk, id: str, given: Given) -> Job | Batch:
        """Queue failed and cancelled jobs again, from where they stopped."""
        return desk.retry(desk.require(kind, id), refresh_profile=validate(Retry, given).refresh_profile)

    def delete(desk: Desk, id: str) -> None:
        """Remove it for good, with its results."""
        desk.delete(desk.require(kind, id))

    post("cancel")(cancel)
    post("pause")(pause)
    post("resume", openapi_extra=body(Resume, required=False))(resume)
    post("retry", openapi_extra=body(Retry, required=False))(retry)
    router.delete(path, name=f"delete_{kind}", status_code=204)(delete)


_add_controls("/jobs/{id}", "job", Job)
_add_controls("/batches/{id}", "batch", Batch)
