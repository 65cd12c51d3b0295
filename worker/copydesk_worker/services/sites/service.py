"""Publishing, as the kit offers it."""

import asyncio
import json
from collections.abc import Mapping, Sequence

from copydesk_core.base.addresses import strip_credentials
from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.base.validation import unknown
from copydesk_core.content.article import Post
from copydesk_core.content.inputs import AcceptedArticle
from copydesk_core.settings.profiles import ArticleStyle
from copydesk_core.settings.sites import SiteSettings
from copydesk_worker.context import Wait, current
from copydesk_worker.outbound.breaker import Breaker
from copydesk_worker.services.sites.create_once import Posting
from copydesk_worker.services.sites.wordpress.content import Article
from copydesk_worker.services.sites.wordpress.rest import Down, WordPress

# Shared hosting has only a few PHP processes, and the site's readers need them too.
_AT_ONCE = 2


class Publishing:
    def __init__(self, sites: Mapping[str, SiteSettings], allow_hosts: Sequence[str] = ()) -> None:
        self._allow_hosts = allow_hosts
        self._sites = {name: WordPress(name, settings) for name, settings in sites.items()}
        self._turns = {name: asyncio.Semaphore(_AT_ONCE) for name in sites}
        self._pauses = Breaker()

    def check(self, site: str) -> None:
        """Fails the job if this worker could not publish there."""
        if site not in self._sites:
            raise JobFailure(Code.SITE_NOT_CONFIGURED, f"This worker has an {unknown('site', site, self._sites)}.")
        self._sites[site].check()

    async def finished(self, job_id: str) -> Article:
        """Another job's article. Only one that is done has passed its review, or been approved by a person."""
        for row in await current().query("finished_article", of=job_id):
            defaults = {name: value for name, value in row["profile"].items() if name in ArticleStyle.model_fields}
            return Article(
                job_id, AcceptedArticle.model_validate(strip_credentials(defaults | row["input"])), row["result"]
            )
        raise JobFailure(Code.INVALID_INPUT, f"{job_id} is not a finished article.")

    async def send(self, article: Article, site: str, *, live: bool, force: bool = False) -> Post:
        """Create or update the article's post. While the site is down the job waits, so give this a node of its own."""
        self.check(site)
        run = current()
        article = await article.with_private_hosts(self._allow_hosts)
        with run.waiting():
            async with self._turns[site]:
                if not (pause := self._pauses.of(site)):
                    try:
                        post = await Posting(run, self._sites[site], article).send(live=live, force=force)
                    except Down as error:
                        pause = self._pauses.failed(site, f"Site {site!r} is down ({error}).", error.wait)
        if pause:
            seconds = pause.seconds_away()
            run.leave(Wait("site", seconds, waits_for=site, code=Code.SITE_UNAVAILABLE, message=pause.cause))
        self._pauses.worked(site)
        await run.query("attach_post", of=article.job_id, site=site, post=json.dumps(post))
        return post
