"""What each site already has, as the kit offers it."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from itertools import chain, zip_longest
from typing import Any

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.base.process_pool import Runner
from copydesk_core.inventory import words
from copydesk_core.inventory.comparison import Comparison, Index
from copydesk_core.inventory.likeness import Subject
from copydesk_core.inventory.records import READ_ONLY, KnownPost, SiteSync
from copydesk_core.jobs.records import Match
from copydesk_core.library.feeds import Entry
from copydesk_core.library.pages import Unreadable
from copydesk_core.settings.loading import Settings
from copydesk_worker.context import Wait, current
from copydesk_worker.outbound.breaker import Breaker, Paused
from copydesk_worker.services.sites import sitemap
from copydesk_worker.services.sites.meanings import Meanings, Vectors
from copydesk_worker.services.sites.service import Publishing
from copydesk_worker.services.sites.sync import GONE, Sync, as_found

_PAGE = 100
# The share of its cap on calls that a job's test for duplicates spends on titles that have no vector yet. Later jobs
# do the rest.
_FOR_VECTORS = 0.15


class Inventory:
    """Only inside a node. While a site is down the job waits, so pay for nothing in the node that asks it."""

    def __init__(self, settings: Settings, publishing: Publishing, pool: Runner, vectors: Vectors | None) -> None:
        self._sites, self._allow_hosts = settings.sites, settings.allow_hosts
        self._publishing, self._pool, self._vectors = publishing, pool, vectors
        self._turns = defaultdict[str, asyncio.Lock](asyncio.Lock)
        self._breakers = defaultdict[str, Breaker](Breaker)

    def is_read_only(self, site: str) -> bool:
        return site in self._sites and self._sites[site].provider == READ_ONLY

    async def sync(self, site: str, *, full: bool = False) -> SiteSync:
        """Read what has changed and what is gone or, with `full`, every post again."""
        report = await self._sync(site, whole=True, full=full)
        if meanings := self._meanings(site):
            await meanings.fill()
        return report

    async def fresh(self, site: str) -> SiteSync:
        """Read what has changed, unless that was done a moment ago and after this job was queued."""
        return await self._sync(site, whole=False, full=False)

    async def reread(self, site: str, id: str) -> KnownPost | None:
        """One post as the site has it now. None if it is no longer live."""
        sync = Sync(current(), site, self._pool)
        if not self.is_read_only(site):
            post = await self._publishing.live(site, id)
            await (sync.put([as_found(post)]) if post else sync.remove(id))
        elif known := await self.post(site, id):
            async with self._reader(site) as reader:
                (page,) = await reader.posts([Entry(id, title=known.title, published=known.published_at)])
            if isinstance(page, Unreadable) and page.status in GONE:
                await sync.remove(id)
        return await self.post(site, id)

    async def post(self, site: str, id: str) -> KnownPost | None:
        return next(iter(await self._posts("known_post", site=site, id=id)), None)

    async def posts(self, site: str) -> AsyncIterator[KnownPost]:
        after = ""
        while page := await self._posts("known_posts", site=site, after=after, limit=_PAGE):
            for post in page:
                yield post
            after = page[-1].id

    async def at(self, address: str) -> KnownPost | None:
        """On any site."""
        return next(iter(await self._posts("known_posts_at", link=address)), None)

    async def titles(self, site: str, limit: int) -> list[str]:
        """Of a larger site, a sample."""
        return [row["title"] for row in await self._ask("post_titles", site=site, limit=limit)]

    async def typical(self, site: str, script: str | None, limit: int) -> list[KnownPost]:
        """The newest in Chinese, Japanese or Korean or, for None, in none of these. People's come before ours."""
        return await self._posts("posts_to_imitate", site=site, script=script, limit=limit)

    async def related(
        self, site: str, title: str, text: str = "", *, limit: int = 10, by_meaning: bool = False
    ) -> list[KnownPost]:
        """The posts on what this is about, or on what it touches. The nearest come first."""
        weights = await asyncio.to_thread(words.weights, title, (), text)
        rows = await self._ask("subjects_with_terms", site=site, before=None, terms=list(weights), with_topics=False)
        index = await asyncio.to_thread(Index, rows, set(weights))
        by_words = [rows[place]["id"] for place in index.nearest(weights, limit)]
        meanings = self._meanings(site) if by_meaning else None
        near = await meanings.nearness([title], with_topics=False) if meanings else []
        # Two by words for each by meaning, which goes by the titles alone.
        turns = zip_longest(by_words[::2], by_words[1::2], near[0] if near else ())
        return await self._posts("posts_of_subjects", ids=list(dict.fromkeys(filter(None, chain(*turns))))[:limit])

    async def repeated(
        self,
        site: str,
        topics: Sequence[str],
        *,
        language: str | None = None,
        with_topics: bool = False,
        by_meaning: bool = False,
    ) -> list[list[Match]]:
        """For each topic, the posts that it duplicates. `with_topics` adds the earlier jobs, and the earlier topics."""
        subjects = [Subject.of_topic(topic, language) for topic in topics]
        comparison = Comparison(site, subjects, topics if with_topics else ())
        wanted = {"before": current().job.id, "terms": comparison.terms, "with_topics": with_topics}
        rows = await self._ask("subjects_with_terms", site=site, **wanted)
        near = []
        if by_meaning and (meanings := self._meanings(site)):
            async with self._turn(site):
                await meanings.fill(current().job.profile.max_calls * _FOR_VECTORS)
            near = await meanings.nearness(topics, with_topics)
        (compared,) = await self._ask("compared_subjects", **await asyncio.to_thread(comparison.shortlist, rows, near))
        return await asyncio.to_thread(comparison.matches, compared)

    async def duplicates(self, site: str, topic: str, language: str | None = None) -> list[Match]:
        """What the running job would repeat. The site is asked whether it still has each."""
        await self.fresh(site)
        (matches,) = await self.repeated(site, [topic], language=language, with_topics=True, by_meaning=True)
        # After a restore from backup, the job's own post may be there.
        return [each for each in matches if each.job_id != current().job.id and await self._is_there(each)]

    async def _is_there(self, match: Match) -> bool:
        if match.post_id:
            return bool(await self.reread(match.site, match.post_id))
        if match.job_id and match.link:
            draft = await self._publishing.post_of(match.site, match.job_id)
            if not draft or draft.status == "trash":
                await self._ask("remove_topic", of=match.job_id)
                return False
        return True

    async def _sync(self, site: str, whole: bool, full: bool) -> SiteSync:
        self._publishing.check(site)
        sync = Sync(current(), site, self._pool)
        async with self._turn(site):
            if await sync.begin(self._sites[site], whole=whole, full=full):
                await (
                    self._from_lists(site, sync) if self.is_read_only(site) else sync.from_provider(self._publishing)
                )
        return sync.report

    async def _from_lists(self, site: str, sync: Sync) -> None:
        breaker = self._breakers[site]
        try:
            breaker.check()
            try:
                async with self._reader(site) as reader:
                    await sync.from_lists(reader)
            except Unreadable as error:
                if not error.passing:
                    raise JobFailure(Code.SITE_REJECTED, f"Site {site!r} cannot be read: {error}") from None
                raise breaker.failed(f"Site {site!r} is down ({error}).") from None
        except Paused as pause:
            current().leave(Wait("site", pause.seconds_away(), site, Code.SITE_UNAVAILABLE, str(pause)))
        breaker.worked()

    def _meanings(self, site: str) -> Meanings | None:
        return Meanings(current(), self._vectors, site, current().job.id) if self._vectors else None

    @asynccontextmanager
    async def _turn(self, site: str) -> AsyncIterator[None]:
        """So that a batch's jobs do not all do the same work. A large site is no fault of the job's."""
        with current().waiting():
            async with self._turns[site]:
                yield

    def _reader(self, site: str) -> AbstractAsyncContextManager[sitemap.Reader]:
        return sitemap.reader(dict(self._sites[site])["url"], self._allow_hosts, self._pool)

    async def _posts(self, statement: str, **params: Any) -> list[KnownPost]:
        return [KnownPost(**row) for row in await self._ask(statement, **params)]

    async def _ask(self, statement: str, **params: Any) -> list[dict[str, Any]]:
        return await current().query(statement, **params)
