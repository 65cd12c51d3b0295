"""Many nodes in one process. Each has a worker's own periodic tasks and connections, and replays a recorded article.

Only LangGraph, the model and Celery's consumer are left out. The commands of the last are sent in its place.
"""

import asyncio
import base64
import json
import random
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from types import SimpleNamespace

import psycopg
from langgraph.graph import START, StateGraph
from redis.asyncio import Redis

from bench.hub.recording import Message, Recording
from copydesk_core.base.postgres import SESSION_SETUP, connection_options
from copydesk_core.jobs.spec import new_id
from copydesk_core.ledger import Database
from copydesk_core.ledger.broker import celery_app
from copydesk_core.ledger.dispatch import own_queue
from copydesk_core.messages.outbox import Messenger
from copydesk_core.settings.loading import Settings
from copydesk_worker.context import Place
from copydesk_worker.outbound.rate_limit import Limiters
from copydesk_worker.runtime.callbacks.outbox import Outbox
from copydesk_worker.runtime.dead_workers import stay_connected
from copydesk_worker.runtime.heartbeat import Heartbeat
from copydesk_worker.runtime.housekeeping import Dispatcher, Pruner, Scheduler
from copydesk_worker.runtime.requests import Requests
from copydesk_worker.runtime.streams import Streams

_GRAPH = StateGraph(dict).add_node("step", lambda state: state).add_edge(START, "step").compile()
# A worker's event, as Celery sends it to Flower.
_EVENT_SECONDS, _EVENT = 2, "x" * 800


class StandIn:
    """To the heartbeat, it is the runner too."""

    draining = False

    def __init__(self, settings: Settings, workflows: dict[str, int], recording: Recording, batch: str, seconds: float):
        self.worker_id = new_id("worker")
        self.workflows = {name: SimpleNamespace(name=name, version=at, graph=_GRAPH) for name, at in workflows.items()}
        self.attempts = {}
        self._settings, self._recording, self._batch = settings, recording, batch
        self._call_seconds = seconds / recording.waits
        self._redis = Redis.from_url(settings.redis_url)
        self._limiters = Limiters(settings.redis_url, self.worker_id, settings.models)
        self._slots = asyncio.Semaphore(settings.concurrency)
        self._connections, self._turns = {}, defaultdict(asyncio.Lock)

    async def work(self) -> None:
        loop, url = asyncio.get_running_loop(), self._settings.redis_url
        await asyncio.to_thread(self._start_threads, loop)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(stay_connected(url, self.worker_id))
            tasks.create_task(Streams(url, loop, str).listen())
            tasks.create_task(Requests(url, self.workflows, {}, str).serve())
            tasks.create_task(self._send_events())
            queues = [f"copydesk.{each.name}.v{each.version}" for each in self.workflows.values()]
            while await self._slots.acquire():
                while not (taken := await self._redis.brpop([*queues, own_queue(self.worker_id)], 1)):
                    pass
                (job,), *_ = json.loads(base64.b64decode(json.loads(taken[1])["body"]))
                tasks.create_task(self._run(job))

    def _start_threads(self, loop: asyncio.AbstractEventLoop) -> None:
        settings, id, limiters = self._settings, self.worker_id, self._limiters
        database, app = Database(settings.database_url), celery_app(settings.redis_url)

        def fleet_size() -> int:
            return limiters.fleet_size

        outages = SimpleNamespace(faults={}, stand_in=bool)
        consumer = SimpleNamespace(set_taking=bool)
        heartbeat = Heartbeat(Database(settings.database_url), settings, id, self, loop, outages, limiters, consumer)
        heartbeat.once()
        woken = {
            "callbacks": Outbox(database, settings, loop),
            "schedules": Scheduler(database, settings, id, lambda: self._dispatcher.wake()),
        }
        self._dispatcher = Dispatcher(database, settings.redis_url, app, id, fleet_size, woken)
        shared = Pruner(database, settings, fleet_size), Messenger(database, lambda: settings, fleet_size)
        for task in (heartbeat, self._dispatcher, *woken.values(), *shared):
            task.start()

    async def _send_events(self) -> None:
        while True:
            await self._redis.publish("/0.celeryev/worker.heartbeat", _EVENT)
            await asyncio.sleep(_EVENT_SECONDS)

    async def _run(self, job: str) -> None:
        rename = self._recording.renamer(job, self._batch, self.worker_id)
        token = rename(self._recording.token.encode()).decode()
        steps, ended = {}, []
        self.attempts[token] = SimpleNamespace(job=SimpleNamespace(id=job), steps=steps, end=ended.append)
        claim, *messages = self._recording.messages
        # Unless another node has the job, or takes it.
        with suppress(psycopg.errors.NoDataFound):
            for number, message in enumerate(messages if await self._send(claim, rename) else ()):
                if message.after_a_call:
                    steps["task"] = f"step {number}", time.monotonic()
                    await self._call()
                # A trip leaves a job whose row is locked. A worker would then send its part alone, which waits.
                while not (ended or await self._send(message, rename)):
                    await asyncio.sleep(0.02)
        del self.attempts[token]
        self._slots.release()
        self._dispatcher.wake()

    async def _call(self) -> None:
        with self._limiters.of_model["default"].ticket(Place(1, 0, self._batch), 10_000) as ticket:
            await ticket.granted
            await asyncio.sleep(self._call_seconds * random.uniform(0.5, 1.5))

    async def _send(self, message: Message, rename: Callable[[bytes], bytes]) -> bool:
        number = message.connection
        async with self._turns[number]:
            if number not in self._connections:
                options = connection_options(self._settings.database_url)
                self._connections[number] = await psycopg.AsyncConnection.connect(**options)
                await self._connections[number].execute(SESSION_SETUP)
            while True:
                # A trip gives up on a lock that a busy hub keeps for long. A worker would then send its parts alone.
                with suppress(psycopg.errors.LockNotAvailable):
                    return await message.send(self._connections[number], rename)


def serve(count: int, *arguments) -> None:
    """Until the process is killed. The nodes start one by one, over the time that an article takes."""

    async def main() -> None:
        async with asyncio.TaskGroup() as nodes:
            for _ in range(count):
                nodes.create_task(StandIn(*arguments).work())
                await asyncio.sleep(arguments[-1] / count)

    asyncio.run(main())
