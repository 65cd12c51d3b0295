"""The article team: a supervisor over a researcher, a writer, a reviewer, and those who finish and publish."""

from collections.abc import Callable
from functools import partial
from typing import Any

from langgraph.graph import END, START, StateGraph

from copydesk_core.content.inputs import BUILT_IN, AcceptedArticle
from copydesk_worker import Kit, workflow
from copydesk_worker.workflows.article import supervisor
from copydesk_worker.workflows.article.state import ArticleState, Result, Start
from copydesk_worker.workflows.article.steps import (
    approval,
    editor,
    illustrator,
    planner,
    publisher,
    researcher,
    reviewer,
    seo,
    writer,
)


@workflow("article", input=AcceptedArticle, version=BUILT_IN["article"][0])
def article(kit: Kit) -> StateGraph[Any, Any, Any, Any]:
    graph = StateGraph(ArticleState, input_schema=Start, output_schema=Result)
    agents: dict[str, Callable[..., Any]] = {
        "planner": planner.plan,
        "outline_approval": approval.outline,
        "researcher": researcher.research,
        "writer": writer.write,
        "reviewer": reviewer.review,
        "editor": editor.assemble,
        "seo": seo.propose,
        "seo_check": seo.check,
        "illustrator": illustrator.describe,
        "picture": illustrator.draw,
        "approval": approval.article,
        "publisher": publisher.publish,
    }
    for name, agent in agents.items():
        graph.add_node(name, partial(agent, kit))
        graph.add_edge(name, "supervisor")
    graph.add_node("supervisor", partial(supervisor.supervise, kit), destinations=(*agents, END))
    graph.add_edge(START, "supervisor")
    return graph
