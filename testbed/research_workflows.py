"""A plug-in that hands the kit's research back as the job's result."""

import asyncio
from dataclasses import asdict

from langchain_core.runnables import RunnableLambda

from copydesk_core.library.pages import Unreadable
from copydesk_worker import Kit, workflow


@workflow("searches")
def searches(kit: Kit):
    async def node(input):
        if input.get("pay_first"):
            await kit.model().ainvoke("a paid call")
        options = {"providers": input["providers"], "language": input.get("language", "en")}
        found = await asyncio.gather(*(kit.research.search(query, **options) for query in input["queries"]))
        if input.get("pay_after"):
            await kit.model().ainvoke("a paid call")
        return [[asdict(each) for each in results] for results in found]

    return RunnableLambda(node)


@workflow("reads")
def reads(kit: Kit):
    async def read(url):
        try:
            return asdict(await kit.research.read(url, "zh"))
        except Unreadable as error:
            return str(error)

    async def node(input):
        return await asyncio.gather(*map(read, input["urls"]))

    return RunnableLambda(node)


@workflow("looks_up")
def looks_up(kit: Kit):
    async def node(input):
        return {
            "any": await kit.library.has_document(),
            "found": [hit.source for hit in await kit.library.search(input["query"], limit=1)],
            "leading": [hit.source for hit in await kit.library.leading_passages(sources=input.get("named", []))],
        }

    return RunnableLambda(node)
