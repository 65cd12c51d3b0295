"""Books a step's first call with the claim or the save before that step, so that the call need not wait for Postgres.

A booking that a killed worker leaves behind has to count, since nobody can tell whether its call went out. So one is
made only for a step that has lately begun with much the same call each time, and is taken back unless used at once.
"""

import asyncio
import time
import uuid
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

Call = dict[str, Any]
"""The parameters of `reserve_call`."""

# Seconds from the answer to the claim or save.
AT_ONCE = 0.1
# Seconds from its sending. The booking is also the fence in front of the call, and the worker may have been frozen.
FRESH = 0.5
_SAME = ("kind", "role", "model", "currency", "step", "capped")


@dataclass(eq=False)
class Advance:
    call: Call
    stands: bool | None = False
    """None while it is on its way, and if the answer was lost."""


class Habits:
    """A worker's: the call that each step began with the last time, and whether the one before was like it."""

    def __init__(self) -> None:
        self._last: dict[Hashable, tuple[Call, bool]] = {}

    def saw(self, step: Hashable, call: Call | None) -> None:
        last, _ = self._last.pop(step, (None, False))
        if call:
            self._last[step] = call, last is not None and _alike(last, call)

    def expected(self, step: Hashable) -> Call | None:
        call, is_usual = self._last.get(step, (None, False))
        return call if is_usual else None


class Advances:
    """One attempt's. It has at most one at a time."""

    def __init__(self, habits: Habits, take_back: Callable[[uuid.UUID], None]) -> None:
        self._habits, self._take_back = habits, take_back
        self._step: Hashable | None = None
        self._advance: Advance | None = None
        self._expiry: asyncio.TimerHandle | None = None
        self._sent_at = self._answered_at = 0.0

    @contextmanager
    def before(self, step: Hashable | None) -> Iterator[Advance | None]:
        """Around the claim or save, which takes along what this gives."""
        self.expire()
        call = self._habits.expected(step)
        advance, sent_at = Advance(call | {"id": uuid.uuid4()}) if call else None, time.monotonic()
        try:
            yield advance
        finally:
            self.expire()
            self._step, self._advance = step, advance
            self._sent_at, self._answered_at = sent_at, time.monotonic()
            if advance:
                self._expiry = asyncio.get_running_loop().call_later(AT_ONCE, self.expire)

    def use(self, call: Call) -> uuid.UUID | None:
        """The id under which this call has been booked, if it has."""
        now, advance = time.monotonic(), self._advance
        # How much of its time the booking has had. A step near the limit would waste many, so it forms no habit.
        spent = max((now - self._answered_at) / AT_ONCE, (now - self._sent_at) / FRESH)
        if self._step:
            self._habits.saw(self._step, call if spent < 0.5 and call["kind"] == "chat" else None)
        booked = advance.call["id"] if advance and advance.stands and spent < 1 and _alike(advance.call, call) else None
        if booked:
            self._advance = None
        self.drop()
        return booked

    def expire(self) -> None:
        if self._step:
            self._habits.saw(self._step, None)
        self.drop()

    def drop(self) -> None:
        """Without holding it against the step."""
        if self._expiry:
            self._expiry.cancel()
        if self._advance and self._advance.stands is not False:
            self._take_back(self._advance.call["id"])
        self._step = self._advance = self._expiry = None


def _alike(one: Call, other: Call) -> bool:
    """A call that is cut off keeps its booking's tokens, which are an estimate in any case."""
    tokens = one["input_tokens"], other["input_tokens"]
    return all(one[name] == other[name] for name in _SAME) and max(tokens) <= 1.1 * min(tokens)
