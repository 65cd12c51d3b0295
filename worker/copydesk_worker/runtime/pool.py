"""The few Postgres connections that all of a worker's jobs share."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import TypeVar

import psycopg
from psycopg.rows import DictRow
from psycopg_pool import AsyncConnectionPool

from copydesk_core.base.postgres import SESSION_SETUP, connection_options, store_json_safely
from copydesk_core.base.statements import Statement

T = TypeVar("T")
AsyncConnection = psycopg.AsyncConnection[DictRow]


POOL_SIZE = 7


class Pool:
    def __init__(self, url: str) -> None:
        self.connections: AsyncConnectionPool[AsyncConnection] = AsyncConnectionPool(
            kwargs=connection_options(url),
            configure=_configure,
            min_size=1,
            max_size=POOL_SIZE,
            open=False,
            timeout=3,
            # The pool's own backoff doubles without limit; `patiently` asks again instead.
            reconnect_timeout=1,
        )

    async def run(self, *statements: Statement) -> list[DictRow]:
        """Run the statements as one transaction, sent as one message, and return the last one's rows."""

        async def send() -> list[DictRow]:
            async with self.connections.connection() as connection:
                cursor = psycopg.AsyncClientCursor(connection)
                await cursor.execute(";\n".join(cursor.mogrify(*each) for each in statements).encode())
                await cursor.set_result(-1)
                return await cursor.fetchall() if cursor.description else []

        return await patiently(send)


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


async def _configure(connection: AsyncConnection) -> None:
    await connection.execute(SESSION_SETUP)
    store_json_safely(connection)
