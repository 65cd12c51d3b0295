"""Sends the article to the site that its job or its profile names. Nothing that a model wrote has a say in which."""

from typing import Any

from copydesk_worker import Article, Kit
from copydesk_worker.workflows.article.state import ArticleState, as_published, brief
from copydesk_worker.workflows.article.steps import duplicates, trial


def is_due(kit: Kit, state: ArticleState) -> bool:
    site = brief(kit, state).site
    return bool(site and "post" not in state and not kit.inventory.is_read_only(site))


async def publish(kit: Kit, state: ArticleState) -> dict[str, Any]:
    # A replay or a retry can begin at this very step, with a profile that has come to say `live`, or on a site that
    # has come to have the topic.
    if trial.is_needed(kit, state) or duplicates.is_due(kit, state):
        return {}
    wanted = brief(kit, state)
    article = Article(kit.job.id, wanted, as_published(kit, state))
    return {"post": await kit.publishing.send(article, wanted.site or "", live=kit.job.profile.live)}
