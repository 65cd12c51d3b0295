"""Puts off Python's garbage collector while a worker fills up with jobs.

It runs whenever the heap has grown, and would take a third of their start to find that they are all alive.
"""

import gc
from collections import deque

# So many more jobs than a second ago.
_FILLING = 20
# Bounds both the garbage that can pile up, and the pause for the collection that follows.
_LONGEST_SECONDS = 8


class Collector:
    def __init__(self, tick: float) -> None:
        self._jobs = deque([0], maxlen=round(1 / tick))
        self._most_ticks = round(_LONGEST_SECONDS / tick)
        self._ticks = 0

    def note(self, jobs: int) -> None:
        """Call this every `tick` seconds."""
        self._jobs.append(jobs)
        if jobs - self._jobs[0] >= _FILLING and self._ticks < self._most_ticks:
            self._ticks += 1
            gc.disable()
        elif self._ticks:
            self._ticks = 0
            gc.enable()
