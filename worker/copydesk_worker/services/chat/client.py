"""Takes a workflow's request to an endpoint that works, when the rate limit and the budget allow."""

import asyncio
import random
import time
from collections.abc import Mapping
from typing import Any

from pydantic_core import to_json
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.base.text import clean
from copydesk_core.settings.models import Limit, ModelSettings
from copydesk_core.settings.prices import Pricer
from copydesk_worker.context import Run, Wait, current
from copydesk_worker.outbound.faults import Fault, Kind
from copydesk_worker.outbound.metering import Meter
from copydesk_worker.outbound.rate_limit import Limiter, Ticket
from copydesk_worker.outbound.waits import PATIENCE, stand_in_line, wait_for_room
from copydesk_worker.services.chat.endpoints import Endpoint, Endpoints
from copydesk_worker.services.chat.http import post
from copydesk_worker.services.chat.outages import Outages
from copydesk_worker.services.chat.retries import converse
from copydesk_worker.services.chat.types import Completion, cap_of

# A budget can reserve only for a reply that has a cap.
CAP_UNDER_A_BUDGET = 4096
# What a tpm limit allows for a reply with no cap, until its size is known.
_USUAL_REPLY = 1000
_STALE_TURN = 2


class _Paused(Exception):
    """The endpoint is out. Start again with its fallback, or wait."""


class ChatClient:
    def __init__(self, endpoints: Endpoints, redis_url: str, worker_id: str) -> None:
        self.outages = Outages(endpoints)
        self.fleet_size = 1
        self.aside = False
        """Other workers can use an entry that this one cannot. The heartbeat keeps both up to date."""
        self._endpoints = endpoints
        models = {name: endpoint.settings for name, endpoint in endpoints.by_name.items()}
        self._pricers = {name: Pricer(model) for name, model in models.items()}
        self._worker_id = worker_id
        self._redis = Redis.from_url(redis_url, socket_timeout=2, socket_connect_timeout=2, retry=Retry(NoBackoff(), 0))
        self._every_limiter: dict[str, Limiter] = {}
        self._limiters = {name: self.new_limiter(name, limit) for name, limit in _limits(models).items()}

    def limiter_of(self, model: str) -> Limiter:
        return self._limiters[self._endpoints.by_name[model].settings.limit or model]

    def new_limiter(self, name: str, limit: Limit) -> Limiter:
        """The fleet shares the limit under this name."""
        self._every_limiter[name] = Limiter(name, limit, self._redis, self._worker_id, lambda: self.fleet_size)
        return self._every_limiter[name]

    def in_line(self) -> dict[str, int]:
        return {name: count for name, limiter in self._every_limiter.items() if (count := limiter.in_line)}

    async def complete(self, role: str, request: dict[str, Any]) -> Completion:
        run = current()
        wanted = self._endpoints.resolve(role, run.job.profile).name
        began = time.monotonic()
        while True:
            if endpoint := self.outages.stand_in(wanted):
                try:
                    return await self._converse(run, role, endpoint, request)
                except _Paused:
                    continue
            fault = self.outages.faults[wanted]
            # Long enough for the heartbeat to have told the fleet of the outage.
            wait = Wait("endpoint", seconds=2, waits_for=wanted, code=fault.code, message=str(fault))
            run.leave_if_free(wait)
            # A key that is wrong on this node alone may never mend. Repeating a step beats waiting for ever.
            if self.aside and time.monotonic() - began > PATIENCE:
                run.leave(wait)
            with run.waiting():
                await asyncio.sleep(0.5)

    async def _converse(self, run: Run, role: str, endpoint: Endpoint, request: dict[str, Any]) -> Completion:
        """A reply is settled once it has been judged, so that one which could not be used is a billed failure."""
        answered: list[Meter] = []

        def settle(failure: str | None = None) -> None:
            while answered:
                meter = answered.pop()
                if failure:
                    meter.unusable(failure)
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
                if fault.kind is Kind.REFUSED:
                    raise
                if fault.kind is Kind.BUSY:
                    continue
                with run.waiting():
                    # A lone 502 is too common to be worth a trial call, unless it was billed.
                    if fault.tokens or not (first and fault.kind is Kind.DOWN):
                        if await self.outages.is_to_blame(endpoint, fault):
                            raise _Paused from None
                        # The endpoint answered a trial both before and after this failure: the request is at fault.
                        if cleared:
                            raise JobFailure(fault.code, str(fault), passing=fault.kind is not Kind.BAD_KEY) from None
                        cleared = True
                    first = False
                    await asyncio.sleep(random.uniform(0.5, 1.5))

    async def _call(self, run: Run, role: str, endpoint: Endpoint, body: dict[str, Any]) -> tuple[Completion, Meter]:
        """One request: wait in line, reserve, send. The caller settles one that is answered."""
        limiter = self.limiter_of(endpoint.name)
        began = time.monotonic()
        while True:
            cap = cap_of(body)
            if run.budgeted and not cap:
                cap = body[endpoint.dialect.max_tokens_field] = min(CAP_UNDER_A_BUDGET, endpoint.settings.context // 4)
            pricer = self._pricers[endpoint.name]
            meter = Meter(role, endpoint.settings.name, pricer, to_json(clean(body)).decode(), cap or 0)
            with limiter.ticket(run.place, meter.prompt_tokens + (cap or _USUAL_REPLY)) as ticket:
                await stand_in_line(run, limiter, ticket)
                if endpoint.name in self.outages.faults:
                    raise _Paused
                answer = await run.reserve(meter.record())
                if answer == "ok":
                    try:
                        return await self._post(run, endpoint, body, meter, limiter, ticket), meter
                    except BaseException:
                        run.settle(meter.record())
                        raise
                ticket.tokens, ticket.refused = 0, True
            if answer == "unpriced":
                message = f"The budget is in money, but model {endpoint.name!r} has no price in its currency."
                raise JobFailure(Code.MODEL_NOT_PRICED, f"{message} Set its `price`.")
            await wait_for_room(run, answer, began)

    async def _post(
        self, run: Run, endpoint: Endpoint, body: dict[str, Any], meter: Meter, limiter: Limiter, ticket: Ticket
    ) -> Completion:
        # Calls whose reservations waited for Postgres would otherwise all go out together.
        if time.monotonic() - ticket.granted_at > _STALE_TURN and limiter.is_paced():
            limiter.to_the_back(ticket)
            await stand_in_line(run, limiter, ticket)
        try:
            reply = await post(endpoint, body)
        except Fault as fault:
            meter.failed(fault)
            if fault.kind is Kind.BUSY:
                limiter.refused(ticket, fault.retry_after)
            raise
        meter.answered(reply.tokens)
        limiter.pace.accepted(ticket.granted_at)
        self.outages.worked(endpoint)
        ticket.tokens = reply.tokens.input + reply.tokens.output
        return reply


def _limits(models: Mapping[str, ModelSettings]) -> dict[str, Limit]:
    """Entries that name one `limit` share it, at the lowest numbers that any of them states."""
    limits: dict[str, dict[str, Any]] = {}
    for name, model in models.items():
        limit = limits.setdefault(model.limit or name, {})
        for key, value in model.model_dump(include=set(Limit.model_fields), exclude_none=True).items():
            limit[key] = min(value, limit.get(key, value))
    return {name: Limit(**limit) for name, limit in limits.items()}
