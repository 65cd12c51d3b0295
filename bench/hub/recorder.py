"""A plug-in that has a real worker write down each message that its jobs send to Postgres."""

import pickle
from pathlib import Path

from psycopg import AsyncClientCursor, AsyncCursor

from bench.hub.recording import FILE
from copydesk_core.ledger import SQL

_execute = AsyncCursor.execute


async def _execute_and_record(cursor, query, params=None, **options):
    if query == SQL["make_trip"]:
        _record(cursor, f"{params['parts']}\n{params['writes']}".encode(), params["blobs"] or [])
    elif isinstance(cursor, AsyncClientCursor):
        _record(cursor, query, None)
    return await _execute(cursor, query, params, **options)


def _record(cursor: AsyncCursor, text: bytes, blobs: list[bytes] | None) -> None:
    with Path(FILE).open("ab") as file:
        pickle.dump((id(cursor.connection), text, blobs), file)


AsyncCursor.execute = _execute_and_record
