"""`publish`: sends an article that is already finished to a site."""

from typing import Any

from langchain_core.runnables import Runnable, RunnableLambda

from copydesk_core.content.inputs import BUILT_IN, SERIAL_BY, PublishInput
from copydesk_worker import Article, Kit, workflow
from copydesk_worker.workflows.article.steps import trial


@workflow("publish", input=PublishInput, version=BUILT_IN["publish"][0], serial_by=SERIAL_BY["publish"])
def publish(kit: Kit) -> Runnable[Any, Any]:
    async def publisher(order: dict[str, Any]) -> dict[str, Any]:
        article = await kit.publishing.finished(order["job"])
        live = kit.job.profile.live if order["live"] is None else order["live"]
        if live and (findings := await _against_going_live(kit, article, order["site"])):
            kit.hold("review", {"title": article.result["title"], "job": article.job_id, "findings": findings})
        post = await kit.publishing.send(article, order["site"], live=live, force=order["force"])
        return {"title": article.result["title"], "post": post}

    return RunnableLambda(publisher)


async def _against_going_live(kit: Kit, article: Article, site: str) -> list[str]:
    """Whoever sends a batch need not have read it. So what only a model has approved needs that model's trial."""
    review, posts = article.typed.review, filter(None, [article.typed.post, *article.typed.other_posts])
    if not review or review["approved_by"] or not any(claim["checked_by"] == "model" for claim in review["claims"]):
        return []
    if any(post["site"] == site and post["status"] in ("publish", "future") for post in posts):
        return []
    kit.publishing.check(site)
    return await trial.findings(kit, review.get("reviewers", []))
