"""The graph that Aegra and copydesk both run. Each step's prompt holds the reply before it."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph

STEPS = ("research", "write", "review")


class State(TypedDict):
    topic: str
    replies: Annotated[list[str], operator.add]


def three_calls(model):
    def step(name):
        async def node(state):
            reply = await model.ainvoke("\n".join([f"{name}: {state['topic']}", *state["replies"][-1:]]))
            return {"replies": [reply.text]}

        return name, node

    return StateGraph(State).add_sequence([step(name) for name in STEPS]).add_edge(START, STEPS[0])
