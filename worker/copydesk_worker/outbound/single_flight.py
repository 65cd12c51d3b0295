"""Work that is done once: for the fleet through the cache, and on this worker while it is in flight."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from copydesk_worker.context import Run, Wait

T = TypeVar("T")


def cache_key(kind: str, *parts: object) -> str:
    """A digest, since an address may hold a password."""
    return f"{kind}:{hashlib.sha256(ascii(parts).encode()).hexdigest()}"


class SingleFlight(Generic[T]):
    def __init__(self) -> None:
        self._open: dict[str, asyncio.Future[T]] = {}

    async def share(self, run: Run, key: str, work: Callable[[], Awaitable[T]]) -> T:
        """The first to ask does the work, as its own job. Whatever stops that job, such as its budget or a cancel,
        stops no other: the next takes over."""
        while flight := self._open.get(key):
            with run.waiting():
                await asyncio.wait([flight], timeout=1)
            if flight.done() and not flight.cancelled():
                return flight.result()
            if run.stopping:
                run.leave_if_free(Wait("search"))
        flight = self._open[key] = asyncio.Future()
        try:
            flight.set_result(await work())
            return flight.result()
        finally:
            flight.cancel()
            del self._open[key]
