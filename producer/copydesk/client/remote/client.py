"""What `Client` is when `url` is set. Checks are left to the server, so the errors are the same as a local client's."""

import sys
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import quote

from copydesk.client.remote.callbacks import RemoteCallbacks
from copydesk.client.remote.http_transport import Link, segment
from copydesk.client.remote.library import RemoteLibrary
from copydesk.client.sync_client import Client
from copydesk.schemas.bodies import MAX_IDS, MAX_PAGE, NewBatch, Page
from copydesk_core.content.article import Action
from copydesk_core.jobs.artifacts import checked_name
from copydesk_core.jobs.budgets import BudgetLike
from copydesk_core.jobs.records import Batch, Event, Job, Outlook, PlannedJob, RoleUsage, Row, Status, Worker
from copydesk_core.ledger.reads import Progress

# Under the minute after which proxies cut a quiet connection.
_POLL_SECONDS = 25


class RemoteClient(Client):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._link = Link(self.settings)
        self._servers.callback(self._link.close)
        self.library = RemoteLibrary(self._servers, self._link)
        self.callbacks = RemoteCallbacks(self._link)

    def submit(self, job: Mapping[str, Any] | None = None, /, **fields: Any) -> Job:
        return self._link.post_once(Job, "/jobs", {**(job or {}), **fields})

    def results(self, id: str) -> Iterator[Row]:
        return self._link.lines(Row, f"/batches/{self.batch(id).id}/results")

    def job(self, id: str) -> Job:
        return self._link.get(Job, f"/jobs/{segment(id)}")

    def batch(self, id: str) -> Batch:
        return self._link.get(Batch, f"/batches/{segment(id)}")

    def events(self, id: str) -> list[Event]:
        return self._link.get(list[Event], f"/jobs/{segment(id)}/events")

    def usage(self, id: str) -> list[RoleUsage]:
        return self._link.get(list[RoleUsage], f"{_path(id)}/usage")

    def outlook(self, id: str) -> Outlook:
        return self._link.get(Outlook, f"/batches/{segment(id)}/outlook")

    def workers(self) -> list[Worker]:
        return self._link.get(list[Worker], "/workers")

    def status(self) -> Status:
        return self._link.get(Status, "/status")

    def resume(self, id: str, *, budget: BudgetLike | None = None) -> Job | Batch:
        return self._control("resume", id, budget=budget)

    def retry(self, id: str, *, refresh_profile: bool = False) -> Job | Batch:
        return self._control("retry", id, refresh_profile=refresh_profile)

    def reply(self, id: str, value: Any, *, interrupt: str | None = None, hold: int | None = None) -> Job:
        return self._link.post(
            Job, f"/jobs/{segment(id)}/reply", {"value": value, "interrupt": interrupt, "hold": hold}
        )

    def replay(self, id: str, step: str | int, *, refresh_profile: bool = False) -> Job:
        return self._link.post_once(
            Job, f"/jobs/{segment(id)}/replay", {"step": step, "refresh_profile": refresh_profile}
        )

    def publish(self, id: str, *, site: str | None = None, live: bool | None = None, force: bool = False) -> Batch:
        return self._link.post_once(Batch, f"{_path(id)}/publish", {"site": site, "live": live, "force": force})

    def artifact(self, id: str, name: str) -> bytes:
        return self._link.download(f"/jobs/{segment(id)}/artifacts/{quote(checked_name(name))}")

    def delete(self, id: str) -> None:
        self._link.delete(_path(id))

    def _queue(self, batch: NewBatch) -> Batch:
        return self._link.post_once(Batch, "/batches", dict(batch))

    def _dry_run(self, batch: NewBatch) -> list[PlannedJob]:
        return self._link.post(list[PlannedJob], "/dry-run", dict(batch))

    def _control(self, action: str, id: str, **params: Any) -> Job | Batch:
        return self._link.post(_record(id), f"{_path(id)}/{action}", params)

    def _decide(self, id: str, action: Action, words: str | None, hold: int | None, by: str | None) -> Job:
        """The server records the key's name."""
        said = {} if action == "approve" else {"text" if action == "edit" else "note": words}
        return self._link.post(Job, f"/jobs/{segment(id)}/{action}", said | {"hold": hold})

    def _jobs(self, batch: str | None, state: str | None, limit: int | None) -> Iterator[Job]:
        cursor: str | None = "0"
        left = sys.maxsize if limit is None else limit
        while cursor and left > 0:
            size = min(left, MAX_PAGE)
            page = self._link.get(
                Page[Job], "/jobs", batch=batch, state=state and str(state), cursor=cursor, limit=size
            )
            yield from page.items
            cursor, left = page.next_cursor, left - size

    def _get_within(self, id: str, seconds: float) -> Job | Batch:
        return self._link.get(_record(id), _path(id), wait=round(min(seconds, _POLL_SECONDS), 3))

    def _progress(self, ids: list[str]) -> dict[str, Progress]:
        seen: dict[str, Progress] = {}
        for start in range(0, len(ids), MAX_IDS):
            seen |= self._link.post(dict[str, Progress], "/progress", {"ids": ids[start : start + MAX_IDS]})
        return seen


def _record(id: str) -> type[Job | Batch]:
    return Batch if id.startswith("batch_") else Job


def _path(id: str) -> str:
    return f"/{'batches' if _record(id) is Batch else 'jobs'}/{segment(id)}"
