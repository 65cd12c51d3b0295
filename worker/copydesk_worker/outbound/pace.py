"""The pace that a worker has learned from 429s, its own and the fleet's."""

import time

# After a 429 the fleet goes at the rate that the endpoint has lately accepted, and then 2% faster each second.
_GROWTH = 1.02
_FORGOTTEN_AFTER = 300
_SLOWEST_INTERVAL = 10
_LONGEST_OWN_HOLD = 8
_LONGEST_HOLD = 3600


class Pace:
    def __init__(self) -> None:
        self.cut_at = float("-inf")
        self._learned = 0.0
        self._hold_until = 0.0
        self._strikes = 0

    @property
    def interval(self) -> float:
        """Seconds between calls; zero if no 429 has been seen lately."""
        age = time.monotonic() - self.cut_at
        return self._learned / _GROWTH**age if age < _FORGOTTEN_AFTER else 0.0

    @property
    def hold(self) -> float:
        """Seconds for which nothing may be sent."""
        return max(self._hold_until - time.monotonic(), 0)

    def accepted(self, sent_at: float) -> None:
        if sent_at > self.cut_at:
            self._strikes = 0

    def refused(self, sent_at: float, retry_after: float | None, accepted_a_second: float) -> None:
        # Calls that were already on their way when the pace was cut tell nothing new.
        if sent_at > self.cut_at:
            self._strikes += 1
        hold = min(2.0 ** min(self._strikes - 1, 10), _LONGEST_OWN_HOLD) if retry_after is None else retry_after
        self.adopt(1 / max(accepted_a_second, 1 / _SLOWEST_INTERVAL), 0, min(hold, _LONGEST_HOLD))

    def adopt(self, interval: float, seconds_ago: float, hold: float) -> None:
        now = time.monotonic()
        self._hold_until = max(self._hold_until, now + hold)
        if now - seconds_ago >= self.cut_at:
            self._learned, self.cut_at = interval, now - seconds_ago
