"""What one real article sent to Postgres, in a form that can be sent again for any other job."""

import pickle
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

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
    after_a_call: bool

    def text(self, rename: Callable[[bytes], bytes]) -> bytes:
        pieces = self.pieces.copy()
        pieces[1::2] = map(rename, pieces[1::2])
        return b"".join(pieces)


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
            connection, text = pickle.load(records)
            number = connections.setdefault(connection, len(connections))
            settled = set(_SETTLED.findall(text))
            messages.append(Message(number, _ID.split(text), bool(settled - calls)))
            calls |= settled
    return messages
