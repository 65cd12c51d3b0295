"""The endpoints that this worker cannot use at present. Unlike a `Breaker`'s pause, one ends with a trial call."""

import asyncio
from contextvars import Context

import structlog

from copydesk_core.settings.prices import with_fallbacks
from copydesk_worker.outbound.breaker import Paused, backoff
from copydesk_worker.outbound.faults import Fault, Kind
from copydesk_worker.services.chat.endpoints import Endpoint, Endpoints
from copydesk_worker.services.chat.http import post

log = structlog.get_logger()

_LONGEST_PAUSE = 15


class Outages:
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
