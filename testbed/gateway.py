"""Answers for the model server that behave like a gateway's limits."""

import threading
import time
from collections import deque

from testbed.model_server import refusal

BUSY = refusal(429, "Rate limit reached", "rate_limit_exceeded")


class SlidingWindow:
    """Allows `limit` requests in any `seconds`, and sends no Retry-After."""

    def __init__(self, limit, seconds=60):
        self._limit, self._seconds = limit, seconds
        self._lock = threading.Lock()
        self._recent = deque()
        self.accepted, self.refused = [], []

    def __call__(self, call):
        with self._lock:
            now = time.monotonic()
            while self._recent and self._recent[0] <= now - self._seconds:
                self._recent.popleft()
            if len(self._recent) >= self._limit:
                self.refused.append(call)
                return BUSY
            self._recent.append(now)
            self.accepted.append(call)
            return "fine"
