"""Takes a workflow's request to an endpoint that works, when the rate limit and the budget allow."""

import asyncio
import time
from functools import partial
from typing import Any

from pydantic_core import to_json

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.base.text import clean
from copydesk_core.settings.prices import Pricer
from copydesk_worker.context import Run, Wait, current
from copydesk_worker.outbound.breaker import Paused
from copydesk_worker.outbound.faults import Fault
from copydesk_worker.outbound.metering import PATIENCE, UNSENT, Meter, metered_call, stand_in_line, unpriced_model
from copydesk_worker.outbound.rate_limit import Limiters
from copydesk_worker.services.chat.endpoints import Endpoint, Endpoints
from copydesk_worker.services.chat.http import post
from copydesk_worker.services.chat.outages import Outages
from copydesk_worker.services.chat.retries import converse
from copydesk_worker.services.chat.types import Completion, cap_of

_STALE_TURN = 2


class ChatClient:
    def __init__(self, endpoints: Endpoints, limiters: Limiters) -> None:
        self.outages = Outages(endpoints)
        self._endpoints = endpoints
        self._limiters = limiters.of_model
        self._pricers = {name: Pricer(endpoint.settings) for name, endpoint in endpoints.by_name.items()}

    async def complete(self, role: str, request: dict[str, Any]) -> Completion:
        run = current()
        wanted = self._endpoints.resolve(role, run.job.profile).name
        began = time.monotonic()
        while True:
            if endpoint := self.outages.stand_in(wanted):
                try:
                    return await self._converse(run, role, endpoint, request)
                except Paused:
                    continue
            fault = self.outages.faults[wanted]
            # Long enough for the heartbeat to have told the fleet of the outage.
            wait = Wait("endpoint", seconds=2, waits_for=wanted, code=fault.code, message=str(fault))
            run.leave_if_free(wait)
            # A key that is wrong on this node alone may never mend. Repeating a step beats waiting for ever.
            if self.outages.aside and time.monotonic() - began > PATIENCE:
                run.leave(wait)
            with run.waiting():
                await asyncio.sleep(0.5)

    async def _converse(self, run: Run, role: str, endpoint: Endpoint, request: dict[str, Any]) -> Completion:
        """A reply is settled once it has been judged, so that one which could not be used is a billed failure."""
        answered: list[tuple[Completion, Meter]] = []

        def settle(failure: str | None = None) -> None:
            while answered:
                reply, meter = answered.pop()
                if failure and not reply.excused:
                    meter.outcome = failure
                run.settle(meter.record())

        async def send(body: dict[str, Any]) -> Completion:
            settle(Code.MODEL_BAD_REPLY)
            answered.append(await self.outages.persist(run, endpoint, partial(self._call, run, role, endpoint, body)))
            return answered[-1][0]

        async def appeal(fault: Fault) -> None:
            with run.waiting():
                if await self.outages.is_to_blame(endpoint, fault):
                    raise Paused(str(fault))

        try:
            return await converse(endpoint, request, send, appeal)
        except JobFailure as failure:
            settle(failure.code)
            raise
        finally:
            settle()

    async def _call(self, run: Run, role: str, endpoint: Endpoint, body: dict[str, Any]) -> tuple[Completion, Meter]:
        """One request. The caller settles one that is answered."""

        def new_meter() -> Meter:
            cap = cap_of(body)
            # A budget can reserve only for a reply that has a cap.
            if run.budgeted and not cap:
                cap = body[endpoint.dialect.max_tokens_field] = endpoint.reply_cap
            return Meter(role, endpoint.settings.name, self._pricers[name], to_json(clean(body)).decode(), cap or 0)

        name = endpoint.name
        limiter, check = self._limiters[name], partial(self.outages.check, name)
        call = metered_call(run, limiter, new_meter, unpriced_model(name), check, settle_answer=False)
        async with call as (meter, ticket):
            # Calls whose reservations waited for Postgres would otherwise all go out together.
            if time.monotonic() - ticket.granted_at > _STALE_TURN and limiter.is_paced():
                limiter.to_the_back(ticket)
                if_cut_off, meter.outcome = meter.outcome, UNSENT
                await stand_in_line(run, limiter, ticket)
                meter.outcome = if_cut_off
            limiter.sending(ticket)
            with self.outages.observing(name):
                reply = await post(endpoint, body, reuse=True)
            meter.answered(reply.tokens)
        return reply, meter
