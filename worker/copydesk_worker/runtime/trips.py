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
from copydesk_worker.runtime.advances import Advance
from copydesk_worker.upstream.tables import SAVER_STATEMENTS

# The bytes of values in one trip. Larger ones gain nothing by sharing, and would hold the others up.
MOST_BYTES = 2**21

_OF_CALLS = ("reserve_call", "settle_call", "unbook_call")
_NAMES = ("claim", "fence", *_OF_CALLS, "record_step", "record_tool_call", "put_marks", "finish")
_KNOWN: dict[str, tuple[str, list[str]]] = {SQL[name]: (name, []) for name in _NAMES} | SAVER_STATEMENTS
_TRIP = SQL["share_trip"].split("{blobs}")
_TRIP_WITH_CLAIMS = SQL["answer_after_commit"].replace("{trip}", SQL["share_trip"]).split("{blobs}")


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

    def answered(self, row: DictRow) -> list[DictRow]:
        """What its last statement would have returned."""
        if self.advance:
            self.advance.stands = row["booked"]
        if row["claim"]:
            return [row["claim"] | {"now": row["now"]}]
        if "finish" in self.rows:
            return [{"state": "done"}]
        return [{"answer": "ok"}] if "reserve_call" in self.rows else []


async def send(cursor: AsyncClientCursor[DictRow], parts: Sequence[Part]) -> dict[int, list[DictRow]]:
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
                    blobs.append(b"decode('%b', 'base64')" % b64encode(row["blob"]))
                    row["blob"] = len(blobs)
    start, end = _TRIP_WITH_CLAIMS if any("worker" in head for head in heads) else _TRIP
    call = cursor.mogrify(start, {"parts": to_json(heads).decode(), "writes": to_json(writes).decode()})
    await cursor.execute(b"".join([call.encode(), b",".join(blobs), end.encode()]))
    await cursor.set_result(-1)
    return {row["taken"]: parts[row["taken"]].answered(row) for row in await cursor.fetchall()}
