"""What this worker leaves alone for a while, and why. Each worker judges for itself, since the cause may be its own
key or its own network."""

import random
import time
from dataclasses import dataclass

import structlog

log = structlog.get_logger()

_FIRST = 2
_LONGEST = 60
_LONGEST_ASKED = 3600


@dataclass(frozen=True)
class Pause:
    cause: str
    until: float
    seconds: float = 0

    @property
    def left(self) -> float:
        return max(self.until - time.monotonic(), 0)

    def seconds_away(self) -> float:
        """How long a job waits in the queue. It varies, so that the jobs do not all come back at once."""
        return max(self.left, 1) * random.uniform(1, 1.5)


class Breaker:
    def __init__(self) -> None:
        self._last: dict[str, Pause] = {}

    def of(self, key: str) -> Pause | None:
        pause = self._last.get(key)
        return pause if pause and pause.left else None

    def failed(self, key: str, cause: str, retry_after: float | None = None) -> Pause:
        """Each pause is twice the last, until a request works. Requests that fail together count as one."""
        if pause := self.of(key):
            return pause
        seconds = min(self._last[key].seconds * 2, _LONGEST) if key in self._last else _FIRST
        seconds = max(seconds, min(retry_after or 0, _LONGEST_ASKED))
        log.warning("paused", cause=cause, seconds=round(seconds))
        self._last[key] = Pause(cause, time.monotonic() + seconds, seconds)
        return self._last[key]

    def worked(self, key: str) -> None:
        # A request that was sent before the pause began says nothing new.
        if not self.of(key):
            self._last.pop(key, None)
