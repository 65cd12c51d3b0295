"""Lets any number of coroutines wait on jobs and batches, at the cost of one query for all of them."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress

from copydesk.schemas.bodies import Progress
from copydesk_core.base.errors import Unavailable

Condition = Callable[[Progress], bool]


class Watcher:
    """`look` blocks, and is called in a thread every `interval` seconds for as long as anybody waits."""

    def __init__(self, look: Callable[[list[str]], Mapping[str, Progress]], interval: float) -> None:
        self._look = look
        self._interval = interval
        self._waiting: dict[asyncio.Future[bool], tuple[str, Condition]] = {}
        self._task: asyncio.Task[None] | None = None
        self.closed = False

    async def until(self, id: str, condition: Condition, timeout: float | None = None) -> bool:
        """True once the condition holds or the id is gone. False if time runs out or the watcher closes."""
        if self.closed:
            return False
        woken = asyncio.get_running_loop().create_future()
        self._waiting[woken] = id, condition
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._watch())
        try:
            await asyncio.wait([woken], timeout=timeout)
            return woken.done() and woken.result()
        finally:
            del self._waiting[woken]

    def close(self) -> None:
        self.closed = True
        for woken in self._unwoken():
            woken.set_result(False)

    def _unwoken(self) -> list[asyncio.Future[bool]]:
        return [woken for woken in self._waiting if not woken.done()]

    async def _watch(self) -> None:
        while self._unwoken():
            await asyncio.sleep(self._interval)
            try:
                with suppress(Unavailable):
                    await self._wake()
            except Exception as error:
                for woken in self._unwoken():
                    woken.set_exception(error)

    async def _wake(self) -> None:
        if ids := {self._waiting[woken][0] for woken in self._unwoken()}:
            seen = await asyncio.to_thread(self._look, list(ids))
            for woken in self._unwoken():
                id, condition = self._waiting[woken]
                if id in ids and (id not in seen or condition(seen[id])):
                    woken.set_result(True)
