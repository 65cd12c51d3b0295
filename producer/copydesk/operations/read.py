"""Reading. An operation that is given an id looks it up with `job`, `batch` or `get` before it does anything else."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, Literal

from copydesk.operations.access import viewer
from copydesk.operations.context import Context
from copydesk.schemas.bodies import MAX_PAGE, PAGE_BYTES, Cursor, Limit, Page, Progress
from copydesk_core.base.addresses import strip_credentials
from copydesk_core.base.errors import BadInput, NotFound
from copydesk_core.base.statements import load
from copydesk_core.base.validation import Moment, unknown
from copydesk_core.content.inputs import BUILT_IN
from copydesk_core.content.results import as_read
from copydesk_core.jobs.records import Batch, Earlier, Event, Job, RoleUsage, Row, State, Status, Worker
from copydesk_core.jobs.shown import shown_job
from copydesk_core.ledger import SQL, Database
from copydesk_core.settings.scope import Scope

_VIEWS = load([Path(__file__).with_name("views.sql")])


def kind_of(id: str) -> Literal["jobs", "batches"]:
    if not id.startswith(("job_", "batch_")):
        raise NotFound(f"{id!r} is not an id: one starts with job_ or batch_.")
    return "jobs" if id.startswith("job_") else "batches"


@viewer
def job(context: Context, id: str) -> Job:
    for row in context.database.run(SQL["job"], id=id, scope=context.scope):
        return Job(**as_read(row))
    raise NotFound(f"There is no job {id!r}. {_deletion(context, id) or '`copydesk jobs` lists them.'}")


@viewer
def batch(context: Context, id: str) -> Batch:
    for row in context.database.run(SQL["batches"], id=id, before=0, limit=1, scope=context.scope):
        return _batch(row)
    raise NotFound(f"There is no batch {id!r}. {_deletion(context, id) or '`copydesk status` lists the newest.'}")


LOOKUPS: dict[str, Callable[[Context, str], Job | Batch]] = {"jobs": job, "batches": batch}


@viewer
def get(context: Context, id: str) -> Job | Batch:
    return LOOKUPS[kind_of(id)](context, id)


@viewer
def jobs(
    context: Context,
    batch: str | None = None,
    state: State | None = None,
    cursor: Cursor = "0",
    limit: Limit = 50,
    thread: str | None = None,
    workflow: str | None = None,
    since: Moment | None = None,
    until: Moment | None = None,
) -> Page[Job]:
    """In the order of submission: from `since` on, and before `until`. A page of large jobs has fewer than `limit`."""
    rows = context.database.run(
        SQL["jobs"],
        batch=batch,
        thread=thread,
        workflow=workflow,
        since=since,
        until=until,
        state=state and state.value,
        after=int(cursor),
        limit=limit,
        bytes=PAGE_BYTES,
        scope=context.scope,
    )
    if batch is not None and not rows:
        LOOKUPS["batches"](context, batch)
    if workflow is not None and not rows:
        known = {*BUILT_IN, *(row["name"] for row in context.database.run(SQL["workflows"]))}
        if workflow not in known:
            raise BadInput(unknown("workflow", workflow, known))
    cursor_after = str(rows[-1]["seq"]) if rows and rows[0]["found"] > len(rows) else None
    return Page(items=[Job(**as_read(row)) for row in rows], next_cursor=cursor_after)


@viewer
def batches(context: Context, cursor: Cursor = "0", limit: Limit = 50) -> Page[Batch]:
    """Newest first."""
    rows = context.database.run(SQL["batches"], id=None, before=int(cursor), limit=limit + 1, scope=context.scope)
    return Page(items=[_batch(row) for row in rows[:limit]], next_cursor=_cursor(rows, limit))


@viewer
def results(context: Context, id: str) -> Iterator[Row]:
    """A job for each row of a batch, in the order submitted, those known from earlier batches included."""

    def pages(after: int) -> Iterator[Row]:
        while page := context.database.run(SQL["batch_rows"], id=id, after=after, limit=MAX_PAGE, bytes=PAGE_BYTES):
            yield from (Row(**as_read(row)) for row in page)
            after = page[-1]["position"]

    batch(context, id)
    return pages(-1)


@viewer
def events(context: Context, id: str) -> list[Event]:
    """A job's timeline."""
    return list(events_after(context, job(context, id), -1).values())


@viewer
def events_after(context: Context, job: Job, number: int) -> dict[int, Event]:
    return {row["id"]: Event(**row) for row in context.database.run(SQL["events"], id=job.id, after=number)}


@viewer
def unchecked_edit(context: Context, id: str) -> str | None:
    """The text that a person has saved, while its check is under way or has failed. The result is the text before."""
    rows = view(context, "unchecked_edit", id=job(context, id).id)
    return strip_credentials(rows[0]["text"]) if rows else None


@viewer
def artifact(context: Context, id: str, name: str) -> bytes:
    """One of the files that a job's `artifacts` lists."""
    names = job(context, id).artifacts
    for row in context.database.run(SQL["artifact"], job=id, name=name):
        return bytes(row["data"])
    raise NotFound(f"{id} has an {unknown('artifact', name, names)}.")


@viewer
def usage(context: Context, id: str) -> list[RoleUsage]:
    """Model calls, summed by role and model."""
    rows = context.database.run(SQL["usage"], id=get(context, id).id)
    return [RoleUsage(role=row["role"], model=row["model"], **row["usage"]) for row in rows]


@viewer
def progress(context: Context, ids: list[str]) -> dict[str, Progress]:
    """Which of many jobs and batches have settled. An unknown id is left out."""
    rows = context.database.run(SQL["progress"], ids=ids, scope=context.scope)
    return {row["id"]: Progress(**row) for row in rows}


@viewer
def status(context: Context) -> Status:
    """The jobs by state, the workers, and the newest batches."""
    with context.servers.blaming_a_full_disk():
        newest = batches(context, limit=10).items
        totals = _tally(context.database.run(SQL["totals"], scope=context.scope))
        return Status(**totals, workers=workers(context), batches=newest, disk_full=context.servers.disk_is_full)


@viewer
def workers(context: Context) -> list[Worker]:
    """The workers, and how busy they are."""
    return workers_in(context.database, context.scope)


def workers_in(database: Database, scope: Scope = None) -> list[Worker]:
    rows = database.run(SQL["workers"], scope=scope)
    if scope:
        # The details tell of others' calls and sites.
        return [Worker(**row, versions=row["details"].get("versions", {})) for row in rows]

    def compared(row: dict[str, Any]) -> dict[str, str]:
        graphs = {f"the graph of {name}": outline for name, outline in row["details"].get("graphs", {}).items()}
        return {**row["details"].get("settings", {}), **graphs}

    def differs(own: dict[str, str]) -> list[str]:
        """Unless most of the others agree with it. What another worker lacks is not compared."""
        others = {name: [each[name] for each in fleet if name in each] for name in own}
        return [name for name, values in others.items() if values and 2 * values.count(own[name]) <= len(values)]

    fleet = [compared(row) for row in rows if row["state"] != "lost"]
    return [Worker(**row, **row["details"], differs=differs(compared(row))) for row in rows]


@viewer
def view(context: Context, statement: str, /, **params: Any) -> list[dict[str, Any]]:
    """The rows of a statement in `views.sql`: what a page shows of many jobs, without reading each whole."""
    text = _VIEWS[statement]
    if context.scope:
        *settings, query = re.split(r"(?m)(^set local .*\n)", text)
        text = "".join(settings) + _VIEWS["in_scope"].format(view=query.rstrip().removesuffix(";"))
    rows = context.database.run(text, scope=context.scope, **params)
    return [shown_job(as_read(row)) for row in rows]


def _deletion(context: Context, id: str) -> str | None:
    for row in context.database.run(SQL["deletion"], id=id, scope=context.scope):
        return f"It was deleted by {row['deleted_by']} on {row['at']:%Y-%m-%d %H:%M} UTC."
    return None


def _cursor(rows: list[dict[str, Any]], limit: int) -> str | None:
    """There is one row more than was asked for, if there is another page."""
    return str(rows[limit - 1]["seq"]) if len(rows) > limit else None


def _batch(row: dict[str, Any]) -> Batch:
    by_batch = groupby(row["known_totals"], key=itemgetter("batch_id"))
    earlier = [Earlier(id=id, **_tally(totals)) for id, totals in by_batch]
    known = sum(each["jobs"] for each in row["known_totals"])
    return Batch(**row, **_tally(row["totals"]), known=known, earlier=earlier)


def _tally(totals: Iterable[dict[str, Any]]) -> dict[str, Any]:
    counts, waiting = dict.fromkeys(State, 0), {}
    for row in totals:
        counts[row["state"]] += row["jobs"]
        if row["state"] == State.QUEUED and row["reason"]:
            waiting[row["reason"]] = row["jobs"]
    return {"counts": counts, "waiting": waiting}
