"""The few Postgres connections that all of a worker's jobs share."""

import asyncio
import random
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextvars import Context
from typing import TypeVar

import psycopg
import structlog
from psycopg.rows import DictRow
from psycopg_pool import AsyncConnectionPool

from copydesk_core.base.postgres import SESSION_SETUP, connection_options, first_line, store_json_safely
from copydesk_core.base.statements import Statement
from copydesk_worker.runtime import trips
from copydesk_worker.runtime.advances import Advance

log = structlog.get_logger()

T = TypeVar("T")
AsyncConnection = psycopg.AsyncConnection[DictRow]

POOL_SIZE = 3
# Behind a larger trip, a job would wait for long to have its own turn.
_MOST_PARTS = 200

Answer = asyncio.Future[list[DictRow] | None]


class Pool:
    def __init__(self, url: str) -> None:
        self.connections = _connections(url, POOL_SIZE - 1)
        # Apart from the others, which a search or a wait for a lock may keep for long.
        self._shared = _connections(url, 1)
        self._waiting: deque[tuple[trips.Part, Answer]] = deque()
        self._sending: asyncio.Task[None] | None = None

    async def share(self, *statements: Statement, advance: Advance | None = None) -> list[DictRow]:
        """Like `run`, for an attempt's transaction. It goes with those of other jobs if it can, and otherwise alone."""
        if part := trips.Part.of(statements, advance):
            answer: Answer = asyncio.get_running_loop().create_future()
            self._waiting.append((part, answer))
            if not self._sending or self._sending.done():
                self._sending = asyncio.create_task(self._send_all(), context=Context())
            if (rows := await answer) is not None:
                return rows
        return await self.run(*statements)

    async def run(self, *statements: Statement) -> list[DictRow]:
        """Run the statements as one transaction, sent as one message, and return the last one's rows."""

        async def send() -> list[DictRow]:
            async with self.connections.connection() as connection:
                cursor = psycopg.AsyncClientCursor(connection)
                await cursor.execute(";\n".join(cursor.mogrify(*each) for each in statements).encode())
                await cursor.set_result(-1)
                return await cursor.fetchall() if cursor.description else []

        return await patiently(send)

    async def close(self) -> None:
        await asyncio.gather(self.connections.close(), self._shared.close())

    async def _send_all(self) -> None:
        """What comes up during one trip goes with the next, so no job waits for company."""
        while self._waiting:
            taken = list(self._next_trip())
            rows: dict[int, list[DictRow]] = {}
            try:
                await self._shared.open()
                async with self._shared.connection() as connection:
                    rows = await trips.send(connection, [part for part, _ in taken])
            except Exception as error:
                # Alone, each meets its own error or none, and waits out an outage.
                log.debug("a shared trip failed", cause=first_line(error))
            for number, (_, answer) in enumerate(taken):
                if not answer.done():
                    answer.set_result(rows.get(number))

    def _next_trip(self) -> Iterator[tuple[trips.Part, Answer]]:
        size = 0
        for _ in range(_MOST_PARTS):
            if not self._waiting or size >= trips.MOST_BYTES:
                return
            part, answer = self._waiting.popleft()
            if not answer.cancelled():
                size += part.size
                if part.advance:
                    part.advance.stands = None
                yield part, answer


async def patiently(operation: Callable[[], Awaitable[T]]) -> T:
    """Wait out an outage of Postgres, however long: what is being saved has been paid for."""
    delay = 0.02
    while True:
        try:
            return await operation()
        except psycopg.OperationalError as error:
            # Class 54 is a value past one of Postgres's limits, which no wait will mend.
            if (error.sqlstate or "").startswith("54"):
                raise
        await asyncio.sleep(random.uniform(delay / 2, delay))
        delay = min(delay * 2, 1)


def _connections(url: str, most: int) -> AsyncConnectionPool[AsyncConnection]:
    return AsyncConnectionPool(
        kwargs=connection_options(url),
        configure=_configure,
        min_size=0,
        max_size=most,
        open=False,
        timeout=3,
        # The pool's own backoff doubles without limit; `patiently` asks again instead.
        reconnect_timeout=1,
    )


async def _configure(connection: AsyncConnection) -> None:
    await connection.execute(SESSION_SETUP)
    store_json_safely(connection)
