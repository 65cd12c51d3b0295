"""Keeps a large batch small in memory: here, and in Postgres, which needs ten times a statement's size to run it."""

import os
import pickle
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain
from typing import Any

from psycopg.pq import TransactionStatus
from psycopg.types.json import Json

from copydesk_core.base.errors import Unavailable
from copydesk_core.ledger import SQL, Database

_PIECE_BYTES = 2 * 2**20
_PLACE = "{pieces}"


class RowFile(tempfile.SpooledTemporaryFile[bytes]):
    """It lasts as long as its rows, and only a large batch's reaches the disk."""

    def __init__(self) -> None:
        super().__init__(4 * _PIECE_BYTES)

    def __del__(self) -> None:
        with suppress(OSError):
            self.close()


class PackedRow(dict[str, Any]):
    """A job that waits to be sent. All but a few of its fields are in a file, and slower to read."""

    __slots__ = ["_file", "_size", "_start"]

    def __init__(self, file: RowFile, row: dict[str, Any], **more: Any) -> None:
        super().__init__({name: row[name] for name in ("id", "row_key", "profile", "options")}, **more)
        self._file, self._start = file, file.seek(0, os.SEEK_END)
        try:
            # Compressed, since the temporary folder may itself be in memory.
            self._size = file.write(zlib.compress(pickle.dumps(row), 1))
            file.flush()
        except OSError as error:
            raise Unavailable(f"Cannot write a temporary file: {error.strerror}. Make room, or set TMPDIR.") from None

    def __missing__(self, name: str) -> Any:
        return self.whole()[name]

    def whole(self) -> dict[str, Any]:
        self._file.seek(self._start)
        row: dict[str, Any] = pickle.loads(zlib.decompress(self._file.read(self._size)))
        return row

    def sharing(self, job: Mapping[str, Any]) -> dict[str, Any]:
        """Whole. Where it has the same text as the job that it was made of, it keeps no copy."""
        row = self.whole()
        for part in ("input", "metadata"):
            given = {**job, **job[part]} if isinstance(job.get(part), dict) else job
            row[part] |= {name: given[name] for name, text in row[part].items() if _is_same(text, given.get(name))}
        return row


def _is_same(text: Any, other: Any) -> bool:
    return type(text) is type(other) is str and text == other


def run_with_jobs(database: Database, statement: str, jobs: Iterable[bytes], params: dict[str, Any]) -> None:
    """In one transaction. `jobs` are JSON, and `{pieces}` in the statement selects lists of them."""
    pieces = _pieces(jobs)
    first = next(pieces)
    if not (second := next(pieces, None)):
        database.run(statement.replace(_PLACE, SQL["only_piece"]), piece=first, **params)
        return
    with database.connection() as connection:
        is_own = connection.info.transaction_status == TransactionStatus.IDLE
        try:
            database.run("begin;" * is_own + SQL["begin_staging"])
            for piece in chain([first, second], pieces):
                database.run(SQL["stage_piece"], piece=piece)
            # Only this message takes locks, and it commits too, so they never wait for us.
            database.run(statement.replace(_PLACE, SQL["staged_pieces"]) + "commit" * is_own, **params)
        except BaseException:
            if is_own and not connection.broken:
                connection.rollback()
            raise


def _pieces(jobs: Iterable[bytes]) -> Iterator[Json]:
    piece, size = list[bytes](), 0
    for job in jobs:
        if size > _PIECE_BYTES:
            yield Json(piece, dumps=_as_list)
            piece, size = [], 0
        piece.append(job)
        size += len(job)
    yield Json(piece, dumps=_as_list)


def _as_list(jobs: list[bytes]) -> bytes:
    return b"[" + b",".join(jobs) + b"]"
