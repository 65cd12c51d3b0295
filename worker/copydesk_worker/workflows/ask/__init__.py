"""`ask`: an agent that answers a question, directly or with the job's skills."""

from typing import Any

from langchain.agents import create_agent
from langchain_core.runnables import Runnable

from copydesk_core.content.inputs import BUILT_IN, SERIAL_BY, AskInput
from copydesk_worker import Kit, workflow
from copydesk_worker.workflows.ask.answer import Answering
from copydesk_worker.workflows.ask.turns import Turns, UseSkills


@workflow("ask", input=AskInput, version=BUILT_IN["ask"][0], serial_by=SERIAL_BY["ask"])
def ask(kit: Kit) -> Runnable[Any, Any]:
    # The first is the outermost. So plug-ins see the job's tools, and a call that they change still finds its skill.
    middleware = [Answering(kit), Turns(kit), *kit.middleware, UseSkills(kit)]
    agent = create_agent(kit.model("ask"), middleware=middleware)
    return agent.copy({"output_channels": ["answer", "steps", "sources", "claims", "findings"]})
