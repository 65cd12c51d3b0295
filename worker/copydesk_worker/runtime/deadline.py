"""The time that an attempt has left."""

import time
from collections.abc import Iterator
from contextlib import contextmanager


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._at = time.monotonic() + seconds
        self._waits = 0
        self._waiting_since = 0.0

    def seconds_left(self) -> float:
        return self._at - (self._waiting_since if self._waits else time.monotonic())

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Stops the clock: an outage is not the job's fault."""
        if not self._waits:
            self._waiting_since = time.monotonic()
        self._waits += 1
        try:
            yield
        finally:
            self._waits -= 1
            if not self._waits:
                self._at += time.monotonic() - self._waiting_since
