"""A query's embedding, for a search of the library."""

from functools import partial

from copydesk_core.base.errors import BadInput, Code, JobFailure, Unavailable
from copydesk_core.base.text import estimate_tokens
from copydesk_core.library.embeddings import ENTRY, embed
from copydesk_core.settings.models import ModelSettings
from copydesk_core.settings.prices import Pricer
from copydesk_worker.context import Run
from copydesk_worker.outbound.breaker import Breaker, Pause
from copydesk_worker.outbound.faults import Fault, Kind
from copydesk_worker.outbound.metered_call import metered_call, wait_out
from copydesk_worker.outbound.metering import Meter
from copydesk_worker.outbound.rate_limit import Limiter
from copydesk_worker.outbound.single_flight import SingleFlight, cache_key
from copydesk_worker.outbound.tokens import Tokens


class QueryVectors:
    def __init__(self, model: ModelSettings, limiter: Limiter, cache_hours: float) -> None:
        self.model = model
        self._limiter = limiter
        self._hours = cache_hours
        self._pricer = Pricer(model)
        self._pauses = Breaker()
        self._flights = SingleFlight[list[float] | Pause]()

    async def of(self, run: Run, text: str) -> list[float]:
        """Searching by words alone meanwhile would miss sources in other languages, and nobody would know."""
        key = cache_key("vector", self.model.base_url, self.model.name, self.model.extra_body, text)
        while isinstance(answer := await self._flights.share(run, key, partial(self._ask, run, key, text)), Pause):
            await wait_out(run, Code.MODEL_UNAVAILABLE, answer)
        return answer

    async def _ask(self, run: Run, key: str, text: str) -> list[float] | Pause:
        if cached := await run.cached([key], self._hours):
            return list(cached)
        meter = Meter(ENTRY, self.model.name, self._pricer, text, 0, kind="embedding")
        unpriced = JobFailure(
            Code.MODEL_NOT_PRICED,
            f"The budget is in money, but model {ENTRY!r} has no price in its currency. Set its `price`.",
        )
        paused = partial(self._pauses.of, ENTRY)
        turn = metered_call(run, self._limiter, meter, f"models.{ENTRY}", paused, unpriced, estimate_tokens(text))
        async with turn as ticket:
            if isinstance(ticket, Pause):
                return ticket
            try:
                embedded = await embed(self.model, [text])
            except Unavailable as error:
                meter.failed(Fault(Kind.DOWN, Code.MODEL_UNAVAILABLE, str(error)))
                return self._pauses.failed(ENTRY, str(error))
            except BadInput as error:
                meter.failed(Fault(Kind.REFUSED, Code.MODEL_REJECTED, str(error)))
                raise JobFailure(Code.MODEL_REJECTED, str(error)) from None
            meter.answered(Tokens(input=embedded.tokens))
            ticket.tokens = embedded.tokens
            self._pauses.worked(ENTRY)
            await run.cache(key, embedded.vectors[0])
            return embedded.vectors[0]
