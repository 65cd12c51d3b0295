"""One worker's calls under a rate limit. Asking about 5,000 costs no more than asking about 50."""

import asyncio
import time
from bisect import bisect_left, insort
from collections import deque
from dataclasses import dataclass, field
from itertools import count
from operator import attrgetter
from typing import Any

from copydesk_worker.context import Place

WINDOW = 61
"""A little over a minute, because calls do not arrive exactly as they were sent."""


@dataclass(eq=False)
class Ticket:
    place: Place
    tokens: int
    """An estimate, until the caller puts the true number in."""
    granted: asyncio.Future[None] = field(default_factory=asyncio.Future)
    granted_at: float = 0
    refused: bool = False
    turn: int | None = None
    """The fleet's number for it, under a limit of requests a minute."""
    number: int = field(default_factory=count().__next__)


class Line:
    """The tickets that wait."""

    _order = attrgetter("place", "number")

    def __init__(self) -> None:
        self.all: set[Ticket] = set()
        self._lanes: dict[str, list[Ticket]] = {}

    def add(self, ticket: Ticket) -> None:
        self.all.add(ticket)
        insort(self._lanes.setdefault(ticket.place.lane, []), ticket, key=self._order)

    def discard(self, ticket: Ticket) -> None:
        if ticket in self.all:
            self.all.remove(ticket)
            lane = self._lanes[ticket.place.lane]
            del lane[bisect_left(lane, self._order(ticket), key=self._order)]
            if not lane:
                del self._lanes[ticket.place.lane]

    def heads(self) -> dict[str, Ticket]:
        """The first of each lane."""
        return {name: lane[0] for name, lane in self._lanes.items()}


@dataclass
class Turn:
    at: float
    tokens: int = 0
    accepted: bool = False
    expired: bool = False


class Recent:
    """The turns of the last minute, and their totals."""

    def __init__(self) -> None:
        self.turns: deque[Turn] = deque()
        self._tokens = self._accepted = 0

    def add(self, tokens: int) -> Turn:
        self.turns.append(turn := Turn(time.monotonic()))
        self.count(turn, tokens, True)
        return turn

    def count(self, turn: Turn, tokens: int, accepted: bool) -> None:
        if not turn.expired:
            self._tokens += tokens - turn.tokens
            self._accepted += accepted - turn.accepted
            turn.tokens, turn.accepted = tokens, accepted

    def totals(self) -> dict[str, Any]:
        now, turns = time.monotonic(), self.turns
        while turns and turns[0].at < now - WINDOW:
            self.count(turns[0], 0, False)
            turns.popleft().expired = True
        return {"tokens": self._tokens, "accepted": self._accepted, "span": now - turns[0].at if turns else 0}
