"""`copydesk.check`: the article's review, on a text that copydesk did not write."""

from functools import partial
from typing import Any

from langgraph.graph import END, START, StateGraph

from copydesk_core.content.inputs import BUILT_IN, CHECK, CHECK_NO_MODEL, CheckInput
from copydesk_worker import Kit, workflow
from copydesk_worker.workflows.article.route import STEPS
from copydesk_worker.workflows.check import reading, report
from copydesk_worker.workflows.check.state import CheckState, Report

_PAID = [step for step in STEPS if step.name in ("reviewer", "second_look")]


@workflow(CHECK, input=CheckInput, version=BUILT_IN[CHECK][0])
def check(kit: Kit) -> StateGraph[Any, Any, Any, Any]:
    def next_step(state: CheckState) -> str:
        return next((step.name for step in _PAID if step.due(kit, state)), "report")

    graph = _graph(kit, with_a_model=True)
    names = [step.name for step in _PAID]
    for step in _PAID:
        graph.add_node(step.name, partial(step.run, kit), input_schema=CheckState)
    for name in ("checks", *names):
        graph.add_conditional_edges(name, next_step, [*names, "report"])
    return graph


@workflow(CHECK_NO_MODEL, input=CheckInput, version=BUILT_IN[CHECK_NO_MODEL][0])
def check_no_model(kit: Kit) -> StateGraph[Any, Any, Any, Any]:
    return _graph(kit, with_a_model=False).add_edge("checks", "report")


def _graph(kit: Kit, with_a_model: bool) -> StateGraph[Any, Any, Any, Any]:
    graph: StateGraph[Any, Any, Any, Any] = StateGraph(CheckState, output_schema=Report)
    graph.add_node("evidence", partial(reading.prepare, kit, with_a_model))
    graph.add_node("checks", partial(reading.checked_in_code, kit, with_a_model))
    graph.add_node("report", partial(report.write, with_a_model))
    return graph.add_edge(START, "evidence").add_edge("evidence", "checks").add_edge("report", END)
