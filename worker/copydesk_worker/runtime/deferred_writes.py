"""What an attempt writes without waiting for it. Neither a cancel nor a lost lease drops any of it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from copydesk_core.base.statements import Statement
from copydesk_worker.runtime.pool import Pool

# What a call came to is written with the save that usually follows it, and on its own after so many seconds.
_SETTLE_WITHIN = 0.25


class DeferredWrites:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._tasks: set[asyncio.Task[Any]] = set()
        self._due: list[Statement] = []

    def write(self, *statements: Statement) -> None:
        task = asyncio.create_task(self._pool.run(*statements))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def settle(self, statement: Statement) -> None:
        """It may be sent twice."""
        self._due.append(statement)
        asyncio.get_running_loop().call_later(_SETTLE_WITHIN, self._write_what_is_due)

    @contextmanager
    def due(self) -> Iterator[list[Statement]]:
        """To go at the front of a transaction. If that is refused or cancelled, they stay due."""
        taken = self._due.copy()
        yield taken
        self._due = [each for each in self._due if each not in taken]

    async def close(self) -> None:
        self._write_what_is_due()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _write_what_is_due(self) -> None:
        if self._due:
            self.write(*self._due)
            self._due = []
