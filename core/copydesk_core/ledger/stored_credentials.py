"""The part of the migration 0012 that SQL cannot do: it takes off stored credentials, and keys rows anew."""

from collections import Counter
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from psycopg import sql
from psycopg.types.json import Json

from copydesk_core.base.addresses import strip_credentials, without_credentials
from copydesk_core.base.postgres import Connection
from copydesk_core.base.statements import load
from copydesk_core.content.results import as_read
from copydesk_core.jobs.shown import shown_changes, shown_job
from copydesk_core.jobs.spec import MAX_ROWS, identity_of, row_key

SQL = load([Path(__file__).with_suffix(".sql")])
_SUSPECT = "://.*[@=]"
_COPIES: list[tuple[str, str, Callable[[Any], Any]]] = [
    ("batch_rows", "cells", strip_credentials),
    ("events", "data", strip_credentials),
    ("callbacks", "data", lambda data: shown_job(as_read(data)) if "result" in data else shown_job(data)),
]


def remove(connection: Connection) -> None:
    _key_jobs_anew(connection)
    _key_padded_ids_anew(connection)
    _rename_documents(connection)
    cached = connection.execute(SQL["cached_with_credentials"], {"suspect": _SUSPECT}).fetchall()
    connection.execute(SQL["uncache"], {"keys": [row["key"] for row in cached if strip_credentials(row) != row]})
    for table, column, change in _COPIES:
        names = {"table": sql.Identifier(table), "column": sql.Identifier(column)}
        select = sql.SQL("select ctid, {column} as value from {table} where {column}::text ~ %s for update")
        update = sql.SQL("update {table} set {column} = %s where ctid = %s")
        with connection.cursor("stored_credentials") as rows:
            for row in rows.execute(select.format(**names), [_SUSPECT]):
                if (changed := change(row["value"])) != row["value"]:
                    connection.execute(update.format(**names), [Json(changed), row["ctid"]])


def _key_jobs_anew(connection: Connection) -> None:
    """A row is now known without its credentials, so that its export is known too."""
    last_turns: Counter[tuple[str | None, str]] = Counter()
    for job in connection.execute(SQL["jobs_with_credentials"], {"suspect": _SUSPECT}).fetchall():
        if not (changes := shown_changes(job)):
            continue
        old, new = (
            identity_of(job["profile_name"], job["workflow"], each["custom_id"], each["input"])
            for each in (job, job | changes)
        )
        if (key := job["row_key"]) and old != new:
            turn = next((turn for turn in range(1, MAX_ROWS + 1) if row_key(turn, old) == key), 1)
            # Rows of one sheet that differed only in their credentials now ask for the same thing.
            if job["batch_id"]:
                turn = last_turns[job["batch_id"], new] = max(turn, last_turns[job["batch_id"], new] + 1)
            key = row_key(turn, new)
        connection.execute(SQL["set_shown"], {"id": job["id"], "shown": Json(changes), "row_key": key})


def _key_padded_ids_anew(connection: Connection) -> None:
    keys = [
        (row_key(1, identity_of(job["profile_name"], job["workflow"], job["custom_id"], {})), job["id"])
        for job in connection.execute(SQL["jobs_with_padded_ids"])
    ]
    connection.cursor().executemany(SQL["set_row_key"], keys)


def _rename_documents(connection: Connection) -> None:
    """A page that was added with several tokens is there several times. The newest takes the plain name."""
    for document in connection.execute(SQL["documents_with_credentials"], {"suspect": _SUSPECT}).fetchall():
        names = {name: without_credentials(document[name]) for name in ("source", "origin")}
        if names.items() <= document.items():
            continue
        for number in count(1):
            numbered = {name: f"{url}#{number}" if number > 1 else url for name, url in names.items()}
            if connection.execute(SQL["rename_document"], document | numbered).rowcount:
                break
