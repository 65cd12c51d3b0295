"""The article team: a supervisor over those who research, plan, write, review, edit and publish."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, cast

from langgraph.graph import END, START, StateGraph
from langgraph.types import Command

from copydesk_core.content.inputs import BUILT_IN, AcceptedArticle
from copydesk_worker import Kit, workflow
from copydesk_worker.plugins.article_steps import ARTICLE_STEPS
from copydesk_worker.workflows.article.route import SUPERVISOR, Step, with_added
from copydesk_worker.workflows.article.state import NEW_DRAFT, ArticleState, Result, Start, as_published
from copydesk_worker.workflows.article.steps import added


@workflow("article", input=AcceptedArticle, version=BUILT_IN["article"][0], result="article")
def article(kit: Kit) -> StateGraph[Any, Any, Any, Any]:
    return team(kit, whole_route())


def whole_route() -> list[Step]:
    return with_added(ARTICLE_STEPS)


def team(kit: Kit, route: Sequence[Step], state: type[Any] = ArticleState) -> StateGraph[Any, Any, Any, Any]:
    """A workflow that starts from a finished article has steps of its own, and keeps more in its `state`."""
    undo = {key: value for step in route for key, value in step.undo.items()}
    nodes = {step.name: partial(_work, kit, route, step, undo) for step in route if step is not SUPERVISOR}
    graph = StateGraph(state, input_schema=Start, output_schema=Result)
    for name, node in nodes.items():
        graph.add_node(name, node, input_schema=state, destinations=(SUPERVISOR.name,))
    graph.add_node(SUPERVISOR.name, partial(_supervise, kit, route), input_schema=state, destinations=(*nodes, END))
    graph.add_edge(START, SUPERVISOR.name)
    return graph


async def _supervise(kit: Kit, route: Sequence[Step], state: ArticleState) -> Command[str]:
    """Every loop spends a counter in the state, so the graph ends."""
    update = _enlisted(route, state)
    for step in route:
        if not step.due(kit, state):
            continue
        if step is not SUPERVISOR:
            return Command(goto=step.name, update=update)
        if sent_back := await step.run(kit, state):
            return Command(goto=sent_back.goto, update=update | sent_back.update)
    return Command(goto=END, update=update | as_published(kit, state))


async def _work(
    kit: Kit, route: Sequence[Step], step: Step, undo: Mapping[str, Any], state: ArticleState
) -> Command[str]:
    update: dict[str, Any] = await added.called(step.run, kit, state)
    update = {**undo, **update} if update.pop(NEW_DRAFT, False) else update
    return Command(goto=_next(kit, route, cast(ArticleState, {**state, **update})), update=update)


def _next(kit: Kit, route: Sequence[Step], state: ArticleState) -> str:
    """Until there is an article, a step that is plainly due is spared the way over the supervisor, and its save."""
    # The supervisor meets the same error, once the step that has been paid for is saved.
    with suppress(Exception):
        for step in [] if _enlisted(route, state) else route:
            if step.due(kit, state):
                return step.name
            if step.name == "assembler":
                break
    return SUPERVISOR.name


def _enlisted(route: Sequence[Step], state: ArticleState) -> dict[str, Any]:
    return added.enlisted([step.name for step in route if step.name in ARTICLE_STEPS], state)
