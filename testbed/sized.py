"""A plug-in that hands back a job's allowance, and the size of dossier that follows from it."""

from langchain_core.runnables import RunnableLambda

from copydesk_worker import Kit, workflow
from copydesk_worker.workflows.article import dossier


@workflow("sized")
def sized(kit: Kit):
    async def node(input):
        roles = ["planner", "writer", "reviewer", "editor"]
        size, before = await dossier.size(kit, roles, 1000, 3000), await kit.allowance()
        # The dearest article that the size allows for: every call twice but the first, with long replies.
        for role in [*roles, *roles[1:]] if input.get("spend") else []:
            await kit.model(role).ainvoke("leaves " * ((size.tokens + 3000) // 2))
        return {"size": list(size), "tokens": before.tokens}

    return RunnableLambda(node)
