"""How copydesk talks to Postgres.

Parameters are quoted by psycopg on the client, so that a transaction of several statements travels as one
message. Postgres then never waits for a client while it holds locks: a process that freezes or is cut off
blocks nobody, and a transaction costs one round trip.
"""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

import psycopg
from psycopg.abc import AdaptContext
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row
from psycopg.types.json import set_json_dumps

from copydesk_core.base.errors import BadInput, Unavailable
from copydesk_core.base.text import clean

Connection = psycopg.Connection[DictRow]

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


def _dump_json(value: Any) -> str:
    return json.dumps(clean(value), ensure_ascii=False)


def store_json_safely(connection: AdaptContext) -> None:
    set_json_dumps(_dump_json, connection)


def first_line(error: BaseException) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0]


class Database:
    """Up to `connections` of them, each opened when it is needed and again whenever it has broken."""

    def __init__(self, url: str, connections: int = 1) -> None:
        self._options = connection_options(url)
        self._turns = threading.Semaphore(connections)
        self._idle: list[Connection] = []
        self._closings = 0
        self._held = threading.local()

    def run(self, statement: str, /, **params: Any) -> list[DictRow]:
        """Run one transaction, and return the rows of its last statement."""
        with self.connection() as connection, psycopg.ClientCursor(connection) as cursor:
            cursor.execute(statement, clean(params)).set_result(-1)
            return cursor.fetchall() if cursor.description else []

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        """Until the block ends, whatever this thread runs goes over this connection, and so joins its transaction."""
        held = getattr(self._held, "connection", None)
        try:
            with nullcontext(held) if held else self._borrowed() as connection:
                yield connection
        except psycopg.OperationalError as error:
            raise Unavailable(f"Postgres is not available ({first_line(error)}). Check database_url.") from None

    def close(self) -> None:
        """A connection that is in use is closed when it comes back."""
        self._closings += 1
        with suppress(IndexError):
            while True:
                self._idle.pop().close()

    @contextmanager
    def _borrowed(self) -> Iterator[Connection]:
        with self._turns:
            closings = self._closings
            connection = self._held.connection = self._working_connection()
            try:
                yield connection
            finally:
                self._held.connection = None
                self._idle.append(connection)
                if closings != self._closings:
                    self.close()

    def _working_connection(self) -> Connection:
        with suppress(IndexError):
            connection = self._idle.pop()
            with suppress(psycopg.OperationalError):
                connection.execute("")
                return connection
            connection.close()
        connection = Connection.connect(**self._options)
        connection.execute(SESSION_SETUP)
        store_json_safely(connection)
        return connection
