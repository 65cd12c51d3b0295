"""A worker process, from start to exit. The main thread watches the others and handles signals."""

import asyncio
import gc
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import structlog
from langchain_core.tracers.langchain import wait_for_all_tracers
from psycopg.types.json import Json

from copydesk_core.base.addresses import map_text
from copydesk_core.base.errors import Code, CopydeskError, Unavailable
from copydesk_core.base.logs import configure_logging
from copydesk_core.jobs.spec import new_id
from copydesk_core.ledger import SQL, Database, migrate
from copydesk_core.ledger.broker import celery_app, check_redis
from copydesk_core.library.embeddings import ENTRY
from copydesk_core.messages.outbox import Messenger
from copydesk_core.net.redaction import Redactor
from copydesk_core.settings.loading import Settings, store_ttl
from copydesk_core.settings.secrets import redactor_of
from copydesk_worker.context import CURRENT
from copydesk_worker.outbound.rate_limit import Limiters
from copydesk_worker.plugins.kit import Kit
from copydesk_worker.plugins.registry import build_versions, chosen, load_plugins, project_warnings
from copydesk_worker.plugins.store_index import store_index
from copydesk_worker.runtime import checkpoints
from copydesk_worker.runtime.callbacks.outbox import Outbox
from copydesk_worker.runtime.child_output import log_stderr_of_children
from copydesk_worker.runtime.collector import Collector
from copydesk_worker.runtime.consumer import Consumer
from copydesk_worker.runtime.dead_workers import stay_connected
from copydesk_worker.runtime.heartbeat import Heartbeat
from copydesk_worker.runtime.housekeeping import Dispatcher, Pruner, Scheduler
from copydesk_worker.runtime.loop import JobLoop, arm_kill_timer
from copydesk_worker.runtime.outcomes import error_record
from copydesk_worker.runtime.pool import Pool
from copydesk_worker.runtime.requests import Handler, Requests
from copydesk_worker.runtime.runner import FAILURE_STREAK, Runner
from copydesk_worker.runtime.store import answer_search
from copydesk_worker.runtime.streams import Streams
from copydesk_worker.runtime.threads.states import States
from copydesk_worker.services.chat.client import ChatClient
from copydesk_worker.services.chat.endpoints import Endpoints
from copydesk_worker.services.chat.own_models import OwnModels
from copydesk_worker.services.images.service import Pictures
from copydesk_worker.services.library.embeddings import QueryVectors
from copydesk_worker.services.library.search import Library
from copydesk_worker.services.search.search import WebSearch
from copydesk_worker.services.search.service import Research
from copydesk_worker.services.sites import Inventory, Publishing
from copydesk_worker.upstream.embedding_calls import intercept_embeddings
from copydesk_worker.upstream.model_calls import intercept

log = structlog.get_logger()

_TICK = 0.1
# How long each part of the shutdown may wait for a server that is away.
_PATIENCE = 3
# The longest that a stopping worker stays for callbacks and messages, within drain_seconds.
_LAST_CALLBACKS = 30


def serve(settings: Settings, database_url: str, redis_url: str, name: str | None, quiet: bool) -> None:
    """Work until told to stop. Abandoned threads may remain, so the caller must end with `os._exit`."""
    redact = redactor_of(settings, database_url, redis_url)
    configure_logging(settings.log_format, quiet, _with_the_job, redact=redact)
    log_stderr_of_children()
    process = _Process(settings, database_url, redis_url, name or f"{socket.gethostname()}-{os.getpid()}", redact)
    # What has been loaded stays for good, so the collector need not walk it again and again.
    gc.freeze()
    process.run()


def _with_the_job(_logger: object, _level: str, entry: structlog.typing.EventDict) -> structlog.typing.EventDict:
    """On whatever is logged while a job runs, by a plug-in or a library too."""
    if context := CURRENT.get(None):
        entry.setdefault("job", context.job.id)
    return entry


class _Process:
    def __init__(self, settings: Settings, database_url: str, redis_url: str, name: str, redact: Redactor) -> None:
        self._settings = settings
        self._name = name
        self._redact = redact
        self._signals: list[int] = []
        self._collector = Collector(_TICK)
        endpoints = Endpoints(settings.models, redact)
        check_redis(redis_url)
        worker_id = new_id("worker")
        limiters = Limiters(redis_url, worker_id, settings.models)
        chat = ChatClient(endpoints, limiters)
        self._loop = JobLoop()
        intercept(own_models := OwnModels(endpoints, limiters, self._loop.loop))
        intercept_embeddings(own_models)
        self._research = Research(settings, WebSearch(settings, limiters, redact))
        model = settings.models.get(ENTRY)
        vectors = QueryVectors(model, limiters.of_model[ENTRY], settings.web_cache_hours) if model else None
        pictures = Pictures(settings, limiters, redact, self._research.pool)
        publishing = Publishing(settings.sites, redact, settings.allow_hosts)
        inventory = Inventory(settings, publishing, self._research.pool, vectors)
        kit = Kit(settings, endpoints, chat.complete, self._research, Library(vectors), pictures, publishing, inventory)
        names = chosen(load_plugins(settings.plugins), settings.workflows)
        for warning in project_warnings():
            log.warning(warning)
        kit.store.index = store_index(settings, limiters, vectors)
        ttl = store_ttl()
        kit.store.ttl_config = {"default_ttl": ttl.default_ttl, "refresh_on_read": ttl.refresh_on_read}
        self._workflows = workflows = [each for name in names for each in build_versions(name, kit, self._loop.run)]
        self._database = Database(database_url)
        migrate(self._database)
        checkpoints.set_up(self._database)

        app = celery_app(redis_url)
        streams = Streams(redis_url, self._loop.loop, redact)
        self._runner = runner = Runner(worker_id, Pool(database_url), streams, self._workflows, redact)
        states, search = States(runner.pool, workflows), partial(answer_search, runner.pool.run, kit.store.index)
        handlers: dict[str, Handler] = {"state": states.state, "history": states.history, "update": states.update}
        self._requests = Requests(redis_url, names, handlers | {"search": search}, redact)
        self._outbox = Outbox(self._database, settings, self._loop.loop)
        self._redis_url = redis_url

        def fleet_size() -> int:
            return limiters.fleet_size

        # These threads share one connection. With the heartbeat's and the pool's, a worker has five.
        self._messenger = Messenger(self._database, lambda: settings, fleet_size)
        self._pruner = Pruner(self._database, settings, fleet_size)
        self._scheduler = Scheduler(self._database, settings, worker_id, lambda: self._dispatcher.wake())
        woken = {"callbacks": self._outbox, "schedules": self._scheduler}
        self._dispatcher: Dispatcher = Dispatcher(self._database, redis_url, app, worker_id, fleet_size, woken)
        self._consumer = Consumer(app, name, settings.concurrency, workflows, runner, self._loop, self._dispatcher.wake)
        self._heartbeat = Heartbeat(
            Database(database_url), settings, name, runner, self._loop.loop, chat.outages, limiters, self._consumer
        )

    def run(self) -> None:
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            # Under nohup, a closed terminal must not stop the worker.
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, lambda number, _: self._signals.append(number))
        try:
            self._start()
            self._watch_until(lambda: bool(self._signals) or not self._consumer.thread.is_alive())
            self._drain()
        finally:
            arm_kill_timer(0)
        if not self._signals:
            raise CopydeskError("Celery stopped by itself; the log above says why. The jobs were handed back.")

    def _start(self) -> None:
        for workflow in self._workflows:
            schema = workflow.input and Json(workflow.input.model_json_schema())
            self._database.run(
                SQL["publish_workflow"],
                name=workflow.name,
                version=workflow.version,
                input_schema=schema,
                serial_by=workflow.serial_by,
                mermaid=workflow.mermaid(),
                description=workflow.description,
                # A field's default may be a key that was read from the environment.
                outline=Json(map_text(workflow.outline().model_dump(), self._redact)),
            )
        self._messenger.offer()
        self._loop.run(self._runner.pool.connections.open())
        self._listening = asyncio.run_coroutine_threadsafe(self._runner.streams.listen(), self._loop.loop)
        self._answering = asyncio.run_coroutine_threadsafe(self._requests.serve(), self._loop.loop)
        connected = stay_connected(self._redis_url, self._runner.worker_id)
        self._connected = asyncio.run_coroutine_threadsafe(connected, self._loop.loop)
        self._consumer.thread.start()
        self._watch_until(self._consumer.ready.is_set, timeout=_PATIENCE)
        self._heartbeat.once()
        self._database.run(SQL["end_endpoint_waits"])
        self._heartbeat.start()
        self._dispatcher.start()
        self._pruner.start()
        self._scheduler.start()
        self._outbox.start()
        self._messenger.start()
        names = list(dict.fromkeys(workflow.name for workflow in self._workflows))
        log.info("ready", worker=self._name, slots=self._settings.concurrency, workflows=names)

    def _drain(self) -> None:
        def idle() -> bool:
            return not self._runner.attempts

        def hurried() -> bool:
            return signal.SIGINT in self._signals[1:]

        end = time.monotonic() + self._settings.drain_seconds
        log.info("finishing the steps in hand; Ctrl-C stops at once", jobs=len(self._runner.running()))
        self._loop.loop.call_soon_threadsafe(self._runner.drain)
        self._loop.loop.call_soon_threadsafe(self._heartbeat.wake)
        self._consumer.set_taking(False)
        self._watch_until(lambda: idle() or hurried(), self._settings.drain_seconds)
        if not idle():
            log.warning("cutting steps short; they will run again", jobs=len(self._runner.running()))
        self._loop.loop.call_soon_threadsafe(self._runner.hand_back_now)
        self._watch_until(idle, timeout=_PATIENCE)
        self._dispatcher.stop(_PATIENCE)
        self._sign_off()
        self._answering.cancel()
        self._messenger.stop(0)
        self._watch_until(
            lambda: hurried() or (self._outbox.can_leave() and self._messenger.stopped),
            min(end - time.monotonic(), _LAST_CALLBACKS),
        )
        self._outbox.stop(_PATIENCE)
        closing = asyncio.run_coroutine_threadsafe(self._research.close(), self._loop.loop)
        self._watch_until(closing.done, timeout=_PATIENCE)
        self._consumer.stop(_PATIENCE)
        flushing = threading.Thread(target=wait_for_all_tracers, daemon=True)
        flushing.start()
        flushing.join(_PATIENCE)
        log.info("stopped", worker=self._name)

    def _sign_off(self) -> None:
        self._heartbeat.stop(_PATIENCE)
        # Whatever cannot be written now is mended when the lease runs out.
        with suppress(Unavailable):
            for attempt in self._runner.running():
                self._database.run(SQL["hand_back"], job=attempt.job.id, token=attempt.token)
            self._database.run(SQL["sign_off"], worker=self._runner.worker_id)

    def _watch_until(self, condition: Callable[[], bool], timeout: float = float("inf")) -> None:
        end = time.monotonic() + timeout
        while not condition() and time.monotonic() < end:
            arm_kill_timer(2 * self._settings.stall_seconds + _PATIENCE)
            if self._loop.stalled_for(_TICK) >= self._settings.stall_seconds:
                self._abandon_blocked_loop()
            self._collector.note(len(self._runner.attempts))
            time.sleep(_TICK)

    def _abandon_blocked_loop(self) -> None:
        """Nothing can take the loop back from a job, so fail that job, free the others, and exit."""
        self._runner.draining = True
        blocked = f"blocked the worker's event loop for {self._settings.stall_seconds:g} s"
        advice = "Blocking code belongs in a `def` node, not in an `async def` one."
        who = "A job"
        log.warning("cutting steps short; they will run again", jobs=len(self._runner.running()))
        for attempt in self._runner.running():
            if attempt is self._loop.culprit():
                who = f"Job {attempt.job.id}"
                error = error_record(Code.BLOCKED_WORKER, f"It {blocked}. {advice}")
                self._database.run(SQL["fail"], job=attempt.job.id, token=attempt.token, error=error)
                self._database.run(SQL["pause_failing_batch"], batch=attempt.job.batch_id, streak=FAILURE_STREAK)
                # With no culprit the lease is left to run out, and the count of crashes finds one.
                self._sign_off()
        raise CopydeskError(f"{who} {blocked}, so the worker has stopped. {advice}")
