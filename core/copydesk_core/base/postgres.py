"""How copydesk talks to Postgres.

Parameters are quoted by psycopg on the client, so that a transaction of several statements travels as one
message. Postgres then never waits for a client while it holds locks: a process that freezes or is cut off
blocks nobody, and a transaction costs one round trip.
"""

import json
import logging
import math
import os
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any, Self

import psycopg
from psycopg.abc import AdaptContext
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row
from psycopg.types.json import set_json_dumps
from psycopg_pool import ConnectionPool, PoolClosed, PoolTimeout

from copydesk_core.base.errors import BadInput, DiskFull, Unavailable
from copydesk_core.base.text import clean

Connection = psycopg.Connection[DictRow]
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode

# The caller is told of an outage. With no handler, Python would also print the pool's warnings.
logging.getLogger("psycopg.pool").addHandler(logging.NullHandler())

# Compiling a query takes longer than running any of ours, and the default compression longer than the rest of a save.
SESSION_SETUP = """
    set jit = off;
    set timezone = 'UTC';
    select set_config(name, 'lz4', false) from pg_settings
    where name = 'default_toast_compression' and 'lz4' = any(enumvals)
"""

# A link that goes silent is given up in seconds, not in the quarter of an hour that TCP would take.
_LINK_DEFAULTS = {
    "application_name": "copydesk",
    "client_encoding": "utf8",
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 1,
    "keepalives_count": 3,
    "tcp_user_timeout": 8000,
}


def connection_options(url: str) -> dict[str, Any]:
    try:
        stated = conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        # psycopg's own message may quote the password.
        raise BadInput("database_url is malformed. Percent-encode any special character in it.") from None
    return {
        **_LINK_DEFAULTS,
        **stated,
        "autocommit": True,
        "prepare_threshold": None,
        "row_factory": dict_row,
    }


def dump_json(value: Any) -> str:
    # Most values need no cleaning, which their text shows sooner than a walk through them would.
    with suppress(ValueError):
        if "\\u0000" not in (text := _encode(value)) and clean(text) is text:
            return text
    return _encode(clean(value))


def store_json_safely(connection: AdaptContext) -> None:
    set_json_dumps(dump_json, connection)


def first_line(error: BaseException) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0]


class Database:
    """Up to `connections` of them, each opened when it is needed and again whenever it has broken."""

    def __init__(self, url: str, connections: int = 1, idle_seconds: float = 600) -> None:
        """After each `idle_seconds` in which one was never needed, it is closed."""
        self._new_pool = partial(_Pool, connection_options(url), connections, idle_seconds)
        # By process, since a fork has none of a pool's threads and must leave its connections alone.
        self._pools: dict[int, _Pool] = {}
        self._held = threading.local()
        # A pool that is still open when Python exits waits for threads that can no longer end.
        weakref.finalize(self, _close, self._pools)

    def run(self, statement: str, /, **params: Any) -> list[DictRow]:
        """Run one transaction, and return the rows of its last statement."""
        with self.connection() as connection, psycopg.ClientCursor(connection) as cursor:
            cursor.execute(statement, clean(params)).set_result(-1)
            return cursor.fetchall() if cursor.description else []

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        """Until the block ends, whatever this thread runs goes over this connection, and so joins its transaction."""
        try:
            with ExitStack() as stack:
                if not getattr(self._held, "connection", None):
                    self._held.connection = self._borrow(stack)
                    stack.callback(delattr, self._held, "connection")
                yield self._held.connection
        except psycopg.OperationalError as error:
            if isinstance(error, psycopg.errors.DiskFull):
                raise DiskFull from None
            raise Unavailable(f"Postgres is not available ({first_line(error)}). Check database_url.") from None

    def close(self) -> None:
        """A connection that is in use is closed when it comes back."""
        _close(self._pools)

    def _borrow(self, stack: ExitStack) -> Connection:
        """Wait for a turn however long that takes, but not for a server that cannot be reached."""
        asked_at = time.monotonic()
        while True:
            pool = self._pools.get(os.getpid()) or self._pools.setdefault(os.getpid(), self._new_pool())
            try:
                return stack.enter_context(pool.connection())
            except (PoolTimeout, PoolClosed):
                if pool.failed_at >= asked_at:
                    raise psycopg.OperationalError(pool.failure) from None
            except KeyboardInterrupt:
                # The pool would keep our place in line, and lose a connection to it.
                self.close()
                raise


class _Pool(ConnectionPool[Connection]):
    """psycopg's pool connects in a thread, and only logs a failure. This one keeps it for whoever is waiting."""

    failure, failed_at = "", -math.inf

    def __init__(self, options: dict[str, Any], size: int, idle_seconds: float) -> None:
        pool = self

        class Reporting(Connection):
            @classmethod
            def connect(cls, *args: Any, **kwargs: Any) -> Self:
                try:
                    connection = super().connect(*args, **kwargs)
                    connection.execute(SESSION_SETUP)
                except Exception as error:
                    pool.failure, pool.failed_at = first_line(error), time.monotonic()
                    raise
                store_json_safely(connection)
                return connection

        super().__init__(
            connection_class=Reporting,
            kwargs=options,
            check=self._check_or_drain,
            min_size=0,
            max_size=size,
            max_idle=idle_seconds,
            num_workers=1,
            open=True,
            # How often a waiting caller looks for a failure.
            timeout=0.1,
            # The pool's own backoff doubles without limit; the next caller asks again instead.
            reconnect_timeout=0,
            # A process that is out of file descriptors could not replace a connection, such as its heartbeat's.
            max_lifetime=365 * 86_400,
        )

    def _check_or_drain(self, connection: Connection) -> None:
        """What broke one broke them all, and the pool would pause before it tried each."""
        try:
            self.check_connection(connection)
        except psycopg.OperationalError:
            self.drain()
            raise


def _close(pools: dict[int, _Pool]) -> None:
    if pool := pools.pop(os.getpid(), None):
        pool.close(timeout=1)
