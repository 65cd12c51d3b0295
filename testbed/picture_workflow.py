"""A workflow that asks for one picture, and says why it got none."""

from langchain_core.runnables import RunnableLambda

from copydesk_worker import Kit, NoPicture, workflow


@workflow("draws")
def draws(kit: Kit):
    async def node(input):
        try:
            return {"width": (await kit.pictures.make("paid", "A mill")).width}
        except NoPicture as error:
            return {"cause": str(error)}

    return RunnableLambda(node)
