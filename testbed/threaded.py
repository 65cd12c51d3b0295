"""Graphs that keep a state from job to job."""

import asyncio
import operator
import os
from pathlib import Path
from typing import Annotated, TypedDict

from langgraph.channels import DeltaChannel
from langgraph.config import get_store
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import interrupt
from pydantic import BaseModel

from copydesk_worker import workflow
from copydesk_worker.upstream import checkpoint_ids


class Log(TypedDict, total=False):
    log: Annotated[list, operator.add]
    say: str
    user: str


class Deltas(TypedDict, total=False):
    log: Annotated[list, DeltaChannel(lambda log, writes: [*log, *(each for write in writes for each in write)])]
    say: str


async def first(state):
    return {"log": [f"1 {state['say']}"]}


async def second(state):
    """What it does is in the words: "wait NAME", "fail NAME", "ask", "ask twice", or "ahead" for a fast clock."""
    verb, _, name = state["say"].partition(" ")
    if verb == "wait":
        Path(f"{name}.began").write_text(str(os.getpid()))
        while not Path(name).exists():
            await asyncio.sleep(0.02)
    if verb == "fail" and not Path(name).exists():
        raise ValueError(name)
    if verb == "ahead":
        checkpoint_ids.come_after("2f000000-0000-6000-8000-000000000000")
    if verb == "ask":
        return {"log": [interrupt("Which tea?"), *([interrupt("How hot?")] if name else [])]}
    return {"log": [f"2 {state['say']}"]}


def steps(state=Log):
    return StateGraph(state).add_sequence([first, second]).add_edge(START, "first")


workflow("log")(lambda kit: steps())
workflow("log_by_user", serial_by="user")(lambda kit: steps())
workflow("deltas")(lambda kit: steps(Deltas))
workflow("nested_log")(lambda kit: StateGraph(Log).add_node("inner", steps().compile()).add_edge(START, "inner"))


@workflow("two_questions")
def two_questions(kit):
    graph = StateGraph(Log)
    for name in ("left", "right"):
        graph.add_node(name, lambda state, name=name: {"log": [f"{name} {interrupt(name)}"]}).add_edge(START, name)
    return graph


@workflow("chat")
def chat(kit):
    def answer(state, config):
        if state["messages"][-1].text == "pay":
            kit.model().invoke("Hello")
        return {"messages": [("ai", f"{len(state['messages'])} on {config['configurable']['thread_id']}")]}

    return StateGraph(MessagesState).add_node(answer).add_edge(START, "answer")


class Tally(BaseModel):
    say: str
    letters: int = 0


@workflow("tally", input=Tally)
def tally(kit):
    def count(state):
        return {"letters": state.letters + len(state.say)}

    return StateGraph(Tally).add_node(count).add_edge(START, "count")


class Memory(TypedDict, total=False):
    put: dict
    query: str
    found: list


@workflow("memory")
def memory(kit):
    async def recall(state):
        store = get_store()
        for key, value in state.get("put", {}).items():
            await store.aput(("memories", "ada"), key, value)
        items = await store.asearch(("memories",), query=state["query"])
        return {"found": [[item.key, item.score] for item in items]}

    return StateGraph(Memory).add_node(recall).add_edge(START, "recall")
