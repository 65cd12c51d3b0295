"""Pictures, as the kit offers them: within the entry's rate limit and the job's budget, and booked."""

import asyncio
import base64
import json
import os
import zlib
from functools import partial
from urllib.parse import quote

import aiohttp
from yarl import URL

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.base.process_pool import Died, Runner
from copydesk_core.base.validation import unknown
from copydesk_core.net.address_guard import Refused, guarded_session
from copydesk_core.net.redaction import Redactor
from copydesk_core.settings.images import ImageSettings
from copydesk_core.settings.loading import Settings
from copydesk_worker.context import current
from copydesk_worker.outbound import http
from copydesk_worker.outbound.faults import Fault, Kind
from copydesk_worker.outbound.metering import FlatMeter, metered_call
from copydesk_worker.outbound.rate_limit import Limiters
from copydesk_worker.services.images.resizing import NoPicture, Picture, resized

_TRIES = 3
_LONGEST_WAIT = 60
_PASSING = (429, 500, 502, 503)
_MOST_MB = 30


class Pictures:
    def __init__(self, settings: Settings, limiters: Limiters, redact: Redactor, pool: Runner) -> None:
        self._settings, self._redact, self._pool = settings, redact, pool
        self._limiters = {name: limiters.add(f"images.{name}", each) for name, each in settings.images.items()}

    async def make(self, entry: str, prompt: str) -> Picture:
        """Raises `NoPicture`. It is a paid call, so give it a node of its own."""
        if entry not in self._limiters:
            raise NoPicture(f"this worker has an {unknown('images entry', entry, self._limiters)}")
        tries_left = _TRIES
        while True:
            tries_left -= 1
            try:
                return await self._pool.run(resized, await self._fetch(entry, prompt, tries_left))
            except (TimeoutError, Died):
                raise NoPicture("it took too long") from None
            except Fault as fault:
                with current().waiting():
                    await asyncio.sleep(fault.retry_after or 1)

    async def _fetch(self, entry: str, prompt: str, tries_left: int) -> bytes:
        """A `Fault` is worth another try."""
        run, settings, name = current(), self._settings.images[entry], f"images.{entry}"
        new_meter = partial(FlatMeter, "image", entry, settings.price, settings.currency)
        unpriced = JobFailure(Code.MODEL_NOT_PRICED, f"The budget is not in the currency of {name}.price.")
        async with metered_call(run, self._limiters[entry], new_meter, unpriced, waits_for=name) as (meter, _):
            try:
                async with http.within(settings.timeout):
                    data = await self._generate(settings, prompt, seed=zlib.crc32(run.job.id.encode()) >> 1)
            except Fault as fault:
                if fault.status in _PASSING and tries_left and (fault.retry_after or 0) <= _LONGEST_WAIT:
                    raise
                # Only a service that answers with an error has surely billed nothing.
                fault.billed = fault.status is None
                # Booked here, so that a 429 which this job does not wait for holds up no other.
                meter.failed(fault)
                raise NoPicture(_cause(fault)) from None
            meter.answered()
        return data

    async def _generate(self, settings: ImageSettings, prompt: str, seed: int) -> bytes:
        key = os.environ.get(settings.api_key_env or "", "").strip()
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        send = partial(http.request, redact=self._redact, most_mb=_MOST_MB, headers=headers)
        base, model = settings.base_url.rstrip("/"), {"model": settings.name} if settings.name else {}
        try:
            if settings.provider == "pollinations":
                # It bills the same prompt and seed once, however often they are sent.
                width, height = settings.size.split("x")
                given = {"width": width, "height": height, "seed": seed} | model | settings.extra_body
                url = URL(f"{base}/image/{quote(prompt, safe='').replace('.', '%2E')}", encoded=True)
                query = {name: value if isinstance(value, str) else json.dumps(value) for name, value in given.items()}
                return self._checked(await send("GET", url, params=query)).body
            body = {"prompt": prompt, "n": 1, "size": settings.size} | model | settings.extra_body
            return await self._picture_in(self._checked(await send("POST", f"{base}/images/generations", json=body)))
        except (aiohttp.ClientError, ValueError) as error:
            raise http.unreached(error, self._redact) from None

    async def _picture_in(self, reply: http.Response) -> bytes:
        try:
            first = http.parse_json(reply.text)["data"][0]
            if inline := first.get("b64_json") or (first["url"].startswith("data:") and first["url"]):
                return base64.b64decode(inline.rpartition(",")[2])
            async with guarded_session(self._settings.allow_hosts) as session, session.get(first["url"]) as response:
                return self._checked(await http.received(response, _MOST_MB)).body
        except (Refused, Fault) as error:
            raise Fault(Kind.BAD_REPLY, f"its picture could not be fetched: {error}") from None
        except (LookupError, TypeError, AttributeError, ValueError):
            raise Fault(Kind.BAD_REPLY, "its reply holds no picture") from None

    def _checked(self, response: http.Response) -> http.Response:
        if response.status != 200:
            raise response.fault(self._redact)
        return response


def _cause(fault: Fault) -> str:
    if fault.status:
        return f"it answered {fault.status} {fault.detail}"
    return {Kind.DOWN: f"the connection failed ({fault})", Kind.TIMEOUT: "it took too long"}.get(fault.kind, str(fault))
