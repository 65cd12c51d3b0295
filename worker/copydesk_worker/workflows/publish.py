"""`publish`: sends an article that is already finished to a site."""

from typing import Any

from langchain_core.runnables import Runnable, RunnableLambda

from copydesk_core.content.inputs import BUILT_IN, SERIAL_BY, PublishInput
from copydesk_worker import Kit, workflow


@workflow("publish", input=PublishInput, version=BUILT_IN["publish"][0], serial_by=SERIAL_BY["publish"])
def publish(kit: Kit) -> Runnable[Any, Any]:
    async def publisher(order: dict[str, Any]) -> dict[str, Any]:
        article = await kit.publishing.finished(order["job"])
        live = kit.job.profile.live if order["live"] is None else order["live"]
        post = await kit.publishing.send(article, order["site"], live=live, force=order["force"])
        return {"title": article.result["title"], "post": post}

    return RunnableLambda(publisher)
