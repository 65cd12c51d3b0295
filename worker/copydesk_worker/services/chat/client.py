"""Takes a workflow's request to an endpoint that works, when the rate limit and the budget allow."""

import asyncio
import random
import time
from contextvars import Context
from functools import partial
from typing import Any

import structlog
from pydantic_core import to_json

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.base.text import clean
from copydesk_core.settings.prices import Pricer, with_fallbacks
from copydesk_worker.context import Run, Wait, current
from copydesk_worker.outbound.breaker import Paused, backoff
from copydesk_worker.outbound.faults import Fault, Kind
from copydesk_worker.outbound.metering import PATIENCE, Meter, metered_call, stand_in_line, unpriced_model
from copydesk_worker.outbound.rate_limit import Limiters
from copydesk_worker.services.chat.endpoints import Endpoint, Endpoints
from copydesk_worker.services.chat.http import post
from copydesk_worker.services.chat.retries import converse
from copydesk_worker.services.chat.types import Completion, cap_of

# A budget can reserve only for a reply that has a cap.
CAP_UNDER_A_BUDGET = 4096
_STALE_TURN = 2
log = structlog.get_logger()

_LONGEST_PAUSE = 15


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
        answered: list[Meter] = []

        def settle(failure: str | None = None) -> None:
            while answered:
                meter = answered.pop()
                meter.outcome = failure or meter.outcome
                run.settle(meter.record())

        async def send(body: dict[str, Any]) -> Completion:
            settle(Code.MODEL_BAD_REPLY)
            reply, meter = await self._send(run, role, endpoint, body)
            answered.append(meter)
            return reply

        try:
            return await converse(endpoint, request, send)
        except JobFailure as failure:
            settle(failure.code)
            raise
        finally:
            settle()

    async def _send(self, run: Run, role: str, endpoint: Endpoint, body: dict[str, Any]) -> tuple[Completion, Meter]:
        first, cleared = True, False
        while True:
            try:
                return await self._call(run, role, endpoint, body)
            except Fault as fault:
                if fault.kind is Kind.REJECTED:
                    raise
                if fault.kind is Kind.RATE_LIMITED:
                    continue
                with run.waiting():
                    # A lone 502 is too common to be worth a trial call, unless it was billed.
                    if fault.tokens or not (first and fault.kind is Kind.DOWN):
                        if await self.outages.is_to_blame(endpoint, fault):
                            raise Paused(str(fault)) from None
                        # The endpoint answered a trial both before and after this failure: the request is at fault.
                        if cleared:
                            raise JobFailure(fault.code, str(fault), passing=fault.kind is not Kind.NO_ACCESS) from None
                        cleared = True
                    first = False
                    await asyncio.sleep(random.uniform(0.5, 1.5))

    async def _call(self, run: Run, role: str, endpoint: Endpoint, body: dict[str, Any]) -> tuple[Completion, Meter]:
        """One request. The caller settles one that is answered."""

        def new_meter() -> Meter:
            cap = cap_of(body)
            if run.budgeted and not cap:
                cap = body[endpoint.dialect.max_tokens_field] = min(CAP_UNDER_A_BUDGET, endpoint.settings.context // 4)
            return Meter(role, endpoint.settings.name, self._pricers[name], to_json(clean(body)).decode(), cap or 0)

        name = endpoint.name
        limiter, check = self._limiters[name], partial(self.outages.check, name)
        call = metered_call(run, limiter, new_meter, unpriced_model(name), check, settle_answer=False)
        async with call as (meter, ticket):
            # Calls whose reservations waited for Postgres would otherwise all go out together.
            if time.monotonic() - ticket.granted_at > _STALE_TURN and limiter.is_paced():
                limiter.to_the_back(ticket)
                await stand_in_line(run, limiter, ticket)
            reply = await post(endpoint, body)
            meter.answered(reply.tokens)
        self.outages.worked(endpoint)
        return reply, meter


class Outages:
    """The endpoints that this worker cannot use now. Unlike a `Breaker`'s pause, one ends with a trial call."""

    def __init__(self, endpoints: Endpoints) -> None:
        self.faults: dict[str, Fault] = {}
        """Why each paused entry is paused. The heartbeat reads copies of it."""
        self.aside = False
        """Other workers can use an entry that this one cannot. The heartbeat keeps it up to date."""
        self._endpoints = endpoints.by_name
        self._settings = {name: endpoint.settings for name, endpoint in endpoints.by_name.items()}
        self._trials: dict[str, asyncio.Task[Fault | None]] = {}
        self._watches: dict[str, asyncio.Task[None]] = {}
        self._pauses: dict[str, float] = {}

    def stand_in(self, name: str) -> Endpoint | None:
        """The entry itself if it works, or else the first of its fallbacks that does."""
        working = (each for each in with_fallbacks(self._settings, name) if each not in self.faults)
        return next((self._endpoints[each] for each in working), None)

    def check(self, name: str) -> None:
        if name in self.faults:
            raise Paused(str(self.faults[name]))

    def worked(self, endpoint: Endpoint) -> None:
        self._pauses.pop(endpoint.name, None)

    async def is_to_blame(self, endpoint: Endpoint, fault: Fault) -> bool:
        """Whether the fault is the endpoint's and not the request's. If so, the endpoint is now paused."""
        name = endpoint.name
        # What is left of an account may pay for a trial call and for no real one.
        out = name in self.faults or fault.kind is Kind.NO_CREDIT or bool(await self._try(endpoint))
        if out and name not in self.faults:
            log.warning("endpoint paused", model=name, cause=str(fault))
            self.faults[name] = fault
            self._watches[name] = asyncio.create_task(self._watch(endpoint), context=Context())
        return out

    async def _watch(self, endpoint: Endpoint) -> None:
        name = endpoint.name
        while True:
            # Counted until a real call works, so that an endpoint that flaps is tried less and less often.
            self._pauses[name] = backoff(self._pauses.get(name, 0), _LONGEST_PAUSE)
            await asyncio.sleep(self._pauses[name])
            if not (fault := await self._try(endpoint)) or fault.kind is Kind.RATE_LIMITED:
                break
            self.faults[name] = fault
        del self.faults[name]
        log.info("endpoint is back", model=name)

    async def _try(self, endpoint: Endpoint) -> Fault | None:
        """Jobs that fail together share one trial call."""
        trial = self._trials.get(endpoint.name)
        if not trial or trial.done():
            trial = self._trials[endpoint.name] = asyncio.create_task(_trial_call(endpoint), context=Context())
        return await asyncio.shield(trial)


async def _trial_call(endpoint: Endpoint) -> Fault | None:
    body = {"model": endpoint.settings.name, "messages": [{"role": "user", "content": "Hi"}]}
    try:
        await post(endpoint, body | {endpoint.dialect.max_tokens_field: 16})
    except Fault as fault:
        # A 429 does not show that other requests work, so it clears the endpoint of nothing.
        return None if fault.kind is Kind.REJECTED else fault
    return None
