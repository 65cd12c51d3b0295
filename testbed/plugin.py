"""A plug-in that uses all of the kit and every hook."""

import operator
import threading
import time
from datetime import timedelta
from itertools import chain
from typing import Annotated, TypedDict

from langchain.agents import create_agent
from langchain.agents.middleware import wrap_tool_call
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import ToolMessage
from langgraph.channels.delta import DeltaChannel
from langgraph.config import get_store
from langgraph.func import entrypoint, task
from langgraph.graph import START, StateGraph
from langgraph.types import interrupt
from langgraph_supervisor import create_supervisor
from pydantic import BaseModel

from copydesk_worker import Kit, WebResult, handler, middleware, search_provider, workflow

AGENTS = ("finder", "counter", "writer")


class Order(BaseModel):
    tea: str


class State(TypedDict, total=False):
    notes: Annotated[list, operator.add]
    order: Order


def _graph(*nodes, side_by_side=False):
    graph = StateGraph(State)
    for node in nodes if side_by_side else ():
        graph.add_node(node).add_edge(START, node.__name__)
    return graph if side_by_side else graph.add_sequence(nodes).add_edge(START, nodes[0].__name__)


@workflow("team")
def team(kit: Kit):
    agents = [create_agent(kit.model(), name=name, system_prompt=f"You are the {name}.") for name in AGENTS]
    return create_supervisor(agents, model=kit.model(), prompt="You are the supervisor.")


@workflow("sleepers")
def sleepers(kit: Kit):
    everybody = threading.Barrier(200)

    def sleep(state):
        everybody.wait(150)
        time.sleep(0.1)

    return _graph(sleep)


@workflow("interview")
def interview(kit: Kit):
    def prepare(state):
        return {"order": Order(tea=kit.model().invoke("prepare").text)}

    def question(state):
        first = interrupt("Hot or cold?")
        kit.model().invoke(f"between {first}")
        return {"notes": [state["order"].tea, first, interrupt("Milk?")]}

    return _graph(prepare, question)


@workflow("survey")
def survey(kit: Kit):
    def left(state):
        return {"notes": [interrupt("left")]}

    def right(state):
        return {"notes": [interrupt("right")]}

    return _graph(left, right, side_by_side=True)


class Forked(TypedDict):
    history: Annotated[list, DeltaChannel(lambda state, writes: [*state, *chain.from_iterable(writes)])]
    notes: Annotated[list, operator.add]


@workflow("forked")
def forked(kit: Kit):
    """A channel that is rebuilt from its writes, and then two calls side by side."""
    graph = StateGraph(Forked).add_node("begin", lambda state: {"history": ["begun"]}).add_edge(START, "begin")
    for side in ("left", "right"):
        graph.add_node(side, lambda state, side=side: {"notes": [kit.model().invoke(side).text]})
        graph.add_edge("begin", side)
    return graph


@workflow("shopping")
def shopping(kit: Kit):
    @task
    async def fetch():
        return ["tea"]

    @entrypoint()
    async def shop(input):
        basket = await fetch()
        basket.append("milk")
        return [*basket, interrupt("What else?")]

    return shop


@workflow("gated")
def gated(kit: Kit):
    def draft(state):
        return {"notes": ["drafted"]}

    def send(state):
        return {"notes": ["sent"]}

    def file(state):
        return {"notes": ["filed"]}

    return _graph(draft, send, file).compile(interrupt_before=["send"], interrupt_after=["send"])


@workflow("keeper")
def keeper(kit: Kit):
    def remember(state):
        before = kit.store.get(("teas",), "count")
        kit.store.put(("teas",), "count", {"n": before.value["n"] + 1 if before else 1})
        kit.artifacts.put("茶 notes.html", "<script>1</script>")

    async def recall(state):
        (item,) = await get_store().asearch(("teas",))
        return {"notes": [item.value["n"], (await kit.artifacts.aget("茶 notes.html")).decode()]}

    return _graph(remember, recall)


@workflow("patient")
def patient(kit: Kit):
    def poll(state):
        while not kit.store.get(("teas",), "count"):
            kit.defer(timedelta(seconds=1))

    async def pay(state):
        return {"notes": [(await kit.model().ainvoke("paid once")).text]}

    return _graph(poll, pay, side_by_side=True)


@handler
class Clumsy(BaseCallbackHandler):
    raise_error = True

    def on_chat_model_start(self, *_, **__):
        raise RuntimeError("the handler is broken")


@middleware
@wrap_tool_call
def guard(request, go_on):
    call = request.tool_call
    if "666" in str(call["args"]):
        return ToolMessage("Blocked.", tool_call_id=call["id"], status="error")
    if call["args"] == {"expression": "1 + 1"}:
        request = request.override(tool_call=call | {"args": {"expression": "2 + 2"}})
    return go_on(request)


@search_provider("acme")
def acme(query, language, limit):
    if query == "down":
        raise ConnectionError("acme is away")
    return [WebResult("https://acme.example/tea", "Acme", f"{query} in {language}")]
