"""The plug-in that the tests' workers load."""

import asyncio
import operator
import os
import re
import signal
import sys
import time
from typing import Annotated, TypedDict

from langchain_core.output_parsers import StrOutputParser
from langchain_core.prompts import ChatPromptTemplate
from langgraph.graph import START, StateGraph
from langgraph.types import interrupt
from pydantic import BaseModel, field_validator

from copydesk_worker import Kit, workflow

STEPS = ("one", "two", "three")


class Input(BaseModel):
    text: str = ""
    trouble: str = ""
    """What goes wrong in step two."""

    @field_validator("text")
    @classmethod
    def _only_code_knows_this(cls, text):
        if text == "forbidden":
            raise ValueError("that word is forbidden")
        return text


class State(TypedDict):
    text: str
    trouble: str
    replies: Annotated[list[str], operator.add]


async def _make_trouble(kit, trouble):
    match trouble:
        case "crash":
            os.kill(os.getpid(), signal.SIGKILL)
        case "hang":
            await asyncio.sleep(3600)
        case "ignore_cancel":
            while True:
                try:
                    await asyncio.sleep(3600)
                except asyncio.CancelledError:
                    continue
        case "block":
            time.sleep(3600)
        case "spin":
            re.match(r"(a+)+b", "a" * 64)
        case "exit":
            sys.exit(3)
        case "bug":
            raise KeyError("a bug")
        case "leak":
            raise RuntimeError(f"cannot use {os.environ['OPENAI_API_KEY']}")
        case "unstorable_error":
            raise ValueError("bad \x00 and \ud83d text")
        case "network":
            raise ConnectionResetError("the peer hung up")
        case "network_once" if kit.job.attempts == 1:
            raise TimeoutError
        case "sync_call":
            kit.model().invoke("from the loop")


def _chain(nodes):
    return StateGraph(State).add_sequence(nodes).add_edge(START, nodes[0][0])


@workflow("three_calls", input=Input, version=int(os.environ.get("THREE_CALLS_VERSION", 1)))
def three_calls(kit: Kit):
    model = kit.model()

    def step(name):
        async def node(state):
            if name == "two":
                await _make_trouble(kit, state["trouble"])
            reply = await model.ainvoke(f"{kit.job.id} {name} {time.time()} {state['text']}")
            if state["trouble"] == "unstorable_state":
                return {"replies": [reply.text], "text": "bad \x00 and \ud83d text"}
            return {"replies": [reply.text]}

        return name, node

    return _chain([step(name) for name in STEPS])


@workflow("sync_calls")
def sync_calls(kit: Kit):
    def node(state):
        return {"replies": [kit.model("helper").invoke(f"{kit.job.id} {name} sync").text for name in STEPS]}

    return _chain([("all", node)]).compile()


class Hoard(TypedDict, total=False):
    megabytes: list[float]
    one: list[str]
    two: list[str]
    three: str


@workflow("hoard")
def hoard(kit: Kit):
    """Each step makes a call, and fills a field of its own with so many megabytes."""

    def step(place, name):
        async def node(state):
            await kit.model().ainvoke(f"{kit.job.id} {name} hoard")
            text = os.urandom(int([*state["megabytes"], 0, 0][place] * 2**19)).hex()
            return {name: text if name == "three" else [text]}

        return f"fill_{name}", node

    graph = StateGraph(Hoard).add_sequence([step(place, name) for place, name in enumerate(STEPS)])
    return graph.add_edge(START, "fill_one")


@workflow("chain")
def chain(kit: Kit):
    return ChatPromptTemplate.from_template("Say {word}") | kit.model() | StrOutputParser()


@workflow("asks")
def asks(kit: Kit):
    return _chain([("ask", lambda state: {"text": interrupt("Which tea?")})])


@workflow("nested")
def nested(kit: Kit):
    """One node pays for a call, and then runs a subgraph that saves steps of its own."""

    async def call(name):
        return {"replies": [(await kit.model().ainvoke(f"{kit.job.id} {name} nested")).text]}

    async def inner_node(state):
        return await call("two")

    inner = _chain([("pass", lambda state: {}), ("call", inner_node)]).compile()

    async def outer(state):
        await call("one")
        return await inner.ainvoke(state)

    return _chain([("outer", outer)])
