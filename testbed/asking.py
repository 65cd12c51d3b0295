"""Workflows that wait for a person or a time, in places where the wait or the answer could go astray."""

import asyncio
from collections import Counter
from datetime import timedelta

from langchain_core.tools import tool
from langgraph.graph import START, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import interrupt
from pydantic import BaseModel

from copydesk_worker import workflow
from testbed.nested import FAILED, FALLBACK, asks_for, call, calls, forgiving, only
from testbed.workflows import State

RUNS = Counter()


def _racing(kit, ask):
    """Two tools of one node. The one that is first on one run is second on the next."""

    async def node(state):
        RUNS[kit.job.id] += 1
        first, asked = "delete" if RUNS[kit.job.id] % 2 else "read", asyncio.Event()

        @tool
        async def act(action: str) -> str:
            """Asks first."""
            if action != first:
                await asked.wait()
            try:
                return f"{action}: {await ask(action)}"
            finally:
                asked.set()

        wanted = asks_for(("act", {"action": "delete"}), ("act", {"action": "read"}))
        return {"replies": [each.content for each in await ToolNode([act]).ainvoke([wanted])]}

    return only(node)


@workflow("racing_tools")
def racing_tools(kit):
    async def ask(action):
        return interrupt(f"May I {action}?")

    return _racing(kit, ask)


@workflow("racing_subgraphs")
def racing_subgraphs(kit):
    inner = only(lambda state: {"text": interrupt(f"May I {state['text']}?")})

    async def ask(action):
        return (await inner.ainvoke({"text": action}))["text"]

    return _racing(kit, ask)


@workflow("fickle")
def fickle(kit):
    def node(state):
        RUNS[kit.job.id] += 1
        return {"replies": [interrupt(f"Pay {min(RUNS[kit.job.id], 2)}00?")]}

    return only(node)


class Cups(BaseModel):
    cups: int


@workflow("typed")
def typed(kit):
    return only(lambda state: {"replies": [interrupt("How many?", response_schema=Cups).cups]})


@workflow("gated_inside")
def gated_inside(kit):
    inner = calls(kit).builder.compile(interrupt_before=["two"], interrupt_after=["two"])
    return forgiving(inner.ainvoke)


@workflow("gated_beside_a_question")
def gated_beside_a_question(kit):
    graph = StateGraph(State).add_node("inner", calls(kit).builder.compile(interrupt_before=["two"]))
    graph.add_node("ask", lambda state: {"replies": [interrupt("Tea?")]})
    return graph.add_edge(START, "inner").add_edge(START, "ask")


@workflow("asks_beside_a_call")
def asks_beside_a_call(kit):
    paying = calls(kit)

    async def ask(state):
        # Until the test has seen the call beside this one in flight.
        while not await kit.store.aget(("test",), "go"):
            await asyncio.sleep(0.05)
        return {"replies": [interrupt("Tea?")]}

    async def node(state):
        found = await asyncio.gather(paying.ainvoke({"text": ""}), only(ask).ainvoke({"text": ""}))
        return {"replies": [text for each in found for text in each["replies"]]}

    return only(node)


@workflow("go")
def go(kit):
    return only(lambda state: kit.store.put(("test",), "go", {}))


@workflow("napping")
def napping(kit):
    def nap(state):
        kit.defer(timedelta(hours=1))
        kit.defer(timedelta(hours=2))
        return {"replies": [call(kit, "one")]}

    return forgiving(only(nap).ainvoke)


def _catching(kit, wait):
    """`kit.job.input` says where the wait is caught."""

    def plainly(state):
        try:
            return {"replies": [wait()]}
        except Exception:
            return {"replies": [call(kit, FALLBACK)]}

    def barely(state):
        try:
            return {"replies": [wait()]}
        except BaseException:
            return FAILED

    async def then_paying(state):
        inner = only(lambda state: {"replies": [wait()]})
        (found,) = await asyncio.gather(inner.ainvoke({"text": ""}), return_exceptions=True)
        return found if type(found) is dict else {"replies": [await kit.model().ainvoke(FALLBACK)]}

    unsaved = only(lambda state: {"replies": [wait()]}).builder.compile(checkpointer=False)
    graph = StateGraph(State).add_node(plainly).add_node(barely).add_node(then_paying)
    graph.add_node("nested", forgiving(only(lambda state: {"replies": [wait()]}).ainvoke))
    graph.add_node("unsaved", forgiving(unsaved.ainvoke))
    return graph.add_conditional_edges(START, lambda _: kit.job.input["text"])


workflow("catches_a_question")(lambda kit: _catching(kit, lambda: interrupt("Tea?")))
workflow("catches_a_hold")(lambda kit: _catching(kit, lambda: kit.hold("tasting", {"tea": "oolong"})))
workflow("catches_a_deferral")(lambda kit: _catching(kit, lambda: kit.defer(timedelta(hours=1))))
