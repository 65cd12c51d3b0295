"""One attempt at one job: its token, its clock, and its way to the ledger."""

import asyncio
import json
import time
from collections.abc import Coroutine, Hashable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime, timedelta
from functools import lru_cache, partial
from typing import Any, NoReturn, TypeVar, get_args
from uuid import UUID

from psycopg.errors import NoDataFound
from psycopg.rows import DictRow
from psycopg.types.json import Json

from copydesk_core.base.addresses import map_text, strip_credentials
from copydesk_core.base.errors import JobFailure
from copydesk_core.base.statements import Statement
from copydesk_core.base.text import clean
from copydesk_core.jobs.shown import shown_reply
from copydesk_core.ledger import SQL
from copydesk_core.net.given_addresses import Given
from copydesk_core.settings.profiles import Priority, Profile
from copydesk_worker.context import Place, RunningJob, Wait, send_to_loop
from copydesk_worker.execution.marks import Marks
from copydesk_worker.execution.questions import Questions
from copydesk_worker.execution.tracking import Execution
from copydesk_worker.outbound.metering import UNSENT
from copydesk_worker.runtime import outcomes
from copydesk_worker.runtime.advances import Advance, Advances
from copydesk_worker.runtime.outcomes import LeaseLost, RunOutcome
from copydesk_worker.runtime.pool import Pool
from copydesk_worker.upstream import tasks

# What a call came to is written with the save that usually follows it, and on its own after so many seconds.
_SETTLE_WITHIN = 0.25
T = TypeVar("T")


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._at = time.monotonic() + seconds
        self._waits = 0
        self._waiting_since = 0.0

    def seconds_left(self) -> float:
        return self._at - (self._waiting_since if self._waits else time.monotonic())

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Stops the clock: an outage is not the job's fault."""
        if not self._waits:
            self._waiting_since = time.monotonic()
        self._waits += 1
        try:
            yield
        finally:
            self._waits -= 1
            if not self._waits:
                self._at += time.monotonic() - self._waiting_since


class DeferredWrites:
    """What an attempt writes without waiting for it. Neither a cancel nor a lost lease drops any of it."""

    def __init__(self, pool: Pool, job_id: str, token: str) -> None:
        self._pool = pool
        self._owner = {"job": job_id, "token": token}
        self._tasks: set[asyncio.Task[Any]] = set()
        self._due: list[Statement] = []

    def write(self, *statements: Statement, alone: bool = False) -> None:
        task = asyncio.create_task((self._pool.run if alone else self._pool.share)(*statements))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def settle(self, statement: Statement) -> None:
        """It may be sent twice."""
        self._due.append(statement)
        asyncio.get_running_loop().call_later(_SETTLE_WITHIN, self._write_what_is_due)

    def unbook(self, call: UUID) -> None:
        """With no other statement, which might have to go alone and so overtake the booking's trip."""
        self.write((SQL["unbook_call"], self._owner | {"id": call}))

    @contextmanager
    def due(self) -> Iterator[list[Statement]]:
        """To go at the front of a transaction. If that is refused or cancelled, they stay due."""
        taken = self._due.copy()
        yield taken
        self._due = [each for each in self._due if each not in taken]

    async def close(self) -> None:
        self._write_what_is_due()
        if self._tasks:
            await asyncio.gather(*self._tasks, return_exceptions=True)

    async def written(self) -> None:
        """Wait for what is on its way."""
        if self._tasks:
            await asyncio.wait(self._tasks)

    def _write_what_is_due(self) -> None:
        if self._due:
            self.write(*self._due)
            self._due = []


class Attempt:
    """Lives on the event loop. It is the `Run` that the services talk to."""

    def __init__(
        self, pool: Pool, token: str, claimed: DictRow, deferred_writes: DeferredWrites, advances: Advances
    ) -> None:
        self.pool = pool
        self.token = token
        profile, given = _read_profile(json.dumps(claimed["profile"]))
        typed = ("custom_id", "input", "metadata", "options", "replies", "past_replies")
        self.given = Given(given, *(claimed[name] for name in typed))
        fields = {
            name: strip_credentials(claimed[name]) for name in RunningJob.__dataclass_fields__ if name != "profile"
        }
        self.job = RunningJob(**fields, profile=Profile(**json.loads(profile)))
        self.began: datetime = claimed["now"]
        self.version: int = claimed["version"]
        self.first_run: bool = claimed["first_run"]
        self._loop = asyncio.get_running_loop()
        self.ended: asyncio.Future[RunOutcome] = self._loop.create_future()
        self.execution = Execution(Marks(claimed["marks"] or {}), partial(_halt, self.ended))
        replies = {id: shown_reply(each) for id, each in (claimed["replies"] or {}).items()}
        self.questions = Questions(self.execution.marks, replies, claimed["now"])
        self.crashes: int = claimed["crashes"]
        self.budgeted: bool = claimed["budgeted"]
        self.place = Place(get_args(Priority).index(claimed["priority"]), claimed["seq"], self.job.batch_id or "")
        self._unsaved: set[str] = set()
        """The graphs and subgraphs, by checkpoint namespace, that have paid for a call since they last saved."""
        self._open_calls = 0
        self._a_call_failed = False
        self.steps: dict[str, tuple[str, float]] = {}
        """The name and start time of each graph task that is under way, by its id."""
        self.deferred_writes = deferred_writes
        self._advances = advances
        self._booked_ahead: dict[UUID, dict[str, Any]] = {}
        """By the id of each open call that was, the id that it has in the ledger, and its task."""
        self.deadline = Deadline(self.job.profile.deadline_seconds)

    def end(self, outcome: RunOutcome) -> None:
        """The first outcome stands."""
        self.execution.over = True
        if not self.ended.done():
            self.ended.set_result(outcome)

    def from_thread(self, coroutine: Coroutine[Any, Any, T]) -> T:
        future = send_to_loop(coroutine, self._loop)
        self._loop.call_soon_threadsafe(self.ended.add_done_callback, lambda _: future.cancel())
        try:
            return future.result()
        except CancelledError:
            # Unlike asyncio's, this one is an `Exception`, which the node might take for a failed call.
            raise LeaseLost from None

    def stop(self) -> None:
        """From any thread. The job is handed back when its steps in hand, at any depth, are saved."""
        self.execution.stopping = True

    @property
    def stopping(self) -> bool:
        return self.execution.stopping

    @property
    def has_paid(self) -> bool:
        """For a call that no checkpoint holds yet."""
        return bool(self._unsaved or self._open_calls)

    def leave(self, wait: Wait) -> NoReturn:
        self.end(outcomes.waiting(wait))
        raise LeaseLost

    def leave_if_free(self, wait: Wait) -> None:
        if not self.has_paid:
            if self.stopping:
                self.end(outcomes.HAND_BACK)
            self.leave(wait)

    def start_over(self) -> NoReturn:
        self.save_later(self.statement("put_marks", marks=Json({_started_over_mark(): True})))
        self.end(outcomes.HAND_BACK)
        raise LeaseLost

    def has_started_over(self) -> bool:
        return bool(self.execution.marks.get(_started_over_mark()))

    def waiting(self) -> AbstractContextManager[None]:
        return self.deadline.waiting()

    def statement(self, name: str, /, **params: Any) -> Statement:
        return SQL[name], clean({"job": self.job.id, "batch": self.job.batch_id, "token": self.token, **params})

    async def save(self, *statements: Statement, next_step: Hashable | None = None) -> None:
        """Write all of this if the attempt still owns its job, and otherwise none of it."""
        if not next_step or self.budgeted or self.stopping or self._open_calls or self._a_call_failed:
            await self._run_and_settle(self.statement("fence"), *statements)
        else:
            with self._advances.before((self.job.workflow, next_step)) as advance:
                await self._run_and_settle(self.statement("fence"), *statements, advance=advance)

    async def query(self, name: str, /, **params: Any) -> list[DictRow]:
        return await self.unfenced(self.statement("fence"), self.statement(name, **params))

    def saved(self, namespace: str) -> None:
        """A subgraph's checkpoint does not save the node around it."""
        self._unsaved = {each for each in self._unsaved if not each.startswith(namespace)}

    async def reserve(self, call: dict[str, Any]) -> Any:
        if self._a_call_failed:
            # The ledger decides on a call by the failures before it, so it must not overtake one.
            with self.waiting():
                await self.deferred_writes.written()
        self.refuse_if_over()
        reservation = self._reservation(call)
        if self.budgeted:
            self._advances.drop()
        elif booked := self._advances.use(reservation[1]):
            self._booked_ahead[call["id"]] = {"id": booked, "task": reservation[1]["task"]}
            self._open_calls += 1
            return "ok"
        try:
            # It checks the token too: after a freeze, another worker may already have paid for this very step.
            (row,) = await self._run_and_settle(reservation, alone=self.budgeted)
        except (asyncio.CancelledError, LeaseLost):
            # Even a refused one may stand, if it was sent before and the answer was lost.
            self.deferred_writes.unbook(call["id"])
            raise
        self._open_calls += row["answer"] == "ok"
        self.budgeted |= row["answer"] == "uncapped"
        return row["answer"]

    def settle(self, call: dict[str, Any]) -> None:
        self._open_calls -= 1
        if call["outcome"] == UNSENT:
            self.deferred_writes.unbook(self._booked_ahead.pop(call["id"], call)["id"])
            return
        self._a_call_failed |= call["outcome"] != "ok"
        # Searches and the library's embeddings are in the cache, so a step that repeats does not pay for them again.
        if call["outcome"] == "ok" and (call["kind"] == "chat" or call["role"] == "own"):
            self._unsaved.add(tasks.graph_namespace(tasks.current_metadata()))
        settlement = self._settlement(call)
        # It locks the budget, which the whole batch would wait for during a save.
        if self.budgeted:
            self.deferred_writes.write(settlement, alone=True)
        else:
            self.deferred_writes.settle(settlement)

    def book(self, call: dict[str, Any]) -> None:
        self._unsaved.add(tasks.graph_namespace(tasks.current_metadata()))
        self.deferred_writes.write(self._reservation(call), self._settlement(call), alone=self.budgeted)

    def _settlement(self, call: dict[str, Any]) -> Statement:
        return self.statement("settle_call", **call | self._booked_ahead.pop(call["id"], {"task": None}))

    def _reservation(self, call: dict[str, Any]) -> Statement:
        metadata = tasks.current_metadata()
        place = {"task": tasks.outermost_task(metadata), "step": metadata.get("langgraph_node")}
        return self.statement("reserve_call", **place, **call)

    def save_later(self, statement: Statement) -> None:
        """From any thread. It is written before the attempt's outcome, if the attempt still owns its job."""
        self._loop.call_soon_threadsafe(self.deferred_writes.write, self.statement("fence"), statement)

    async def cached(self, keys: Sequence[str], hours: float) -> Any:
        rows = await self.unfenced(self.statement("cached", keys=keys, keep=timedelta(hours=hours)))
        return rows[0]["value"] if rows else None

    async def cache(self, key: str, value: Any) -> None:
        await self.unfenced(self.statement("cache", key=key, value=Json(value)))

    def refuse_if_over(self) -> None:
        """The token is good until the outcome is written, and a node that caught the outcome may still be running."""
        if self.execution.over:
            raise LeaseLost

    async def _run_and_settle(
        self, *statements: Statement, alone: bool = False, advance: Advance | None = None
    ) -> list[DictRow]:
        send = self.pool.run if alone else partial(self.pool.share, advance=advance)
        with self.deferred_writes.due() as settlements, self._asking_postgres():
            return await send(*settlements, *statements)

    async def unfenced(self, *statements: Statement) -> list[DictRow]:
        """For reads and the cache, which do no harm after the job was taken away."""
        with self._asking_postgres():
            return await self.pool.run(*statements)

    @contextmanager
    def _asking_postgres(self) -> Iterator[None]:
        try:
            with self.waiting():
                yield
        except NoDataFound:
            self.end(outcomes.LOST)
            raise LeaseLost from None


def _halt(ended: asyncio.Future[RunOutcome], failure: JobFailure | None) -> None:
    """Not a method: in a cycle, an attempt and its input would stay in memory until the collector came."""
    outcome = outcomes.failed(failure.code, str(failure)) if failure else outcomes.HAND_BACK
    ended.get_loop().call_soon_threadsafe(lambda: None if ended.done() else ended.set_result(outcome))


@lru_cache(maxsize=32)
def _read_profile(stored: str) -> tuple[str, list[str]]:
    """As JSON without credentials, and the texts in it that may hold an address. A batch's jobs have the same one."""
    # During an upgrade, a newer producer's profile may hold keys that this worker has no use for.
    profile = {key: value for key, value in json.loads(stored).items() if key in Profile.model_fields}
    texts: list[str] = []

    def note(text: str) -> str:
        if "." in text or "://" in text:
            texts.append(text)
        return text

    map_text(profile, note)
    return json.dumps(strip_credentials(profile)), texts


def _started_over_mark() -> str:
    return f"started over {tasks.outermost_task(tasks.current_metadata())}"
