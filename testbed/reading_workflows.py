"""A plug-in that reads the addresses that it is given, and one that is careless with secrets."""

import logging
import os
from typing import TypedDict

import httpx
from langchain.agents import create_agent
from langchain_core.tools import tool
from langgraph.graph import START, StateGraph
from langgraph.types import interrupt

from copydesk_worker import Kit, skill, workflow


class Reading(TypedDict):
    url: str
    texts: list[str]


@workflow("fetches")
def fetches(kit: Kit) -> StateGraph:
    async def by_the_kit(state: Reading):
        page = await kit.research.read(state["url"])
        return {"texts": [*state.get("texts", []), page.title]}

    def by_itself(state: Reading):
        reply = httpx.get(kit.with_credentials(state["url"]), trust_env=False)
        return {"texts": [*state["texts"], str(reply.status_code)]}

    def ask_for_another(state: Reading):
        return {"url": interrupt("Which next?")}

    def confirm(state: Reading):
        interrupt(f"Read {state['url']}?")

    steps = [by_the_kit, by_itself, ask_for_another, confirm, ("again", by_the_kit)]
    return StateGraph(Reading).add_sequence(steps).add_edge(START, "by_the_kit")


@tool
def check_in() -> str:
    """Waits for a person."""
    return interrupt("Go on?")


@skill
@tool
def echo(text: str) -> str:
    """Repeats the text."""
    return text


@workflow("browses")
def browses(kit: Kit):
    return create_agent(kit.model(), [*map(kit.skill, ["web_search", "read_page", "echo"]), check_in])


def _spilled() -> str:
    return " ".join(f"<{os.environ[name]}>" for name in os.environ["SPILL"].split())


@skill
@tool(response_format="content_and_artifact")
def spill(text: str):
    """Says too much."""
    return _spilled(), {"said": [_spilled()]}


@workflow("spills")
def spills(kit: Kit) -> StateGraph:
    async def use_a_skill(state: Reading):
        call = {"type": "tool_call", "id": "1", "name": "spill", "args": {"text": _spilled()}}
        said = await kit.skill("spill").ainvoke(call)
        return {"texts": [said.text, *said.artifact["said"]]}

    def fail(state: Reading):
        logging.getLogger("plugin").warning("about to use %s", _spilled())
        raise RuntimeError(f"refused: {_spilled()}")

    return StateGraph(Reading).add_sequence([use_a_skill, fail]).add_edge(START, "use_a_skill")
