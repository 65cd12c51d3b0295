"""A few subprocesses for work that holds the GIL, and so would starve a worker's heartbeat."""

import asyncio
import fcntl
import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Any, Protocol, TypeVar, cast

import pebble
from pebble.common.types import MultiprocessingContext

from copydesk_core.base.errors import CopydeskError

T = TypeVar("T")

# Parsers keep the memory of their largest input.
_TASKS_PER_PROCESS = 200
# An idle process holds 30 to 60 MB, and a new one costs about a second. The first in line is kept longer.
_IDLE_SECONDS, _FIRST_IDLE_SECONDS = 2, 10


class Died(CopydeskError):
    """A task's process crashed or was killed, as for want of memory."""


class Runner(Protocol):
    async def run(self, function: Callable[..., T], *args: Any, timeout: float = ...) -> T: ...


class ProcessPool:
    """A process starts only when all the others are busy, and ends when it has been idle for a while.

    It imports the program's main module, as `spawn` does."""

    def __init__(self, size: int = 2) -> None:
        # A pool for each process: in a shared one, a process that dies at the wrong moment fails every task.
        self._pools: list[pebble.ProcessPool | None] = [None] * size
        self._free: asyncio.PriorityQueue[int] = asyncio.PriorityQueue()
        self._idle: dict[int, asyncio.TimerHandle] = {}
        for slot in range(size):
            self._free.put_nowait(slot)
        self._closed = False

    async def run(self, function: Callable[..., T], *args: Any, timeout: float = 60) -> T:
        """Raises what the function raises, `Died`, or `TimeoutError`. Waiting for a turn is not timed."""
        slot = await self._free.get()
        if timer := self._idle.pop(slot, None):
            timer.cancel()
        try:
            # A pool breaks when its process dies between tasks, so this one has not begun.
            with suppress(BrokenProcessPool):
                return await _outcome(self._pool(slot), function, args, timeout)
            return await _outcome(self._pool(slot), function, args, timeout)
        except (pebble.ProcessExpired, BrokenProcessPool) as error:
            raise Died(f"The subprocess died ({error}).") from None
        finally:
            seconds = _IDLE_SECONDS if slot else _FIRST_IDLE_SECONDS
            self._idle[slot] = asyncio.get_running_loop().call_later(seconds, self._retire, slot)
            self._free.put_nowait(slot)

    def close(self) -> None:
        self._closed = True
        for pool in filter(None, self._pools):
            _stop(pool)

    def _retire(self, slot: int) -> None:
        pool, self._pools[slot] = self._pools[slot], None
        if pool:
            asyncio.get_running_loop().run_in_executor(None, _stop, pool)

    def _pool(self, slot: int) -> pebble.ProcessPool:
        if self._closed:
            raise Died("The pool of subprocesses is closed.")
        pool = self._pools[slot]
        if not pool or not pool.active:
            # A fork would copy locks that other threads hold.
            context = cast(MultiprocessingContext, multiprocessing.get_context("spawn"))
            pool = self._pools[slot] = pebble.ProcessPool(1, _TASKS_PER_PROCESS, _end_with_parent, context=context)
        return pool


class InThread:
    """For the client, where a subprocess would run the user's script a second time. Nothing is timed."""

    async def run(self, function: Callable[..., T], *args: Any, timeout: float = 60) -> T:
        return await asyncio.to_thread(function, *args)


def _stop(pool: pebble.ProcessPool) -> None:
    pool.stop()  # type: ignore[no-untyped-call]
    pool.join()


async def _outcome(pool: pebble.ProcessPool, function: Callable[..., T], args: tuple[Any, ...], timeout: float) -> T:
    """A pool that breaks just as it is given a task never answers it, and no longer keeps its time."""
    task: asyncio.Future[T] = asyncio.wrap_future(pool.schedule(function, args, timeout=timeout))
    try:
        while not (await asyncio.wait([task], timeout=1))[0]:
            if not pool.active:
                raise BrokenProcessPool("its pool has stopped")
        return task.result()
    finally:
        task.cancel()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    # Linux ends us with SIGIO when the parent's pipe closes, even inside a C call. Elsewhere the thread does it.
    fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)

    def watch() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
