"""A plug-in that has a real worker write down each message that its jobs send to Postgres."""

import pickle
from pathlib import Path

from psycopg import AsyncClientCursor

from bench.hub.recording import FILE

_execute = AsyncClientCursor.execute


async def _execute_and_record(cursor, query, params=None, **options):
    text = cursor.mogrify(query, params).encode() if params or isinstance(query, str) else query
    with Path(FILE).open("ab") as file:
        pickle.dump((id(cursor.connection), text), file)
    return await _execute(cursor, query, params, **options)


AsyncClientCursor.execute = _execute_and_record
