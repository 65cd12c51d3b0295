"""What this worker leaves alone for a while, and why. Each worker judges for itself, since the cause may be its own
key or its own network."""

import random
import time

import structlog

log = structlog.get_logger()

_FIRST = 2
_LONGEST = 60
_LONGEST_ASKED = 3600


def backoff(last: float, longest: float, first: float = 1, asked: float | None = None) -> float:
    """Twice the last wait, which is zero after a request that worked, and no less than the service has asked for."""
    return max(min(last * 2 or first, longest), min(asked or 0, _LONGEST_ASKED))


class Paused(Exception):
    """The service is being left alone. Try the next one, or wait."""

    def __init__(self, cause: str, until: float = 0) -> None:
        super().__init__(cause)
        self.until = until

    def seconds_away(self) -> float:
        """How long a job waits in the queue. It varies, so that the jobs do not all come back at once."""
        return max(self.until - time.monotonic(), 1) * random.uniform(1, 1.5)


class Breaker:
    def __init__(self) -> None:
        self._cause = ""
        self._until = self._seconds = 0.0

    def check(self) -> None:
        if time.monotonic() < self._until:
            raise Paused(self._cause, self._until)

    def failed(self, cause: str, retry_after: float | None = None) -> Paused:
        """Requests that fail together count as one."""
        if time.monotonic() >= self._until:
            self._seconds = backoff(self._seconds, _LONGEST, _FIRST, retry_after)
            self._cause, self._until = cause, time.monotonic() + self._seconds
            log.warning("paused", cause=cause, seconds=round(self._seconds))
        return Paused(self._cause, self._until)

    def worked(self) -> None:
        # A request that was sent before the pause began says nothing new.
        if time.monotonic() >= self._until:
            self._seconds = 0
