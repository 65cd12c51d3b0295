"""Reading the ledger."""

import sys
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from pydantic import BaseModel

from copydesk_core.base.errors import NotFound
from copydesk_core.base.validation import unknown
from copydesk_core.content.results import as_read
from copydesk_core.jobs.records import Batch, Earlier, Event, Job, RoleUsage, Row, State, Status, Worker
from copydesk_core.ledger import SQL, Database

_PAGE = 200


class Progress(BaseModel):
    settled: bool
    """Nothing is queued or running."""
    last_event: int
    """The number of a job's newest event."""


def job(database: Database, id: str) -> Job:
    for row in database.run(SQL["job"], id=id):
        return Job(**as_read(row))
    raise NotFound(f"There is no job {id!r}. `copydesk jobs` lists them.")


def jobs(database: Database, batch: str | None, state: State | None, limit: int | None) -> Iterator[Job]:
    """In the order of submission, fetched a page at a time."""
    after, left = 0, sys.maxsize if limit is None else limit
    while left > 0:
        page = numbered_jobs(database, batch, state, after, min(left, _PAGE))
        yield from page.values()
        if len(page) < _PAGE:
            return
        after, left = max(page), left - _PAGE


def numbered_jobs(database: Database, batch: str | None, state: State | None, after: int, limit: int) -> dict[int, Job]:
    """One page. The next one starts `after` the last number of this."""
    rows = database.run(SQL["jobs"], batch=batch, state=state and state.value, after=after, limit=limit)
    return {row["seq"]: Job(**as_read(row)) for row in rows}


def rows(database: Database, batch: str) -> Iterator[Row]:
    """A batch as it was submitted, known rows included, fetched a page at a time."""
    after = -1
    while page := database.run(SQL["batch_rows"], id=batch, after=after, limit=_PAGE):
        yield from (Row(**as_read(row)) for row in page)
        after = page[-1]["position"]


def batch(database: Database, id: str) -> Batch:
    for found in numbered_batches(database, id=id, limit=1).values():
        return found
    raise NotFound(f"There is no batch {id!r}. `copydesk status` lists the newest.")


def numbered_batches(database: Database, *, limit: int, id: str | None = None, before: int = 0) -> dict[int, Batch]:
    """One page, newest first. The next one starts `before` the last number of this."""
    rows = database.run(SQL["batches"], id=id, before=before, limit=limit)
    return {row["seq"]: _batch(row) for row in rows}


def events(database: Database, id: str) -> list[Event]:
    return list(numbered_events(database, id).values())


def numbered_events(database: Database, id: str, after: int = -1) -> dict[int, Event]:
    return {row["id"]: Event(**row) for row in database.run(SQL["events"], id=id, after=after)}


def artifact(database: Database, id: str, name: str) -> bytes:
    for row in database.run(SQL["artifact"], job=id, name=name):
        return bytes(row["data"])
    raise NotFound(f"{id} has an {unknown('artifact', name, job(database, id).artifacts)}.")


def progress(database: Database, ids: list[str]) -> dict[str, Progress]:
    """A glance at many jobs, batches or API keys at once. One that is gone is left out."""
    return {row["id"]: Progress(**row) for row in database.run(SQL["progress"], ids=ids)}


def workers(database: Database) -> list[Worker]:
    rows = database.run(SQL["workers"])

    def compared(row: dict[str, Any]) -> dict[str, str]:
        graphs = {f"the graph of {name}": outline for name, outline in row["details"].get("graphs", {}).items()}
        return {**row["details"].get("settings", {}), **graphs}

    def differs(own: dict[str, str]) -> list[str]:
        """Unless most of the others agree with it. What another worker lacks is not compared."""
        others = {name: [each[name] for each in fleet if name in each] for name in own}
        return [name for name, values in others.items() if values and 2 * values.count(own[name]) <= len(values)]

    fleet = [compared(row) for row in rows if row["state"] != "lost"]
    return [Worker(**row, **row["details"], differs=differs(compared(row))) for row in rows]


def usage(database: Database, id: str) -> list[RoleUsage]:
    return [
        RoleUsage(role=row["role"], model=row["model"], **row["usage"]) for row in database.run(SQL["usage"], id=id)
    ]


def status(database: Database) -> Status:
    newest = list(numbered_batches(database, limit=10).values())
    return Status(**_tally(database.run(SQL["totals"])), workers=workers(database), batches=newest)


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
