"""Takes a query to the first provider that works, when its rate limit and the job's budget allow."""

import time
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial

from copydesk_core.base.addresses import has_credentials
from copydesk_core.base.errors import JobFailure
from copydesk_core.base.text import clean
from copydesk_core.base.validation import unknown
from copydesk_core.settings.loading import Settings
from copydesk_core.settings.search import PLUGIN
from copydesk_core.settings.secrets import redactor_of
from copydesk_worker.context import Run, current
from copydesk_worker.outbound.breaker import Breaker, Pause
from copydesk_worker.outbound.metered_call import metered_call, wait_out
from copydesk_worker.outbound.metering import FlatMeter
from copydesk_worker.outbound.single_flight import SingleFlight, cache_key
from copydesk_worker.services.chat.client import ChatClient
from copydesk_worker.services.search import types
from copydesk_worker.services.search.entry import Entry
from copydesk_worker.services.search.providers import Query, find
from copydesk_worker.services.search.types import DATED, Cause, SearchFault, WebResult

# The least that any provider takes: Wikipedia 300 characters, Tavily 20 results.
_LONGEST_QUERY = 300
_MOST_RESULTS = 20


class WebSearch:
    def __init__(self, settings: Settings, chat: ChatClient) -> None:
        self._hours = settings.web_cache_hours
        redact = redactor_of(settings)
        self._entries = {name: Entry(name, each, redact) for name, each in settings.search.items()}
        self._limiters = {name: chat.new_limiter(f"search.{name}", each) for name, each in settings.search.items()}
        self._pauses = Breaker()
        self._flights = SingleFlight[list[WebResult] | Pause]()

    async def search(self, text: str, providers: Sequence[str], language: str, limit: int) -> list[WebResult]:
        run, entries = current(), self._resolve(providers)
        query = Query(" ".join(clean(text).split())[:_LONGEST_QUERY], language, min(limit, _MOST_RESULTS))
        if not query.plain or limit < 1:
            return []
        key, work = cache_key("search", list(providers), query), partial(self._first_answer, run, entries, query)
        while isinstance(answer := await self._flights.share(run, key, work), Pause):
            await wait_out(run, types.UNAVAILABLE, answer)
        return list(answer)

    async def close(self) -> None:
        for entry in self._entries.values():
            await entry.close()

    def _resolve(self, providers: Sequence[str]) -> list[Entry]:
        if not providers:
            raise JobFailure(types.NOT_CONFIGURED, "No search provider is named.")
        for name in providers:
            if name not in self._entries:
                raise JobFailure(types.NOT_CONFIGURED, f"This worker has an {unknown('search', name, self._entries)}.")
        return [self._entries[name] for name in dict.fromkeys(providers)]

    async def _first_answer(self, run: Run, entries: Sequence[Entry], query: Query) -> list[WebResult] | Pause:
        # A stand-in's answer counts too, or a step that repeats after an outage would pay again.
        keys = [_key(entry, query) + owner for entry in entries for owner in (run.job.id, "")]
        if rows := await run.cached([each for key in keys for each in (DATED + key, key)], self._hours):
            return [WebResult(**row) for row in rows]
        causes, pauses, code = [], [], types.NOT_CONFIGURED
        for entry in entries:
            try:
                entry.check()
                answer = await self._ask(run, entry, query)
            except SearchFault as fault:
                causes.append(f"{entry.name} {fault}")
                code = types.REJECTED if fault.cause is Cause.REJECTED else code
                continue
            if not isinstance(answer, Pause):
                return answer
            causes.append(answer.cause)
            pauses.append(answer.until)
        message = f"No search provider can answer: {'; '.join(causes)}."
        if not pauses:
            raise JobFailure(code, message)
        return Pause(message, min(pauses))

    async def _ask(self, run: Run, entry: Entry, query: Query) -> list[WebResult] | Pause:
        """Raises only a fault that no wait would mend."""
        limiter = self._limiters[entry.name]
        meter = FlatMeter("search", entry.name, entry.settings.price, entry.settings.currency)
        name, site = f"search.{entry.name}", _site(entry, query)
        unpriced = JobFailure(
            types.NOT_PRICED,
            f"The budget is not in {entry.settings.currency}, the currency of {name}.price. "
            "Give that `price` in the models' `currency`.",
        )
        async with metered_call(run, limiter, meter, name, partial(self._pause, entry, query), unpriced) as ticket:
            if isinstance(ticket, Pause):
                return ticket
            try:
                results = await find(entry, query)
            except SearchFault as fault:
                meter.failed(fault.cause.name.lower(), billed=fault.cause is Cause.TIMEOUT)
                # One job's odd query must not keep the provider from all the others.
                if fault.cause is Cause.REJECTED:
                    raise
                if fault.cause is Cause.RATE_LIMITED:
                    limiter.refused(ticket, fault.retry_after)
                return self._pauses.failed(site, f"{entry.name} {fault}", fault.retry_after)
            meter.answered()
            limiter.pace.accepted(ticket.granted_at)
            self._pauses.worked(site)
            if results:
                # Without their credentials, results serve only this job, which keeps those apart.
                owner = run.job.id if any(has_credentials(each.url) for each in results) else ""
                await run.cache(DATED + _key(entry, query) + owner, [asdict(each.shown()) for each in results])
            return results

    def _pause(self, entry: Entry, query: Query) -> Pause | None:
        """This worker's own, or the hold that a 429 has put on the whole fleet."""
        hold = self._limiters[entry.name].pace.hold
        held = Pause(f"{entry.name} {Cause.RATE_LIMITED.value}", time.monotonic() + hold) if hold else None
        return self._pauses.of(_site(entry, query)) or held


def _site(entry: Entry, query: Query) -> str:
    """Each language's Wikipedia is a site of its own, and some languages have none."""
    return f"{entry.name} {entry.url(query.language)}"


def _key(entry: Entry, query: Query) -> str:
    provider = entry.settings.provider
    return cache_key("search", entry.name if provider == PLUGIN else provider, entry.url(query.language), query)
