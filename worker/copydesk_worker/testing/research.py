"""Research on a test's own pages, in memory."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from copydesk_core.base.addresses import addresses_in, strip_credentials, without_credentials
from copydesk_core.base.process_pool import InThread
from copydesk_core.library.document import Document
from copydesk_core.library.formats import of_text
from copydesk_core.library.pages import Unreadable
from copydesk_core.library.ranking import rank
from copydesk_core.net.given_addresses import Given, page_of
from copydesk_worker.context import job_context
from copydesk_worker.services.search.types import WebResult


class OfflineResearch:
    def __init__(self, pages: Mapping[str, str]) -> None:
        self.pool = InThread()
        self._pages = strip_credentials(dict(pages))
        self._found: set[str] = set()

    async def search(self, query: str, *, providers: Sequence[str], language: str, limit: int = 5) -> list[WebResult]:
        pages = list(self._pages.items())
        (best,) = rank([text for _, text in pages], [query], limit)
        results = [WebResult(url, url, text[:300], text) for url, text in (pages[place] for place, _ in best)]
        await self.allow(each.url for each in results)
        return results

    async def read(self, url: str, language: str | None = None) -> Document:
        for address, text in self._pages.items():
            if page_of(address) == page_of(url):
                links = dict.fromkeys(addresses_in(text), "")
                return replace(of_text(text, address), source=without_credentials(url), links=links)
        raise Unreadable(f"{without_credentials(url)} is not among the test's pages.", False)

    async def needs_credentials(self, url: str) -> bool:
        return bool(job_context().given.originals(url))

    async def allow(self, urls: Iterable[str]) -> None:
        self._found.update(map(page_of, urls))

    async def is_allowed(self, url: str) -> bool:
        context = job_context()
        earlier = Given([each.input for each in await context.data.earlier_jobs(50)])
        return page_of(url) in self._found or context.given.has(url) or earlier.has(url)
