"""One job: its page, its files, and its workflow's graph."""

from mimetypes import guess_type

from fastapi import Response
from fastapi.concurrency import run_in_threadpool

from copydesk.web.api.reads import artifact_reply
from copydesk.web.console import graphs
from copydesk.web.console.guard import Signed, new_router
from copydesk.web.console.result_view import Reading
from copydesk_core.base.errors import NotFound
from copydesk_core.jobs.artifacts import is_picture

router = new_router()


@router.get("/jobs/{id}")
def one_job(visit: Signed, id: str) -> Response:
    desk = visit.desk
    job = desk.job(id)
    return visit.page(
        "job",
        job=job,
        reading=Reading(job),
        events=desk.events(job.id),
        usage=desk.usage(job.id),
        batch_name=next((row["name"] for row in visit.rows("batch_name", id=job.batch_id)), None),
        has_graph=bool(visit.rows("mermaid", name=job.workflow, version=job.version)),
        sites=list(desk.settings.sites),
    )


@router.get("/jobs/{id}/artifacts/{name}")
def artifact(visit: Signed, id: str, name: str) -> Response:
    how, media_type = ("inline", guess_type(name)[0]) if is_picture(name) else ("attachment", None)
    return artifact_reply(name, visit.desk.artifact(id, name), how, media_type)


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
