"""Routes that take jobs and documents in."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Request, Response
from pydantic import BeforeValidator
from starlette.routing import Match
from starlette.types import Scope

from copydesk.operations import library, submit
from copydesk.operations.access import editor
from copydesk.operations.dry_run import dry_run as planned
from copydesk.schemas.bodies import JobFields, NewBatch, NewDocuments, Submitted
from copydesk.web.api.routing import Queueing, new_router
from copydesk.web.auth.gate import SignedIn, needs
from copydesk.web.downloads import list_reply
from copydesk.web.limits import LARGE, LimitedRoute, is_multipart
from copydesk.web.uploads import FORM_LIMITS, Upload, Uploaded
from copydesk_core.content.inputs import parse_job
from copydesk_core.jobs.records import Job, PlannedJob
from copydesk_core.library.document import Document


class _UploadRoute(LimitedRoute):
    """FastAPI gives a route one kind of body. This takes the forms, and leaves the rest to the next route."""

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        return super().matches(scope) if scope["type"] == "http" and is_multipart(Request(scope)) else (Match.NONE, {})


uploads = APIRouter(
    prefix="/v1",
    route_class=_UploadRoute,
    include_in_schema=False,
    form_limits=FORM_LIMITS,
    dependencies=[needs(editor)],
)
router = new_router(needs(editor))

_OR_A_FILE = LARGE | {"requestBody": {"content": {"multipart/form-data": {"schema": Upload.model_json_schema()}}}}


def _as_object(given: Any) -> Any:
    if not isinstance(given, dict | list):
        raise ValueError('A batch is a list of jobs, or an object such as {"jobs": [{"topic": "Oolong"}]}.')
    return {"jobs": given} if isinstance(given, list) else given


async def _as_sent(request: Request) -> Any:
    return await request.json()


Listed = Annotated[NewBatch, BeforeValidator(_as_object)]


@router.post("/jobs", status_code=201, response_model=Job)
def submit_job(context: SignedIn, queue: Queueing, fields: Annotated[JobFields, Body()]) -> Any:
    """Queue one job. It is safe in Postgres when this answers."""
    return queue(parse_job(fields).model_dump(mode="json"), lambda: submit.submit_job(context, fields))


@router.post("/batches", status_code=201, openapi_extra=_OR_A_FILE)
def submit_batch(
    context: SignedIn, queue: Queueing, batch: Listed, sent: Annotated[Any, Depends(_as_sent)]
) -> Submitted:
    """Queue a list of jobs, or the rows of a file: all of them or, if any is bad, none."""
    return Submitted(**dict(queue(sent, lambda: submit.submit_batch(context, batch))), notes=[])


@uploads.post("/batches", status_code=201, openapi_extra=LARGE)
def submit_file(context: SignedIn, queue: Queueing, file: Uploaded) -> Submitted:
    return Submitted(**dict(queue(file.as_sent, lambda: submit.submit_batch(context, file.batch))), notes=file.notes)


@router.post("/dry-run", response_model=list[PlannedJob], openapi_extra=_OR_A_FILE)
def dry_run(context: SignedIn, batch: Listed) -> Response:
    """What POST /v1/batches would do with each job of the same body."""
    return list_reply(planned(context, batch))


@uploads.post("/dry-run", openapi_extra=LARGE)
def dry_run_file(context: SignedIn, file: Uploaded) -> Response:
    return list_reply(planned(context, file.batch))


@router.post("/library/documents", openapi_extra=LARGE)
def add_documents(context: SignedIn, body: NewDocuments) -> list[str]:
    """Store documents that are already cut into passages. Returns the name that each is stored under."""
    documents = ((each.origin, Document(**each.model_dump(exclude={"origin"}))) for each in body.documents)
    return [name for *_, name in library.store(context, body.collection, documents, [])]
