"""The job that the calling code runs for. A graph is built once and shared, so it finds its job here."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, NoReturn, Protocol, TypeVar

from langgraph.store.base import Op, Result

from copydesk_core.base.errors import CopydeskError
from copydesk_core.jobs.records import Hit
from copydesk_core.library.search import Query
from copydesk_core.net.given_addresses import Given
from copydesk_core.settings.profiles import Profile
from copydesk_core.store.records import Index

T = TypeVar("T")

# Marks an interrupt that comes from `Kit.hold`, and holds its reason.
HOLD_KEY = "copydesk.hold"
# The id of an interrupt that comes from `Kit.defer`, and the key of its seconds.
DEFER_KEY = "copydesk.defer"


@dataclass(frozen=True)
class RunningJob:
    id: str
    custom_id: str | None
    batch_id: str | None
    workflow: str
    attempts: int
    profile: Profile
    input: dict[str, Any]
    metadata: dict[str, Any]
    options: dict[str, Any]
    thread: str | None = None
    retries: int = 0
    """How often a person has had it go on, after it failed or was cancelled."""

    @property
    def collection(self) -> str:
        """The part of the library that the job reads."""
        return str(self.options.get("collection") or self.profile.collection)


class EarlierJob(NamedTuple):
    input: dict[str, Any]
    result: Any


class Place(NamedTuple):
    """Where a job stands in line for a rate limit."""

    rank: int
    age: int
    lane: str


@dataclass(frozen=True)
class Wait:
    reason: str
    seconds: float = 0
    waits_for: str | None = None
    code: str | None = None
    message: str = ""


class Run(Protocol):
    """What a call to an outside service needs of the job's attempt: its budget, its waits, and the ledger."""

    job: RunningJob
    place: Place
    budgeted: bool

    @property
    def stopping(self) -> bool:
        """A drain or a pause is waiting for the step to end."""

    async def reserve(self, call: dict[str, Any]) -> Literal["ok", "wait", "spent", "unpriced", "uncapped"]:
        """Book a call before it is sent. Raises if the job was cancelled or taken away."""

    def settle(self, call: dict[str, Any]) -> None:
        """Book what a reserved call came to."""

    def book(self, call: dict[str, Any]) -> None:
        """Book a call that has been made, by code that could not wait for a reservation."""

    def waiting(self) -> AbstractContextManager[None]:
        """Stop the deadline's clock."""

    def leave(self, wait: Wait) -> NoReturn:
        """Go back to the queue, at no cost in attempts."""

    def leave_if_free(self, wait: Wait) -> None:
        """Leave, unless the step has paid for a call that it would have to make again."""

    def start_over(self) -> NoReturn:
        """Run the step in hand again, at no cost in attempts, because it was streamed text that is not its reply."""

    def has_started_over(self) -> bool:
        """If so, the step in hand is given each reply only when that is whole."""

    async def cached(self, keys: Sequence[str], hours: float) -> Any:
        """What the fleet's cache holds, from the last `hours`, under the first of these keys that it has; or None."""

    async def cache(self, key: str, value: Any) -> None: ...

    async def query(self, name: str, /, **params: Any) -> list[dict[str, Any]]:
        """Run one of the ledger's statements, if the attempt still owns its job."""


class Stream(Protocol):
    """Where a job's events go. What its watchers want may grow at any time."""

    modes: frozenset[str]
    subgraphs: bool

    def put(self, namespace: Sequence[str], mode: str, data: Any) -> None:
        """From any thread."""


class JobData(Protocol):
    """What a job reads and keeps beside its state: in the ledger on a worker, and in memory in a test."""

    async def put_artifact(self, name: str, data: bytes) -> None: ...

    async def artifact(self, name: str) -> bytes | None: ...

    async def use_store(self, ops: Sequence[Op], index: Index | None) -> list[Result]: ...

    async def earlier_jobs(self, limit: int) -> list[EarlierJob]: ...

    async def has_document(self, source: str | None) -> bool: ...

    async def search(self, queries: Sequence[Query], sources: Sequence[str], model: str | None) -> list[list[Hit]]:
        """`model` is the name of what made their vectors."""

    async def leading_passages(self, sources: Sequence[str], limit: int) -> list[Hit]: ...

    async def passages(self, sources: Sequence[str], limit: int, start: int) -> list[Hit]: ...


@dataclass(frozen=True)
class JobContext:
    job: RunningJob
    given: Given
    """The addresses that the job was given. Those in `job` have lost their credentials."""
    data: JobData
    from_thread: Callable[[Coroutine[Any, Any, Any]], Any]
    run: Run | None = None
    """A job in a unit test has none, since it calls nothing outside."""
    stream: Stream | None = None


CURRENT: ContextVar[JobContext] = ContextVar("copydesk_job")


def job_context() -> JobContext:
    try:
        return CURRENT.get()
    except LookupError:
        raise CopydeskError("No job is running here. Call models and `kit.job` inside a node.") from None


def current() -> Run:
    if (run := job_context().run) is None:
        raise CopydeskError("This needs a worker: `run_workflow` has no ledger, and calls no outside service.")
    return run


def from_thread(coroutine: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine on the event loop for a synchronous node, and stop it if the attempt ends."""
    result: T = job_context().from_thread(coroutine)
    return result


def send_to_loop(coroutine: Coroutine[Any, Any, T], loop: asyncio.AbstractEventLoop) -> Future[T]:
    """For a thread that will wait for the result, which the loop's own thread must not do."""
    running = None
    with suppress(RuntimeError):
        running = asyncio.get_running_loop()
    if running is loop:
        coroutine.close()
        raise RuntimeError("`invoke` in an `async def` node would stall every job. Use `await ....ainvoke(...)`.")
    return asyncio.run_coroutine_threadsafe(coroutine, loop)
