"""The one event loop that all of a worker's jobs run on, and the watch over it."""

import asyncio
import signal
import threading
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from copydesk_worker.context import CURRENT, Run

T = TypeVar("T")


class JobLoop:
    def __init__(self) -> None:
        # uvloop would save little, and it looks up two names at a time and leaves descriptors open in subprocesses.
        self.loop = asyncio.new_event_loop()
        # Threads are made only as needed. A cap would let abandoned synchronous nodes starve the rest.
        self.loop.set_default_executor(ThreadPoolExecutor(max_workers=100_000, thread_name_prefix="node"))
        self.loop.set_task_factory(self._create_task)
        self._owners: WeakKeyDictionary[asyncio.Task[Any], Run] = WeakKeyDictionary()
        self._answered = True
        self._last_seen: asyncio.Task[Any] | None = None
        self._stalled = 0.0
        threading.Thread(target=self._run_forever, name="jobs", daemon=True).start()

    def run(self, coroutine: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    def stalled_for(self, tick: float) -> float:
        """Call this every `tick` seconds, to learn how long one task has kept the loop to itself.

        It counts ticks and not the clock, so a process that was frozen as a whole has not stalled.
        """
        task = asyncio.current_task(self.loop)
        self._stalled = self._stalled + tick if not self._answered and task is self._last_seen else 0
        self._last_seen = task
        if self._answered:
            self._answered = False
            self.loop.call_soon_threadsafe(setattr, self, "_answered", True)
        return self._stalled

    def culprit(self) -> Run | None:
        return self._owners.get(self._last_seen) if self._last_seen else None

    def _create_task(self, loop: asyncio.AbstractEventLoop, coroutine: Any, **options: Any) -> asyncio.Task[Any]:
        task = asyncio.Task(coroutine, loop=loop, **options)
        context = options.get("context")
        job = CURRENT.get(None) if context is None else context.get(CURRENT)
        if job and job.run:
            self._owners[task] = job.run
        return task

    def _run_forever(self) -> None:
        while True:
            # asyncio lets these two escape from a task, which would stop every other job with it.
            with suppress(SystemExit, KeyboardInterrupt):
                self.loop.run_forever()


def arm_kill_timer(cpu_seconds: float) -> None:
    """Have the kernel end the process unless this is called again within so much CPU time.

    C code that spins while holding the GIL, as a bad regular expression does, stops any watchdog in Python.
    """
    signal.setitimer(signal.ITIMER_VIRTUAL, cpu_seconds)
