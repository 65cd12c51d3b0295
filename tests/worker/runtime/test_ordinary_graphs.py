"""Code that works in a script works as a workflow, also when it is resumed from a checkpoint."""

from typing import TypedDict

from langchain_core.runnables import RunnableLambda
from langgraph.func import entrypoint, task
from langgraph.graph import START, StateGraph
from langgraph.types import Send, interrupt
from pydantic import BaseModel, HttpUrl

from copydesk.schemas import bodies
from copydesk_worker import workflow
from copydesk_worker.testing import run_workflow


class Tea(BaseModel):
    name: str


class Links(BaseModel):
    urls: list[HttpUrl]


class Said(TypedDict):
    said: str


@workflow("functional")
def functional(kit):
    @task
    def choose():
        return kit.model().with_structured_output(Tea).invoke("Which?")

    @entrypoint()
    def order(input):
        tea = choose().result()
        return f"{interrupt('How?')} {tea.name}"

    return order


@workflow("sending")
def sending(kit):
    # A class that this module does not have.
    def pour(cup: bodies.Revision):
        return {"said": f"{interrupt('How?')} {cup.note}"}

    return (
        StateGraph(Said)
        .add_node(pour)
        .add_conditional_edges(START, lambda _: [Send("pour", bodies.Revision(note="oolong"))])
    )


@workflow("links", input=Links)
def links(kit):
    return RunnableLambda(lambda input: input["urls"])


def test_a_task_returns_a_model_of_the_plug_ins_own():
    assert run_workflow("functional", {}, model=['{"name": "oolong"}'], replies=["hot"]).result == "hot oolong"


def test_a_node_is_sent_a_model():
    assert run_workflow("sending", {}, replies=["hot"]).result == {"said": "hot oolong"}


def test_an_input_has_urls():
    assert run_workflow("links", {"urls": ["https://tea.example/a"]}).result == ["https://tea.example/a"]
