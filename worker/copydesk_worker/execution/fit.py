"""Whether a checkpoint still fits its graph. LangGraph skips a node that it does not know, and ends as if done."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from langgraph.graph.state import CompiledStateGraph
from langgraph.pregel import Pregel
from langgraph.types import Send

from copydesk_core.base.errors import Code, JobFailure
from copydesk_worker.execution.marks import digest
from copydesk_worker.upstream.channels import SENDS, node_started_by, waiting_join


def changed(what: str) -> JobFailure:
    advice = "Restore the workflow as it was under this version, give the new one the next, and retry the job."
    return JobFailure(Code.WORKFLOW_CHANGED, f"{what} {advice}")


def misfit(values: Iterable[tuple[str, Any]], nodes: Collection[str], channels: Collection[str]) -> JobFailure | None:
    """`values` are those of a checkpoint's channels, and of the writes that wait to be applied to it."""
    if lost := sorted(set(_lost(values, nodes, channels))):
        return changed(f"The job stopped at {' and '.join(lost)}, which this worker's graph does not have.")
    return None


def _lost(values: Iterable[tuple[str, Any]], nodes: Collection[str], channels: Collection[str]) -> Iterator[str]:
    for channel, value in values:
        if channel == SENDS:
            sends = value if isinstance(value, list | tuple) else [value]
            yield from (
                f"the node {each.node!r}" for each in sends if isinstance(each, Send) and each.node not in nodes
            )
        elif channel in channels:
            continue
        elif node := node_started_by(channel):
            yield f"the node {node!r}"
        elif join := waiting_join(channel, value):
            starts, end = join
            gone = [f"the node {name!r}" for name in [*starts, end] if name not in nodes]
            yield from gone or [f"the edge from {'+'.join(starts)!r} to {end!r}"]


def outline(graph: Pregel[Any, Any, Any, Any]) -> str:
    """Differs between two workers if the nodes, edges, breakpoints or state keys do, in a subgraph too."""

    def shape(each: Pregel[Any, Any, Any, Any]) -> list[Any]:
        parts: list[Any] = [set(each.nodes), set(each.channels)]
        parts += [set(each.interrupt_before_nodes), set(each.interrupt_after_nodes)]
        if isinstance(each, CompiledStateGraph):
            branches = each.builder.branches.items()
            parts += [
                each.builder.edges,
                {(node, digest(way.ends)) for node, ways in branches for way in ways.values()},
            ]
        return parts

    inner = {name: shape(each) for name, each in graph.get_subgraphs(recurse=True) if isinstance(each, Pregel)}
    return digest(shape(graph), inner)[:8]
