"""The Python client. The CLI is a thin layer over it."""

import sys
import time
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from datetime import datetime
from enum import StrEnum
from typing import Any, Self, TypeVar

from copydesk.client.backend import Backend, Events, LocalBackend, OnBackend, method
from copydesk.client.blocking import blocking
from copydesk.client.library import Library
from copydesk.client.threads import Store, Threads
from copydesk.embedded.servers import Servers
from copydesk.operations import audit, callbacks, control, decide, read, schedules, sites
from copydesk.operations.articles import translate
from copydesk.operations.context import Context
from copydesk.operations.dry_run import dry_run
from copydesk.operations.outlook import outlook
from copydesk.operations.publish import publish
from copydesk.operations.refresh import refresh
from copydesk.operations.submit import Jobs, new_batch, submit_batch, submit_job
from copydesk.schemas.bodies import MAX_IDS, MAX_PAGE, Progress
from copydesk_core.base.errors import BadInput, Unavailable, WaitTimeout
from copydesk_core.base.validation import unknown
from copydesk_core.inventory.records import ListedPost
from copydesk_core.jobs.budgets import BudgetLike
from copydesk_core.jobs.callbacks import Callback, CallbackState
from copydesk_core.jobs.records import Batch, Job, PlannedJob, State
from copydesk_core.jobs.streams import USUAL_MODES, StreamEvent
from copydesk_core.schedules.records import Schedule
from copydesk_core.settings.loading import load_settings

S = TypeVar("S", bound=StrEnum)


class Callbacks(OnBackend):
    def list(self, id: str | None = None, *, state: str | None = None, limit: int = 100) -> list[Callback]:
        """Newest first. `id` is a callback's, a job's or a batch's, which includes its jobs."""
        return self._backend.run(callbacks.newest, id, state=_state(CallbackState, state), limit=limit)

    resend = method(callbacks.resend)
    secret = method(callbacks.secret)


class Sites(OnBackend):
    list = method(sites.listed)

    def posts(self, site: str, search: str | None = None) -> Iterator[ListedPost]:
        """A site's live posts as they were last read, the newest first. `search` is a part of the title."""
        cursor: str | None = "0"
        while cursor:
            page = self._backend.run(sites.posts, site, search, cursor, MAX_PAGE)
            yield from page.items
            cursor = page.next_cursor

    sync = method(sites.sync)
    plan = method(sites.plan)
    audit_estimate = method(audit.estimate)
    audit_ranking = method(audit.ranking)
    audit = method(audit.audit)


class Schedules(OnBackend):
    def add(self, /, cron: str, jobs: Jobs | Mapping[str, Any] | None = None, **options: Any) -> Schedule:
        """Queue one job, several, or a file's rows at each time of a cron line. Or give `watch`, `feed` or `audit`.

        The options are the fields of `POST /v1/schedules`, such as `timezone`, `budget`, `limit` and `ends_at`.
        """
        return self._backend.run(schedules.add, schedules.new_schedule(cron, jobs, **options))

    list = method(schedules.listed)
    get = method(schedules.get)
    pause = method(schedules.pause)
    resume = method(schedules.resume)
    remove = method(schedules.remove)


class Client(OnBackend):
    """Reads the usual settings; a keyword overrides one, as in `Client(database_url=...)`.

    With `url` and `api_key`, it works through a server's HTTP API. Threads may share a client.
    Close it, or use `with`, so that the embedded servers can stop.
    """

    def __init__(self, **settings: Any) -> None:
        self.settings = load_settings(**settings)
        self._servers = Servers(self.settings)
        super().__init__(_backend_of(self._servers))
        self.library = Library(self._backend, self.settings.allow_hosts)
        self.callbacks = Callbacks(self._backend)
        self.sites = Sites(self._backend)
        self.schedules = Schedules(self._backend)
        self.threads = Threads(self._backend)
        self.store = Store(self._backend)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._servers.close()

    def submit(self, job: Mapping[str, Any] | None = None, /, **fields: Any) -> Job:
        """Queue one job, given as keywords or as a mapping. It is safe in Postgres when this returns."""
        return self._backend.run(submit_job, {**(job or {}), **fields})

    def submit_batch(
        self,
        jobs: Jobs,
        *,
        name: str | None = None,
        budget: BudgetLike | None = None,
        callback_url: str | None = None,
        again: bool | None = None,
        limit: int | None = None,
    ) -> Batch:
        """Queue all of the jobs or, if any is bad, none. They are mappings, or what `read_batch_file` returns.

        Jobs that are known from an earlier submit are left out of a file, or with `again=False`. `again=True` queues
        them all, and holds none as a duplicate.
        `limit` is the most to queue.
        """
        batch = new_batch(jobs, name=name, budget=budget, callback_url=callback_url, again=again, limit=limit)
        return self._backend.run(submit_batch, batch)

    def dry_run(
        self, jobs: Jobs, *, budget: BudgetLike | None = None, again: bool | None = None, limit: int | None = None
    ) -> list[PlannedJob]:
        """Check the jobs as `submit_batch` would, and say what it would do with each."""
        return self._backend.run(dry_run, new_batch(jobs, budget=budget, again=again, limit=limit))

    def jobs(
        self,
        *,
        batch: str | None = None,
        state: str | None = None,
        thread: str | None = None,
        workflow: str | None = None,
        since: datetime | None = None,
        until: datetime | None = None,
        limit: int | None = None,
    ) -> Iterator[Job]:
        """In the order of submission, from `since` on and before `until`. They are fetched a page at a time."""
        if any(moment and not moment.tzinfo for moment in (since, until)):
            raise BadInput("since and until need a time zone.")
        wanted = _state(State, state)
        if batch is not None:
            self.batch(batch)
        return self._pages(
            sys.maxsize if limit is None else limit,
            batch=batch,
            state=wanted,
            thread=thread,
            workflow=workflow,
            since=since,
            until=until,
        )

    def wait(self, id: str, timeout: float | None = None) -> Any:
        """Return the `Job` or `Batch` once nothing in it is queued or running. A restart of Postgres is sat out."""
        end = time.monotonic() + (float("inf") if timeout is None else timeout)
        record = self.get(id)
        delay = 0.02
        while not record.settled:
            if (left := end - time.monotonic()) <= 0:
                raise timed_out(id, timeout or 0)
            time.sleep(min(delay, left))
            delay = min(delay * 1.3, 1)
            with suppress(Unavailable):
                record = self._backend.get_within(id, max(end - time.monotonic(), 0))
        return record

    def stream(
        self, id: str, modes: str | Sequence[str] = USUAL_MODES, *, subgraphs: bool = False, after: str | None = None
    ) -> Generator[StreamEvent, None, None]:
        """A job's events as they happen, until it is neither queued nor running. The last is `end`, with the job.

        `after` is the id of the last event that you have, or `now`. A connection that breaks is made again.
        """
        return blocking(self._follow(id, modes, subgraphs, after))

    job = method(read.job)
    batch = method(read.batch)
    get = method(read.get)
    results = method(read.results)
    events = method(read.events)
    artifact = method(read.artifact)
    usage = method(read.usage)
    unchecked_edit = method(read.unchecked_edit)
    outlook = method(outlook)
    workers = method(read.workers)
    status = method(read.status)
    cancel = method(control.cancel)
    pause = method(control.pause)
    resume = method(control.resume)
    retry = method(control.retry)
    replay = method(control.replay)
    delete = method(control.delete)
    delete_old = method(control.delete_old)
    approve = method(decide.approve)
    reject = method(decide.reject)
    revise = method(decide.revise)
    edit = method(decide.edit)
    reply = method(decide.reply)
    publish = method(publish)
    refresh = method(refresh)
    translate = method(translate)

    def _follow(self, id: str, modes: str | Sequence[str], subgraphs: bool, after: str | None) -> Events:
        return self._backend.follow(id, [modes] if isinstance(modes, str) else modes or USUAL_MODES, subgraphs, after)

    def _pages(self, left: int, **filters: Any) -> Iterator[Job]:
        cursor: str | None = "0"
        while cursor and left > 0:
            page = self._backend.run(read.jobs, cursor=cursor, limit=min(left, MAX_PAGE), **filters)
            yield from page.items
            cursor, left = page.next_cursor, left - len(page.items)

    def _progress(self, ids: list[str]) -> dict[str, Progress]:
        seen: dict[str, Progress] = {}
        for start in range(0, len(ids), MAX_IDS):
            seen |= self._backend.run(read.progress, ids[start : start + MAX_IDS])
        return seen


def timed_out(id: str, timeout: float) -> WaitTimeout:
    return WaitTimeout(f"{id} has not finished after {timeout:g} s. It is still in the queue.")


def _backend_of(servers: Servers) -> Backend:
    if not servers.settings.url:
        return LocalBackend(Context.of(servers))
    from copydesk.client.http_backend import HttpBackend  # httpx is slow to import.

    return servers.enter_context(closing(HttpBackend(servers.settings)))


def _state(states: type[S], name: str | None) -> S | None:
    if name is not None and name not in list(states):
        raise BadInput(unknown("state", name, [each.value for each in states]))
    return None if name is None else states(name)
