"""Celery's worker on a thread of its own, with an event loop for its pool, and other answers to some commands."""

import asyncio
import os
import time
from collections.abc import Callable
from typing import Any

from billiard.einfo import ExceptionInfo  # type: ignore[import-untyped]
from celery.apps.worker import Worker
from celery.concurrency.base import BasePool
from celery.worker import state
from celery.worker.control import control_command, nok, ok
from kombu.serialization import loads

__all__ = ["ThreadWorker", "active_task_ids", "nok", "ok", "replace_command"]


class ThreadWorker(Worker):  # type: ignore[misc]
    """Its tasks are `async def` functions, which run on `loop`."""

    def __init__(self, loop: asyncio.AbstractEventLoop, **options: Any) -> None:
        super().__init__(pool_cls=LoopPool, **options)
        self.pool.loop = loop

    def install_platform_tweaks(self, worker: Worker) -> None:
        """Signals are the main thread's business: Celery's own shutdown would wait for whole jobs."""

    def set_consuming(self, queue: str, consuming: bool) -> None:
        """From any thread."""
        consumer = self.consumer
        consumer.call_soon(consumer.add_task_queue if consuming else consumer.cancel_task_queue, queue)

    def stop_soon(self) -> None:
        state.should_stop = 0  # The exit status; Celery stops once it is not None.


class LoopPool(BasePool):  # type: ignore[misc]
    """A slot takes no thread. Celery's tracer, which can only call a task and wait, is left out."""

    loop: asyncio.AbstractEventLoop
    signal_safe = False

    def on_start(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def register_with_event_loop(self, hub: Any) -> None:
        self._hub = hub

    def on_apply(
        self, _tracer: Any, args: tuple[Any, ...], _kwargs: Any, accept_callback: Callable[..., None], **options: Any
    ) -> None:
        accept_callback(os.getpid(), time.monotonic())
        self.loop.call_soon_threadsafe(self._begin, args, options["callback"], options["error_callback"])

    def _begin(self, *arguments: Any) -> None:
        self._running.add(task := asyncio.create_task(self._run(*arguments)))
        task.add_done_callback(self._running.discard)

    async def _run(self, message: tuple[Any, ...], succeeded: Callable[..., None], failed: Callable[..., None]) -> None:
        name, _id, _headers, body, content_type, encoding = message
        began = time.monotonic()
        try:
            args, kwargs, _ = loads(body, content_type, encoding, accept=["application/json"])  # type: ignore[no-untyped-call]
            result = await self.app.tasks[name].run(*args, **kwargs)
        except BaseException:  # Whatever ended it, its slot must be freed.
            failed(ExceptionInfo())
        else:
            succeeded((False, result, time.monotonic() - began))
        # With every slot taken the consumer stops reading, and would look again only after a second.
        if len(state.reserved_requests) >= self.limit - 1:
            self._hub.call_soon(lambda: None)


def replace_command(name: str, answer: Callable[..., Any]) -> None:
    control_command(name=name)(answer)


def active_task_ids() -> set[str]:
    return {request.id for request in list(state.active_requests)}
