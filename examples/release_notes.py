"""A workflow whose result is an article, so `copydesk show`, `edit`, `revise`, `export` and `publish` work on it."""

from typing import TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import Command
from pydantic import BaseModel

from copydesk_worker import Kit, workflow


class Release(BaseModel):
    release: str
    changes: list[str]
    tags: list[str] = []


class Notes(TypedDict):
    title: str
    markdown: str


class State(Notes):
    release: str
    changes: list[str]
    wish: str


@workflow("release_notes", input=Release, result="article")
def release_notes(kit: Kit) -> StateGraph:
    def write(state: State) -> Notes:
        lines = ["Announce these changes to our customers, in Markdown, with no title.", *state["changes"]]
        if "wish" in state:
            lines += ["Your last draft:", state["markdown"], f"The editor asks: {state['wish']}"]
        return {"title": f"What is new in {state['release']}", "markdown": kit.model().invoke("\n".join(lines)).text}

    # A node of its own, because it runs again from its start after the decision.
    def review(state: State) -> Command:
        decision = kit.hold("review", {"title": state["title"], "markdown": state["markdown"]})
        if decision["action"] == "edit":
            return Command(goto="review", update={"markdown": decision["words"]})
        if decision["action"] == "revise":
            return Command(goto="write", update={"wish": decision["words"]})
        return Command(goto=END)

    graph = (
        StateGraph(State, output_schema=Notes).add_node(write).add_node(review, destinations=("write", "review", END))
    )
    return graph.add_edge(START, "write").add_edge("write", "review")
