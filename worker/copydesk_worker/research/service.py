"""Research, as the kit offers it."""

import asyncio
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial

from copydesk_core.cpu import CpuPool
from copydesk_core.embeddings import ENTRY
from copydesk_core.library.document import Document
from copydesk_core.pages import Pages, Unreadable
from copydesk_core.settings import Settings
from copydesk_core.text import clean
from copydesk_worker.context import Run, current
from copydesk_worker.models.wire import Wire
from copydesk_worker.research.library import Library
from copydesk_worker.research.results import WebResult
from copydesk_worker.research.search import WebSearch
from copydesk_worker.research.sharing import Flights, cache_key
from copydesk_worker.research.vectors import QueryVectors


class Research:
    """Only inside a node. Run several calls at once with `asyncio.gather`, without `return_exceptions`: a `TaskGroup`
    wraps a `JobFailure` in a group, which loses its code, and cancels searches that have been paid for."""

    def __init__(self, settings: Settings, wire: Wire) -> None:
        self.pool = CpuPool()
        self._settings = settings
        self._web = WebSearch(settings, wire)
        self._pages = Pages(settings.allow_hosts, self.pool)
        self._readings = Flights[Document | Unreadable]()
        model = settings.models.get(ENTRY)
        self.library = Library(QueryVectors(model, wire.limiter_of(ENTRY), settings.web_cache_hours) if model else None)

    async def search(self, query: str, *, providers: Sequence[str], language: str, limit: int = 5) -> list[WebResult]:
        """The results of the first of these `[search]` entries that answers. An empty list means that it found nothing.

        While none of them answers, the job waits: in the queue, or in its slot if this step has paid for a model's
        reply. So give searches a node of their own. Raises `JobFailure` if no wait could help."""
        return await self._web.search(query, providers, language, limit)

    async def read(self, url: str, language: str | None = None) -> Document:
        """The main text of a page. Raises `Unreadable`."""
        # A private page that another worker was allowed to read is not for this one.
        run, key = current(), cache_key("page", url, language, sorted(self._settings.allow_hosts))
        answer = await self._readings.share(run, key, partial(self._read, run, key, url, language))
        if isinstance(answer, Unreadable):
            raise Unreadable(str(answer), answer.passing)
        return answer

    async def close(self) -> None:
        await self._web.close()
        await self._pages.close()
        await asyncio.to_thread(self.pool.close)

    async def _read(self, run: Run, key: str, url: str, language: str | None) -> Document | Unreadable:
        if not (fields := await run.cached([key], self._settings.web_cache_hours)):
            try:
                # Each request has its own time limit. The rest is waiting behind other jobs' pages.
                with run.waiting():
                    fields = clean(asdict(await self._pages.read(url, language)))
            except Unreadable as error:
                return error
            await run.cache(key, fields)
        return Document(**fields | {"passages": [tuple(each) for each in fields["passages"]]})
