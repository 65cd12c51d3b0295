"""A job's turn at a paid service, and its wait while the service is paused."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from copydesk_core.base.errors import JobFailure
from copydesk_worker.context import Run, Wait
from copydesk_worker.outbound.breaker import Pause
from copydesk_worker.outbound.metering import FlatMeter, Meter
from copydesk_worker.outbound.rate_limit import Limiter, Ticket
from copydesk_worker.outbound.waits import stand_in_line, wait_for_room


@asynccontextmanager
async def metered_call(
    run: Run,
    limiter: Limiter,
    meter: Meter | FlatMeter,
    name: str,
    paused: Callable[[], Pause | None],
    unpriced: JobFailure,
    tokens: int = 0,
) -> AsyncIterator[Ticket | Pause]:
    """Wait in line and reserve, unless the service is paused. Cache the answer inside the block: it settles
    the booking, and from then on the job feels free to leave."""
    began = time.monotonic()
    while not (pause := paused()):
        with limiter.ticket(run.place, tokens) as ticket:
            await stand_in_line(run, limiter, ticket, name, unless=paused)
            if paused() or not ticket.granted.done():
                continue
            answer = await run.reserve(meter.record())
            if answer == "ok":
                try:
                    yield ticket
                finally:
                    run.settle(meter.record())
                return
            ticket.tokens, ticket.refused = 0, True
        if answer == "unpriced":
            raise unpriced
        await wait_for_room(run, answer, began)
    yield pause


async def wait_out(run: Run, code: str, pause: Pause) -> None:
    """Go back to the queue. If this returns instead, try again."""
    run.leave_if_free(Wait("search", pause.seconds_away(), code=code, message=pause.cause))
    # The step has paid for a model's reply, which leaving would throw away, or still has a request in flight.
    with run.waiting():
        await asyncio.sleep(1)
