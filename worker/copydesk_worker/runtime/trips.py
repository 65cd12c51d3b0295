"""Many jobs' small transactions, sent to Postgres as one call of the function `share_trip`."""

from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from psycopg import AsyncClientCursor
from psycopg.rows import DictRow
from psycopg.types.json import Json, Jsonb
from pydantic_core import to_json

from copydesk_core.base.postgres import dump_json
from copydesk_core.base.statements import Statement
from copydesk_core.ledger import SQL
from copydesk_worker.upstream.tables import SAVER_STATEMENTS

# The bytes of values in one trip. Larger ones gain nothing by sharing, and would hold the others up.
MOST_BYTES = 2**21

_NAMES = ("claim", "fence", "reserve_call", "settle_call", "record_step", "record_tool_call", "put_marks", "finish")
_KNOWN: dict[str, tuple[str, list[str]]] = {SQL[name]: (name, []) for name in _NAMES} | SAVER_STATEMENTS
_CALL, _END_OF_CALL = SQL["share_trip"].split("{blobs}")


@dataclass
class Part:
    """One attempt's transaction, as rows."""

    job: str = ""
    token: str = ""
    worker: str | None = None
    """For a claim."""
    rows: list[tuple[str, dict[str, Any]]] = field(default_factory=list)
    """Each with the name of its statement."""
    size: int = 0

    @classmethod
    def of(cls, statements: Sequence[Statement]) -> Self | None:
        """None if the transaction must go alone."""
        part = cls()
        for text, params in statements:
            if text not in _KNOWN:
                return None
            name, columns = _KNOWN[text]
            row = dict(zip(columns, params, strict=True) if columns else params)
            # A failure bears on whether the next call is made, and may be news for a person.
            if name == "settle_call" and row["outcome"] != "ok":
                return None
            if not columns:
                part.job, part.token, part.worker = row["job"], row["token"], row.get("worker")
            for column, value in row.items():
                if isinstance(value, Json | Jsonb):
                    row[column] = text = dump_json(value.obj)
                    part.size += len(text)
            part.size += len(row.get("blob") or b"")
            if name not in ("claim", "fence"):
                part.rows.append((name, row))
        return part if part.size <= MOST_BYTES else None

    def count(self, name: str) -> int:
        return sum(each == name for each, _ in self.rows)


async def send(cursor: AsyncClientCursor[DictRow], parts: Sequence[Part]) -> dict[int, list[DictRow]]:
    """The parts that Postgres took, by their places, each with what its last statement would have returned."""
    books: Counter[str] = Counter()
    writes: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    blobs: list[bytes] = []
    for number, part in enumerate(parts):
        books[part.job] += part.count("reserve_call")
        for name, row in part.rows:
            writes[name].append(row := row | {"part": number})
            if row.get("blob") is not None:
                # Beside the JSON, where neither side has to look through it for what needs escaping.
                blobs.append(b"decode('%b', 'base64')" % b64encode(row["blob"]))
                row["blob"] = len(blobs)
    heads = [
        {
            "part": number,
            "job": part.job,
            "token": part.token,
            "worker": part.worker,
            "pays": bool(part.count("reserve_call") or part.count("settle_call")),
            "books": part.count("reserve_call") and books[part.job],
        }
        for number, part in enumerate(parts)
    ]
    call = cursor.mogrify(_CALL, {"parts": to_json(heads).decode(), "writes": to_json(writes).decode()})
    await cursor.execute(call.encode() + b",".join(blobs) + _END_OF_CALL.encode())
    return {row["taken"]: _answer(parts[row["taken"]], row) for row in await cursor.fetchall()}


def _answer(part: Part, row: DictRow) -> list[DictRow]:
    if part.worker:
        return [row["claim"] | {"now": row["now"]}]
    if part.count("finish"):
        return [{"state": "done"}]
    return [{"answer": "ok"}] if part.count("reserve_call") else []
