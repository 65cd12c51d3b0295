"""How a job waits for a rate limit or a budget: in its slot at first, and then in the queue."""

import asyncio
import random
import time
from collections.abc import Callable

from copydesk_worker.context import Run, Wait
from copydesk_worker.outbound.rate_limit import Limiter, Ticket

# After this long in line, a job gives its slot to one that may not need this endpoint.
PATIENCE = 30


async def stand_in_line(
    run: Run, limiter: Limiter, ticket: Ticket, waits_for: str | None = None, unless: Callable[[], object] = bool
) -> None:
    began = time.monotonic()
    with run.waiting():
        while not ticket.granted.done() and not unless():
            if run.stopping or max(time.monotonic() - began, limiter.pace.hold) > PATIENCE:
                run.leave_if_free(Wait("rate_limit", max(limiter.pace.hold, random.uniform(5, 15)), waits_for))
            await asyncio.wait([ticket.granted], timeout=1)


async def wait_for_room(run: Run, answer: str, began: float) -> None:
    """After a reservation that was refused. When this returns, ask again."""
    if answer == "spent":
        run.leave(Wait("budget"))
    if run.stopping or time.monotonic() - began > PATIENCE:
        run.leave_if_free(Wait("reserved", seconds=random.uniform(5, 15)))
    with run.waiting():
        await asyncio.sleep(random.uniform(0.2, 1))
