"""`chart`: a researcher and a chart maker, who hand the work back and forth until each point has a source."""

from functools import partial
from typing import Any

from langgraph.graph import START, StateGraph

from copydesk_core.content.inputs import BUILT_IN, ChartInput
from copydesk_worker import Kit, workflow
from copydesk_worker.workflows.chart import checker, maker, picture, researcher
from copydesk_worker.workflows.chart.state import ChartState, Result, Start


@workflow("chart", input=ChartInput, version=BUILT_IN["chart"][0])
def chart(kit: Kit) -> StateGraph[Any, Any, Any, Any]:
    graph = StateGraph(ChartState, input_schema=Start, output_schema=Result)
    graph.add_node("researcher", partial(researcher.plan, kit))
    graph.add_node("search", partial(researcher.search, kit))
    onward = ("search", "chart_maker", "draw")
    graph.add_node("chart_maker", partial(maker.make, kit), destinations=("researcher", "chart_checker", *onward))
    graph.add_node("chart_checker", partial(checker.check, kit), destinations=onward)
    graph.add_node("draw", partial(picture.draw, kit))
    return graph.add_edge(START, "researcher").add_edge("researcher", "search").add_edge("search", "chart_maker")
