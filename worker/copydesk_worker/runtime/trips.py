"""Many jobs' small transactions, sent to Postgres as one call of the function `share_trip`."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Self

from psycopg import AsyncConnection
from psycopg.rows import DictRow
from psycopg.types.json import Json, Jsonb
from pydantic_core import to_json

from copydesk_core.base.postgres import dump_json
from copydesk_core.base.statements import Statement
from copydesk_core.ledger import SQL
from copydesk_worker.runtime.advances import Advance
from copydesk_worker.upstream.tables import SAVER_STATEMENTS

# The bytes of values in one trip. Larger ones gain nothing by sharing, and would hold the others up.
MOST_BYTES = 2**21

_OF_CALLS = ("reserve_call", "settle_call", "unbook_call")
_NAMES = ("claim", "fence", *_OF_CALLS, "record_step", "record_tool_call", "put_marks", "finish")
_KNOWN: dict[str, tuple[str, list[str]]] = {SQL[name]: (name, []) for name in _NAMES} | SAVER_STATEMENTS


@dataclass
class Part:
    """One attempt's transaction, as rows."""

    head: dict[str, Any] = field(default_factory=dict)
    """The job and the token and, for a claim, its other parameters."""
    rows: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    """By the name of their statement."""
    size: int = 0
    advance: Advance | None = None

    @classmethod
    def of(cls, statements: Sequence[Statement], advance: Advance | None) -> Self | None:
        """None if the transaction must go alone."""
        part = cls(advance=advance)
        for text, params in statements:
            if text not in _KNOWN:
                return None
            name, columns = _KNOWN[text]
            if name in ("claim", "fence"):
                part.head = params
                continue
            row = dict(zip(columns, params, strict=True) if columns else params)
            # A failure bears on whether the next call is made, and may be news for a person.
            if name == "settle_call" and row["outcome"] != "ok":
                return None
            if not (columns or part.head):
                part.head = {"job": row["job"], "token": row["token"]}
            for column, value in row.items():
                if type(value) in (Json, Jsonb):
                    row[column] = dump_json(value.obj)
                    part.size += len(row[column])
            part.size += len(row.get("blob") or b"")
            part.rows.setdefault(name, []).append(row)
        if advance:
            part.rows["advance"] = [advance.call | part.head]
        return part if part.size <= MOST_BYTES else None

    def answered(self, row: DictRow, now: datetime) -> list[DictRow]:
        """What its last statement would have returned."""
        if self.advance:
            self.advance.stands = row["booked"]
        if row["claim"]:
            return [row["claim"] | {"now": now}]
        if "finish" in self.rows:
            return [{"state": "done"}]
        return [{"answer": "ok"}] if "reserve_call" in self.rows else []


async def send(connection: AsyncConnection[DictRow], parts: Sequence[Part]) -> dict[int, list[DictRow]]:
    """The answers to the parts that Postgres took, by their places."""
    books = Counter(part.head["job"] for part in parts for _ in part.rows.get("reserve_call", ()))
    heads: list[dict[str, Any]] = []
    writes: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    blobs: list[bytes] = []
    for number, part in enumerate(parts):
        pays = not part.rows.keys().isdisjoint(_OF_CALLS)
        booked = books[part.head["job"]] if "reserve_call" in part.rows else 0
        heads.append(part.head | {"part": number, "pays": pays, "books": booked})
        for name, rows in part.rows.items():
            writes[name] += rows
            for row in rows:
                row["part"] = number
                if row.get("blob") is not None:
                    # Beside the JSON, where neither side has to look through it for what needs escaping.
                    blobs.append(row["blob"])
                    row["blob"] = len(blobs)
    params = {"parts": to_json(heads).decode(), "writes": to_json(writes).decode(), "blobs": blobs or None}
    (trip,) = await (await connection.execute(SQL["make_trip"], params)).fetchall()
    return {row["taken"]: parts[row["taken"]].answered(row, trip["now"]) for row in trip["answers"]}
