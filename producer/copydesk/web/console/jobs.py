"""The pages of jobs and batches."""

from collections.abc import Sequence
from contextlib import suppress
from mimetypes import guess_type
from typing import Annotated, Any

from fastapi import Depends, Query, Response
from fastapi.concurrency import run_in_threadpool

from copydesk.operations import read
from copydesk.web.console import controls, graphs
from copydesk.web.console.guard import Signed, new_router
from copydesk.web.console.names import made_for
from copydesk.web.console.page_context import SignedVisit
from copydesk.web.console.result_view import Reading
from copydesk.web.downloads import artifact_reply
from copydesk_core.base.errors import NotFound
from copydesk_core.jobs.artifacts import is_picture
from copydesk_core.jobs.records import Batch, State

router = new_router()

PAGE = 50
# Each batch's jobs are counted.
_BATCHES = 20

After = Annotated[int, Query(ge=0, lt=2**63)]


class Filter:
    def __init__(self, state: State | None = None, reason: str = "", q: str = "", after: After = 0) -> None:
        self.state, self.reason, self.words, self.after = state and state.value, reason, q.strip(), after

    def page(self, visit: SignedVisit, batch: str | None) -> dict[str, Any]:
        asked = {"state": self.state, "reason": self.reason or None, "words": self.words or None, "after": self.after}
        rows = visit.rows("job_list", batch=batch, limit=PAGE + 1, **asked)
        sendings = visit.rows("sendings", articles=[row["id"] for row in rows if row["state"] == State.DONE])
        return {"filter": self, "jobs": rows[:PAGE], "more": len(rows) > PAGE, "sendings": sendings}


Filtered = Annotated[Filter, Depends(Filter)]


@router.get("/jobs")
def all_jobs(visit: Signed, filter: Filtered) -> Response:
    return visit.page("jobs", **filter.page(visit, None))


@router.get("/batches")
def all_batches(visit: Signed, after: After = 0) -> Response:
    batches, last = listed_batches(visit, after, _BATCHES)
    return visit.page("batches", batches=batches, after=after, last=last)


def listed_batches(
    visit: SignedVisit, before: int, limit: int, at_hand: Sequence[Batch] = ()
) -> tuple[list[Batch], int | None]:
    """With where the next page begins, if there is one."""
    rows, batches = visit.rows("batch_list", before=before, limit=limit + 1), []
    for row in rows[:limit]:
        with suppress(NotFound):
            batches += [each for each in at_hand if each.id == row["id"]] or [read.batch(visit.context, row["id"])]
    return batches, rows[limit - 1]["seq"] if len(rows) > limit else None


@router.get("/batches/{id}")
def one_batch(visit: Signed, id: str, filter: Filtered) -> Response:
    batch = read.batch(visit.context, id)
    return visit.page(
        "batch",
        batch=batch,
        made_for=made_for(batch.name),
        publishing=visit.rows("sendings_of_batch", id=batch.id),
        sites=list(visit.context.settings.sites),
        **controls.offered(visit, batch),
        **filter.page(visit, batch.id),
    )


@router.get("/jobs/{id}")
def one_job(visit: Signed, id: str, batch: str | None = None) -> Response:
    """`batch` is the one that an editor is working through."""
    job = read.job(visit.context, id)
    return visit.page(
        "job",
        job=job,
        reading=Reading(job),
        events=read.events(visit.context, job.id),
        usage=read.usage(visit.context, job.id),
        batch=batch,
        place=next(iter(visit.rows("inbox_place", id=job.id, batch=batch)), None) if job.hold else None,
        sendings=visit.rows("sendings", articles=[job.id]),
        edited=read.unchecked_edit(visit.context, job.id),
        profiles=visit.context.profiles,
        has_graph=bool(visit.rows("mermaid", name=job.workflow, version=job.version)),
        sites=list(visit.context.settings.sites),
        **controls.offered(visit, job),
    )


@router.get("/jobs/{id}/artifacts/{name}")
def artifact(visit: Signed, id: str, name: str) -> Response:
    how, media_type = ("inline", guess_type(name)[0]) if is_picture(name) else ("attachment", None)
    return artifact_reply(name, read.artifact(visit.context, id, name), how, media_type)


@router.get("/graph.svg")
async def graph(visit: Signed, workflow: str, version: int, step: str = "") -> Response:
    """A picture of its own: the page does not wait for it, and its styles stay out of the page."""
    rows = await run_in_threadpool(visit.rows, "mermaid", name=workflow, version=version)
    if not rows:
        raise NotFound
    headers = {
        "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'",
        "Cache-Control": "private, max-age=300",
    }
    svg = graphs.with_step(await graphs.drawn(rows[0]["mermaid"]), step)
    return Response(svg, headers=headers, media_type="image/svg+xml")
