"""Whether a failure is the endpoint's fault, and when the endpoint is back. A trial call decides both."""

import asyncio
import random
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from contextvars import Context
from functools import partial
from typing import Any, TypeVar

import structlog

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.settings.prices import with_fallbacks
from copydesk_worker.context import Run
from copydesk_worker.outbound.breaker import Paused, backoff
from copydesk_worker.outbound.faults import Fault, Kind
from copydesk_worker.services.chat.dialects import send_learning
from copydesk_worker.services.chat.endpoints import Endpoint, Endpoints
from copydesk_worker.services.chat.http import post
from copydesk_worker.services.chat.request import Request

log = structlog.get_logger()

_LONGEST_PAUSE = 15
# A limit for the minute has let some call through by then.
LONGEST_BUSY = 65
_FORGOTTEN_AFTER = 600
# Told to come back later than this, a job is better off with the fallback.
_LONGEST_RETRY_AFTER = 300
TRIAL_CAP = 16

T = TypeVar("T")
TrialCall = Callable[[Endpoint], Coroutine[Any, Any, Fault | None]]


class Outages:
    """The endpoints that this worker cannot use now. Unlike a `Breaker`'s pause, one ends with a trial call."""

    def __init__(self, endpoints: Endpoints, trial_call: TrialCall | None = None) -> None:
        self.faults: dict[str, Fault] = {}
        """Why each paused entry is paused. The heartbeat reads copies of it."""
        self.aside = False
        """Other workers can use an entry that this one cannot. The heartbeat keeps it up to date."""
        self._endpoints = endpoints.by_name
        self._settings = {name: endpoint.settings for name, endpoint in endpoints.by_name.items()}
        self._trial_call = trial_call or _trial_call
        self._trials: dict[str, asyncio.Task[Fault | None]] = {}
        self._watches: dict[str, asyncio.Task[None]] = {}
        self._pauses: dict[str, float] = {}
        self._in_flight: dict[str, list[float]] = defaultdict(list)
        """When each open call was sent."""
        self._busy: dict[str, tuple[float, float]] = {}
        """Since when every answer has been a 429, and until when another would continue that run."""

    def stand_in(self, name: str) -> Endpoint | None:
        """The entry itself if it works, or else the first of its fallbacks that does."""
        working = (each for each in with_fallbacks(self._settings, name) if each not in self.faults)
        return next((self._endpoints[each] for each in working), None)

    def pause_of(self, name: str) -> float:
        """Seconds between trial calls, which grow as an outage lasts."""
        return self._pauses.get(name, 0)

    def check(self, name: str) -> None:
        if name in self.faults:
            raise Paused(str(self.faults[name]))

    @contextmanager
    def observing(self, name: str) -> Iterator[None]:
        """Around a job's request."""
        sent = time.monotonic()
        self._in_flight[name].append(sent)
        try:
            try:
                yield
            finally:
                self._in_flight[name].remove(sent)
        except Fault as fault:
            self._note_if_busy(name, fault)
            raise
        self._pauses.pop(name, None)
        self._busy.pop(name, None)

    async def persist(self, run: Run, endpoint: Endpoint, request: Callable[[], Awaitable[T]]) -> T:
        """Make a request until it is answered or refused, or the endpoint is `Paused`."""
        first, cleared = True, False
        while True:
            try:
                return await request()
            except Fault as fault:
                if fault.kind is Kind.REJECTED:
                    raise
                if fault.kind is Kind.RATE_LIMITED or fault.stale:
                    continue
                with run.waiting():
                    # A lone 502 is too common to be worth a trial call, unless it was billed.
                    if fault.tokens or not (first and fault.kind is Kind.DOWN):
                        if await self.is_to_blame(endpoint, fault):
                            raise Paused(str(fault)) from None
                        # The endpoint answered a trial both before and after this failure: the request is at fault.
                        if cleared:
                            raise JobFailure(fault.code, str(fault), passing=fault.kind is not Kind.NO_ACCESS) from None
                        cleared = True
                    first = False
                    await asyncio.sleep(random.uniform(0.5, 1.5))

    async def is_to_blame(self, endpoint: Endpoint, fault: Fault) -> bool:
        """Whether the fault is the endpoint's and not the request's. If so, the endpoint is now paused."""
        name = endpoint.name
        # What is left of an account may pay for a trial call and for no real one.
        if name not in self.faults and fault.kind is not Kind.NO_CREDIT:
            trial = await self._try(endpoint)
            # A trial that got no answer does not explain a refusal.
            if not trial or (fault.kind is Kind.REJECTED and trial.kind is not Kind.REJECTED and not trial.status):
                return False
        if name not in self.faults:
            log.warning("endpoint paused", model=name, cause=str(fault))
            self.faults[name] = fault
            self._watches[name] = asyncio.create_task(self._watch(endpoint), context=Context())
        return True

    def _note_if_busy(self, name: str, fault: Fault) -> None:
        """A rate limit that never lets a call through is a quota by another name, and the fault becomes one."""
        if fault.kind is not Kind.RATE_LIMITED or fault.tokens:
            return
        now, asked = time.monotonic(), fault.retry_after or 0
        since, until = self._busy.get(name, (now, now))
        since = since if now <= until else now
        self._busy[name] = since, now + asked + _FORGOTTEN_AFTER
        # An account that may make one call at a time is busy for as long as that call takes.
        at_work = any(now - sent > LONGEST_BUSY / 2 for sent in self._in_flight[name])
        too_late = asked > _LONGEST_RETRY_AFTER and self._settings[name].fallback
        if too_late or (now - since > LONGEST_BUSY and not at_work):
            fault.kind = Kind.NO_CREDIT

    async def _watch(self, endpoint: Endpoint) -> None:
        name = endpoint.name
        while True:
            # Counted until a real call works, so that an endpoint that flaps is tried less and less often.
            self._pauses[name] = backoff(self._pauses.get(name, 0), _LONGEST_PAUSE)
            await asyncio.sleep(self._pauses[name])
            if not (fault := await self._try(endpoint)):
                break
            self._note_if_busy(name, fault)
            if fault.kind is Kind.RATE_LIMITED and self.faults[name].code != Code.MODEL_RATE_LIMITED:
                break
            self.faults[name] = fault
        del self.faults[name]
        log.info("endpoint is back", model=name)

    async def _try(self, endpoint: Endpoint) -> Fault | None:
        """Jobs that fail together share one trial call."""
        trial = self._trials.get(endpoint.name)
        if not trial or trial.done():
            trial = self._trials[endpoint.name] = asyncio.create_task(self._trial_call(endpoint), context=Context())
        return await asyncio.shield(trial)


async def _trial_call(endpoint: Endpoint) -> Fault | None:
    """A 429 is a fault too: it does not show that other requests work."""
    fault = await _greet(endpoint, TRIAL_CAP)
    if fault and fault.kind is Kind.REJECTED:
        # Some thinking models refuse a small cap.
        return await _greet(endpoint, None)
    began = fault and fault.kind is Kind.DOWN and (fault.tokens or fault.code == Code.MODEL_BAD_REPLY)
    if began and endpoint.dialect.stream and not await _greet(endpoint, TRIAL_CAP, stream=False):
        # Either the endpoint has just come back, or it never ends a stream properly.
        if await _greet(endpoint, TRIAL_CAP):
            endpoint.dialect = endpoint.dialect.model_copy(update={"stream": False})
            log.warning("dialect changed after broken streams", model=endpoint.name, stream=False)
        return None
    return fault


async def _greet(endpoint: Endpoint, cap: int | None, *, stream: bool = True) -> Fault | None:
    asked = Request.of({"messages": [{"role": "user", "content": "Hi"}], "max_tokens": cap}, endpoint.settings)
    try:
        await send_learning(endpoint, asked, partial(post, endpoint, may_stream=stream))
    except Fault as fault:
        return fault
    return None
