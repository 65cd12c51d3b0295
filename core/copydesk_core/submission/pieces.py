"""Keeps a large batch small in memory: here, and in Postgres, which needs ten times a statement's size to run it."""

import pickle
import zlib
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from psycopg.pq import TransactionStatus
from psycopg.types.json import Json

from copydesk_core.ledger import SQL, Database

_PIECE_BYTES = 2 * 2**20
_PLACE = "{pieces}"


class PackedRow(dict[str, Any]):
    """A job that waits to be sent. All but a few of its fields are compressed, and slower to read."""

    __slots__ = ["_packed"]

    def __init__(self, row: dict[str, Any], **more: Any) -> None:
        super().__init__({name: row[name] for name in ("id", "row_key", "profile", "options")}, **more)
        self._packed = zlib.compress(pickle.dumps(row), 1)

    def __missing__(self, name: str) -> Any:
        return self.whole()[name]

    def whole(self) -> dict[str, Any]:
        row: dict[str, Any] = pickle.loads(zlib.decompress(self._packed))
        return row

    def taken(self, sharing: Mapping[str, Any]) -> dict[str, Any]:
        """Whole, for the last time. Where it has the same text as the job that it was made of, it keeps no copy."""
        row, self._packed = self.whole(), b""
        for part in ("input", "metadata"):
            given = {**sharing, **sharing[part]} if isinstance(sharing.get(part), dict) else sharing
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
