"""Gives the memory that a service no longer uses back to the system."""

import ctypes
import gc
import platform
import sys
import time

from copydesk_core.base.periodic import Periodic

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8
# Of a core.
_QUIET = 0.1
# A trim waits for this many times its own cost in other work, so that a large heap is walked seldom.
_WORK_PER_TRIM = 20
_MUCH = 1.25


def share_one_heap() -> None:
    """Before any thread starts. glibc would give each a heap, whose free room no other thread can use."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


class Trimmer(Periodic):
    """Python and glibc keep what a burst of work has freed. This returns it when the process falls quiet."""

    def __init__(self) -> None:
        super().__init__(interval=1)
        self._seen = self._due = 0.0
        self._size = self._objects = 0

    def once(self) -> None:
        before, self._seen = self._seen, time.process_time()
        if self._seen - before < _QUIET and (self._seen > self._due or self._has_changed()):
            forget_encodings()
            gc.collect()
            if _GLIBC:
                _GLIBC.malloc_trim(0)
            self._due = self._seen + max(_WORK_PER_TRIM * (time.process_time() - self._seen), 0.5)
            self._size, self._objects = _resident(), sys.getallocatedblocks()

    def _has_changed(self) -> bool:
        """Large texts cost little CPU. And the last trim may have come in mid-work, during a wait for Postgres."""
        return _resident() > self._size * _MUCH or sys.getallocatedblocks() * _MUCH < self._objects


def _resident() -> int:
    import psutil  # Only a service needs it.

    return psutil.Process().memory_info().rss


def forget_encodings() -> None:
    """chardet caches 25 MB of tables, which a service would keep for having read its settings."""
    if models := sys.modules.get("chardet.models"):
        for each in list(vars(models).values()):
            if hasattr(each, "cache_clear"):
                each.cache_clear()
