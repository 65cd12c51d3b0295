"""What one real article sent to Postgres, in a form that can be sent again for any other job."""

import pickle
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from psycopg import AsyncClientCursor, AsyncConnection

from copydesk_core.ledger import SQL

FILE = "messages.pickle"
# While the article is recorded. After quicker calls, a worker would send some of its messages in another order.
CALL_SECONDS = 0.4

_ID = re.compile(rb"([a-z]+_[0-9a-f]{16}\b|[0-9a-f]{8}-?(?:[0-9a-f]{4}-?){3}[0-9a-f]{12})")
_SETTLED = re.compile(rb'"settle_call":\[\{[^}]*?"id":"([^"]+)"')


@dataclass
class Message:
    connection: int
    pieces: list[bytes]
    """Every second one is an id."""
    blobs: list[bytes] | None
    """Those of a trip, whose text is its other two parameters, a line each."""
    after_a_call: bool

    @property
    def size(self) -> int:
        return sum(map(len, self.pieces + (self.blobs or [])))

    async def send(self, connection: AsyncConnection, rename: Callable[[bytes], bytes]) -> bool:
        """Says whether Postgres took it, if it is a trip."""
        pieces = self.pieces.copy()
        pieces[1::2] = map(rename, pieces[1::2])
        text = b"".join(pieces)
        if self.blobs is None:
            await AsyncClientCursor(connection).execute(text)
            return True
        parts, writes = text.decode().split("\n")
        params = {"parts": parts, "writes": writes, "blobs": self.blobs or None}
        (trip,) = await (await connection.execute(SQL["make_trip"], params)).fetchall()
        return bool(trip["answers"])


@dataclass
class Recording:
    messages: list[Message]
    job: str
    batch: str
    worker: str
    token: str
    steps: int

    @property
    def waits(self) -> int:
        return sum(message.after_a_call for message in self.messages)

    def renamer(self, job: str, batch: str, worker: str) -> Callable[[bytes], bytes]:
        """Every other id gets a new ending, the same wherever it stands."""
        named = {self.job.encode(): job.encode(), self.batch.encode(): batch.encode()}
        named[self.worker.encode()] = worker.encode()
        ending = secrets.token_hex(4).encode()
        return lambda id: named.get(id) or id[:-8] + ending


def read_messages(file: Path) -> list[Message]:
    messages, connections, calls = [], {}, set()
    with file.open("rb") as records, suppress(EOFError):
        while True:
            connection, text, blobs = pickle.load(records)
            number = connections.setdefault(connection, len(connections))
            settled = set(_SETTLED.findall(text))
            messages.append(Message(number, _ID.split(text), blobs, bool(settled - calls)))
            calls |= settled
    return messages
