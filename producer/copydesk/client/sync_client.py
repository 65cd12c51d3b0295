"""The Python client. The CLI is a thin layer over it."""

import logging
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, cast

from copydesk.client.callbacks import Callbacks
from copydesk.client.library import Library
from copydesk.embedded.servers import Servers
from copydesk.operations import decisions, replies
from copydesk.operations import publish as publishing
from copydesk.operations import submit as batches
from copydesk.schemas.bodies import NewBatch
from copydesk_core.base.errors import BadInput, Conflict, NotFound, Unavailable, WaitTimeout
from copydesk_core.base.validation import unknown
from copydesk_core.content.article import Action
from copydesk_core.content.inputs import parse_job
from copydesk_core.jobs.budgets import BudgetLike, parse_budget
from copydesk_core.jobs.records import Batch, Event, Job, Outlook, PlannedJob, RoleUsage, Row, State, Status, Worker
from copydesk_core.ledger import SQL, reads
from copydesk_core.ledger.outlook import outlook
from copydesk_core.ledger.spending import BudgetRows
from copydesk_core.ledger.submit import Submission, resolve_profiles
from copydesk_core.settings.loading import load_settings

if TYPE_CHECKING:
    from celery import Celery

log = logging.getLogger("copydesk")


def timed_out(id: str, timeout: float) -> WaitTimeout:
    return WaitTimeout(f"{id} has not finished after {timeout:g} s. It is still in the queue.")


class Client:
    """Reads the usual settings; a keyword overrides one, as in `Client(database_url=...)`.

    With `url` and `api_key`, it works through a server's HTTP API. Threads may share a client.
    Close it, or use `with`, so that the embedded servers can stop.
    """

    def __new__(cls, **settings: Any) -> Self:
        if cls is Client and load_settings(**settings).url:
            from copydesk.client.remote.client import RemoteClient

            return cast("Self", super().__new__(RemoteClient))
        return super().__new__(cls)

    def __init__(self, **settings: Any) -> None:
        self.settings = load_settings(**settings)
        self._servers = Servers(self.settings)
        self.library = Library(self._servers)
        self.callbacks = Callbacks(self._servers)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._servers.close()

    def submit(self, job: Mapping[str, Any] | None = None, /, **fields: Any) -> Job:
        """Queue one job, given as keywords or as a mapping. It is safe in Postgres when this returns."""
        spec = parse_job({**(job or {}), **fields})
        submission = Submission(self._servers.database, self.settings)
        submission.add(spec)
        (id,) = submission.commit()
        self._dispatch()
        return self.job(id)

    def submit_batch(
        self,
        jobs: batches.Jobs,
        *,
        name: str | None = None,
        budget: BudgetLike | None = None,
        callback_url: str | None = None,
        again: bool | None = None,
        limit: int | None = None,
    ) -> Batch:
        """Queue all of the jobs or, if any is bad, none. They are mappings, or what `read_batch_file` returns.

        `again` queues those too that are known from an earlier submit: the default, except for a file.
        `limit` is the most to queue.
        """
        return self._queue(
            batches.new_batch(jobs, name=name, budget=budget, callback_url=callback_url, again=again, limit=limit)
        )

    def dry_run(
        self,
        jobs: batches.Jobs,
        *,
        budget: BudgetLike | None = None,
        again: bool | None = None,
        limit: int | None = None,
    ) -> list[PlannedJob]:
        """Check the jobs as `submit_batch` would, and say what it would do with each."""
        return self._dry_run(batches.new_batch(jobs, budget=budget, again=again, limit=limit))

    def results(self, id: str) -> Iterator[Row]:
        """A job for each row of a batch, in the order submitted, those known from earlier batches included."""
        return reads.rows(self._servers.database, self.batch(id).id)

    def job(self, id: str) -> Job:
        return reads.job(self._servers.database, id)

    def batch(self, id: str) -> Batch:
        return reads.batch(self._servers.database, id)

    def get(self, id: str) -> Job | Batch:
        if not id.startswith(("job_", "batch_")):
            raise NotFound(f"{id!r} is not an id: one starts with job_ or batch_.")
        return self.job(id) if id.startswith("job_") else self.batch(id)

    def jobs(self, *, batch: str | None = None, state: str | None = None, limit: int | None = None) -> Iterator[Job]:
        """In the order of submission."""
        if state is not None and state not in list(State):
            raise BadInput(unknown("state", state, [each.value for each in State]))
        if batch is not None:
            self.batch(batch)
        return self._jobs(batch, state, limit)

    def events(self, id: str) -> list[Event]:
        """A job's timeline."""
        return reads.events(self._servers.database, self.job(id).id)

    def artifact(self, id: str, name: str) -> bytes:
        """One of the files that a job's `artifacts` lists."""
        return reads.artifact(self._servers.database, id, name)

    def usage(self, id: str) -> list[RoleUsage]:
        """A job's or a batch's calls, summed by role and model."""
        return reads.usage(self._servers.database, self.get(id).id)

    def outlook(self, id: str) -> Outlook:
        """When a batch should finish, and what holds it back."""
        return outlook(self._servers.database, id)

    def workers(self) -> list[Worker]:
        return reads.workers(self._servers.database)

    def status(self) -> Status:
        return reads.status(self._servers.database)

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
                record = self._get_within(id, max(end - time.monotonic(), 0))
        return record

    def cancel(self, id: str) -> Job | Batch:
        """Stop whatever has not finished, in mid-call too."""
        return self._control("cancel", id)

    def pause(self, id: str) -> Job | Batch:
        """Start nothing more. A running job first finishes the step in hand."""
        return self._control("pause", id)

    def resume(self, id: str, *, budget: BudgetLike | None = None) -> Job | Batch:
        """Go on after a pause, or after a spent budget. `budget` is the new total, not an amount to add."""
        database = self._servers.database
        if budget is not None:
            roles = [row["models"] for row in database.run(SQL["profiles_in_use"], id=self.get(id).id)]
            database.run(SQL["set_budget"], **BudgetRows(database, self.settings).row(id, parse_budget(budget), roles))
        return self._control("resume", id)

    def retry(self, id: str, *, refresh_profile: bool = False) -> Job | Batch:
        """Queue failed and cancelled jobs again, from their last checkpoints.

        A batch leaves out those that were rejected, or whose rows have been submitted again since.
        """
        record = self.get(id)
        if isinstance(record, Job) and record.state in (State.DONE, State.HELD):
            raise BadInput(f"{id} is {record.state}. Only a failed or cancelled job can be retried.")
        database = self._servers.database
        for other in database.run(SQL["successor"], id=id):
            raise Conflict(f"The row of {id} was submitted again, and {other['id']} has taken its place.")
        in_use = database.run(SQL["profiles_in_use"], id=id) if refresh_profile else []
        return self._control(
            "retry", id, profiles=resolve_profiles(self.settings, (row["profile_name"] for row in in_use))
        )

    def reply(self, id: str, value: Any, *, interrupt: str | None = None, hold: int | None = None) -> Job:
        """Answer a held job's `interrupt()` with JSON data. With the job's `hold`, a late reply raises `Conflict`."""
        replies.reply(self._servers.database, id, value, interrupt, hold)
        self._dispatch()
        return self.job(id)

    def approve(self, id: str, *, hold: int | None = None, by: str | None = None) -> Job:
        """Let a held job go on as it is. Like each decision, it raises `Conflict` if another came first.

        `hold` is the job's, as it was read: without it, the decision is on whatever is held now.
        """
        return self._decide(id, "approve", None, hold, by)

    def reject(self, id: str, note: str | None = None, *, hold: int | None = None, by: str | None = None) -> Job:
        """Cancel a held job, and keep its draft."""
        return self._decide(id, "reject", note, hold, by)

    def revise(self, id: str, note: str, *, hold: int | None = None, by: str | None = None) -> Job:
        """Send a held article or outline back, with a note to the writer."""
        return self._decide(id, "revise", note, hold, by)

    def edit(self, id: str, text: str, *, hold: int | None = None, by: str | None = None) -> Job:
        """Put Markdown of your own in the place of a held article or outline. It is checked again."""
        return self._decide(id, "edit", text, hold, by)

    def publish(self, id: str, *, site: str | None = None, live: bool | None = None, force: bool = False) -> Batch:
        """Queue a batch that sends a finished article, or those of a batch, to a site."""
        record = self.get(id)
        jobs = [record] if isinstance(record, Job) else self.results(id)
        orders = publishing.orders(self._servers.database, self.settings, id, jobs, site, live=live, force=force)
        return self.submit_batch(orders, name=f"publish {id}")

    def replay(self, id: str, step: str | int, *, refresh_profile: bool = False) -> Job:
        """Start a new job from just before a step, which is given by its name or its number."""
        profile = self.job(id).profile
        profiles = resolve_profiles(self.settings, [profile] if refresh_profile else [])
        new = replies.replay(self._servers.database, id, str(step), profiles)
        self._dispatch()
        return self.job(new)

    def delete(self, id: str) -> None:
        """Remove a job or a batch for good, with results and checkpoints. A running job is stopped."""
        self._servers.database.run(SQL["delete"], id=self.get(id).id)

    def _queue(self, batch: NewBatch) -> Batch:
        id = batches.submit(self._servers.database, self.settings, batch)
        self._dispatch()
        return self.batch(id)

    def _dry_run(self, batch: NewBatch) -> list[PlannedJob]:
        return batches.dry_run(self._servers.database, self.settings, batch)

    def _control(self, action: str, id: str, **params: Any) -> Job | Batch:
        self._servers.database.run(SQL[action], id=self.get(id).id, **params)
        return self.get(id)

    def _decide(self, id: str, action: Action, words: str | None, hold: int | None, by: str | None) -> Job:
        decisions.decide(self._servers.database, id, action, words, hold, by)
        self._dispatch()
        return self.job(id)

    def _jobs(self, batch: str | None, state: str | None, limit: int | None) -> Iterator[Job]:
        return reads.jobs(self._servers.database, batch, State(state) if state else None, limit)

    def _get_within(self, id: str, seconds: float) -> Job | Batch:
        """It may hold the answer for that long, while the record has not settled."""
        return self.get(id)

    def _progress(self, ids: list[str]) -> dict[str, reads.Progress]:
        return reads.progress(self._servers.database, ids)

    def _dispatch(self) -> None:
        """Only a head start: the workers dispatch twice a second themselves."""
        from copydesk_core.ledger.dispatch import dispatch  # Celery is slow to import, and reading needs none of it.

        # The workers of somebody's own database are not listening to a Redis embedded here.
        if self.settings.redis_url or not self.settings.database_url:
            try:
                dispatch(self._servers.database, self._celery)
            except Unavailable as error:
                log.warning("%s The jobs are safe, and will start when it is back.", error)

    @cached_property
    def _celery(self) -> "Celery":
        from copydesk_core.ledger.broker import celery_app

        app = celery_app(self._servers.redis_url)
        self._servers.callback(app.close)
        return app
