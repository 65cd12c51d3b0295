"""Workflows as two deploys have them. With RENAMED set, the node `approve` is called `confirm`."""

import os

from langgraph.graph import START, StateGraph
from langgraph.types import Send, interrupt

from copydesk_worker import workflow
from testbed.nested import forgiving, only
from testbed.workflows import State

NAME = "confirm" if os.environ.get("RENAMED") else "approve"


def _ask(state):
    return {"replies": [interrupt("Send it?")]}


def _graph(name, node=_ask):
    return StateGraph(State).add_node(name, node).add_node("send", lambda state: {"replies": ["sent"]})


def _line(name, node=_ask):
    return _graph(name, node).add_edge(START, name).add_edge(name, "send")


workflow("held")(lambda kit: _line(NAME))


@workflow("inside")
def inside(kit):
    return forgiving(lambda input: _line(NAME).compile().ainvoke(input))


@workflow("calling")
def calling(kit):
    graph = _graph(NAME, lambda state: {"replies": [kit.model().invoke("slowly").text]}).add_edge(NAME, "send")
    return graph.add_node("begin", lambda state: {}).add_edge(START, "begin").add_edge("begin", NAME)


@workflow("sent_to")
def sent_to(kit):
    return _graph(NAME).add_conditional_edges(START, lambda _: [Send(NAME, {})]).add_edge(NAME, "send")


@workflow("joined")
def joined(kit):
    """The renamed node has finished, and the join still waits for the other."""
    graph = _graph("ask").add_node(NAME, lambda state: {}).add_edge(START, "ask").add_edge(START, NAME)
    return graph.add_edge([NAME, "ask"], "send")


@workflow("past_it")
def past_it(kit):
    return (
        _graph("ask")
        .add_node(NAME, lambda state: {})
        .add_edge(START, NAME)
        .add_edge(NAME, "ask")
        .add_edge("ask", "send")
    )


@workflow("twice")
def twice(kit):
    return _line("ask", lambda state: {"replies": [interrupt("More?"), interrupt("More?")]})


@workflow("gated_subgraph")
def gated_subgraph(kit):
    inner = _line("draft", lambda state: {"replies": ["drafted"]}).compile(interrupt_after=["draft"])
    return only(inner)


@workflow("in_a_subgraph")
def in_a_subgraph(kit):
    return only(_line(NAME).compile())


workflow("versioned")(lambda kit: _line("approve"))
if NAME == "confirm" and not os.environ.get("ONE_VERSION"):
    workflow("versioned", version=2)(lambda kit: _line("confirm", lambda state: {"replies": ["second"]}))
