"""Publishing, as the kit offers it."""

import asyncio
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import aiohttp
import httpx

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.base.text import clean
from copydesk_core.base.validation import unknown
from copydesk_core.content.article import Post
from copydesk_core.content.inputs import brief_of
from copydesk_core.content.results import article_of
from copydesk_core.net.redaction import Redactor
from copydesk_core.settings.sites import SiteEntry
from copydesk_worker.context import Wait, current
from copydesk_worker.outbound.breaker import Breaker, Paused
from copydesk_worker.services.sites.article import Article
from copydesk_worker.services.sites.create_once import Posting
from copydesk_worker.services.sites.http import SiteDown
from copydesk_worker.services.sites.interface import Site, open_site

# Shared hosting has only a few PHP processes, and the site's readers need them too.
_AT_ONCE = 2


class Publishing:
    def __init__(self, sites: Mapping[str, SiteEntry], redact: Redactor, allow_hosts: Sequence[str] = ()) -> None:
        self._redact, self._allow_hosts = redact, allow_hosts
        self._entries = sites
        # Each is opened when it is first needed, since plug-ins are loaded after the kit is made.
        self._sites: dict[str, Site] = {}
        self._turns = {name: asyncio.Semaphore(_AT_ONCE) for name in sites}
        self._breakers = {name: Breaker() for name in sites}

    def check(self, site: str) -> None:
        """Fails the job if this worker could not publish there."""
        if site not in self._entries:
            raise JobFailure(Code.SITE_NOT_CONFIGURED, f"This worker has an {unknown('site', site, self._entries)}.")
        if site not in self._sites:
            self._sites[site] = open_site(site, self._entries[site])

    async def probe(self, site: str) -> str:
        """What the site itself says of the login."""
        self.check(site)
        with _unreachable_as_down():
            return await self._sites[site].check()

    async def finished(self, job_id: str) -> Article:
        """Another job's article. Only one that is done has passed its review, or been approved by a person."""
        for row in await current().query("finished_job", of=job_id):
            if article_of(row):
                return Article(job_id, brief_of(row["workflow"], row["profile"], row["input"]), row["result"])
        raise JobFailure(Code.INVALID_INPUT, f"{job_id} is not a finished article.")

    async def send(self, article: Article, site: str, *, live: bool, force: bool = False) -> Post:
        """Create or update the article's post. While the site is down the job waits, so give this a node of its own."""
        self.check(site)
        run, entry, breaker = current(), self._entries[site], self._breakers[site]
        article = await article.with_private_hosts(self._allow_hosts)
        posting = Posting(run, self._sites[site], entry.pace, article)
        try:
            with run.waiting():
                async with self._turns[site]:
                    breaker.check()
                    try:
                        with _unreachable_as_down():
                            post = await posting.send(live=live, force=force)
                    except SiteDown as error:
                        raise breaker.failed(f"Site {site!r} is down ({error}).", error.wait) from None
        except Paused as pause:
            run.leave(Wait("site", pause.seconds_away(), site, Code.SITE_UNAVAILABLE, str(pause)))
        breaker.worked()
        post["notes"] = list(map(self._redact, post["notes"]))
        await run.query("attach_post", of=article.job_id, site=site, post=json.dumps(clean(post)))
        return post


@contextmanager
def _unreachable_as_down() -> Iterator[None]:
    """For a provider that brings an HTTP client of its own."""
    try:
        yield
    except (ConnectionError, TimeoutError, aiohttp.ClientConnectionError, httpx.TransportError) as error:
        raise SiteDown(str(error) or type(error).__name__) from None
