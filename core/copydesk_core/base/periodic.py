"""Work that repeats on a thread of its own and outlives any fault."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable

import structlog

from copydesk_core.base.errors import Unavailable

log = structlog.get_logger()

_LONGEST_WAIT, _AFTER_A_FAULT = 60, 1


class Periodic(ABC):
    def __init__(self, interval: float, shared_by: Callable[[], int] = lambda: 1) -> None:
        """Where any of several processes can do the work for all, each does it that much less often."""
        self._interval, self._shared_by = interval, shared_by
        self._woken = threading.Event()
        self._told_to_stop = threading.Event()
        self._thread = threading.Thread(target=self._repeat, name=type(self).__name__, daemon=True)

    @abstractmethod
    def once(self) -> None: ...

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        """Do it now, and only once for any number of calls in the meantime."""
        self._woken.set()

    def stop(self, timeout: float) -> None:
        """Do it one last time."""
        self._told_to_stop.set()
        self.wake()
        self._thread.join(timeout)

    @property
    def stopped(self) -> bool:
        return not self._thread.is_alive()

    @property
    def _stopping(self) -> bool:
        return self._told_to_stop.is_set()

    def _repeat(self) -> None:
        failing = False
        while True:
            self._woken.clear()
            last = self._stopping
            try:
                self.once()
                failing = False
            except Exception as error:
                if not failing:
                    bug = not isinstance(error, Unavailable)
                    log.warning("will keep trying", task=self._thread.name, error=str(error), exc_info=bug)
                failing = True
            if last:
                return
            self._woken.wait(min(self._interval * self._shared_by(), _AFTER_A_FAULT if failing else _LONGEST_WAIT))
