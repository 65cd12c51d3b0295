"""Pictures, as the kit offers them: within the entry's rate limit and the job's budget, and booked."""

import asyncio
import zlib

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.base.process_pool import Died, Runner
from copydesk_core.base.validation import unknown
from copydesk_core.settings.loading import Settings
from copydesk_worker.context import current
from copydesk_worker.outbound.metered_call import metered_call
from copydesk_worker.outbound.metering import FlatMeter
from copydesk_worker.outbound.rate_limit import Ticket
from copydesk_worker.services.chat.client import ChatClient
from copydesk_worker.services.images.providers import Refusal, generate
from copydesk_worker.services.images.resizing import NoPicture, Picture, resized

_TRIES = 3
_LONGEST_WAIT = 60
_PASSING = (429, 500, 502, 503)


class Pictures:
    def __init__(self, settings: Settings, chat: ChatClient, pool: Runner) -> None:
        self._settings, self._pool = settings, pool
        self._limiters = {name: chat.new_limiter(f"images.{name}", each) for name, each in settings.images.items()}

    async def make(self, entry: str, prompt: str) -> Picture:
        """Raises `NoPicture`. It is a paid call, so give it a node of its own."""
        if entry not in self._limiters:
            raise NoPicture(f"this worker has an {unknown('images entry', entry, self._limiters)}")
        try:
            return await self._pool.run(resized, await self._fetch(entry, prompt, _TRIES))
        except (TimeoutError, Died):
            raise NoPicture("it took too long") from None

    async def _fetch(self, entry: str, prompt: str, tries: int) -> bytes:
        run, settings, limiter = current(), self._settings.images[entry], self._limiters[entry]
        meter = FlatMeter("image", entry, settings.price, settings.currency)
        unpriced = JobFailure(Code.MODEL_NOT_PRICED, f"The budget is not in the currency of images.{entry}.price.")
        async with metered_call(run, limiter, meter, f"images.{entry}", lambda: None, unpriced) as ticket:
            assert isinstance(ticket, Ticket)
            try:
                async with asyncio.timeout(settings.timeout):
                    data = await generate(
                        settings, prompt, zlib.crc32(run.job.id.encode()) >> 1, self._settings.allow_hosts
                    )
            except Refusal as refusal:
                meter.failed("refused", billed=False)
                wait = refusal.wait or 1
                if refusal.status not in _PASSING or tries == 1 or wait > _LONGEST_WAIT:
                    raise
                if refusal.status == 429:
                    limiter.refused(ticket, refusal.wait)
            except (NoPicture, TimeoutError):
                meter.failed("bad_reply", billed=True)
                raise
            else:
                meter.answered()
                limiter.pace.accepted(ticket.granted_at)
                return data
        with run.waiting():
            await asyncio.sleep(wait)
        return await self._fetch(entry, prompt, tries - 1)
