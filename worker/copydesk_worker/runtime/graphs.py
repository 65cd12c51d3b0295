"""Runs a workflow's graph for one attempt, from wherever its checkpoints left off."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from langgraph.constants import START
from langgraph.errors import GraphDrained
from langgraph.types import Command, Interrupt, StateSnapshot

from copydesk_worker import graphs
from copydesk_worker.context import DEFER_KEY, Wait
from copydesk_worker.registry import Workflow
from copydesk_worker.runtime import endings
from copydesk_worker.runtime.attempt import Attempt
from copydesk_worker.runtime.endings import Ending
from copydesk_worker.runtime.saver import FencedSaver
from copydesk_worker.runtime.tool_calls import ToolCalls


async def run_graph(workflow: Workflow, attempt: Attempt, redact: Callable[[str], str]) -> Ending:
    input: Any = graphs.checked_input(workflow.input, attempt.job.input)
    config = graphs.config_of(attempt.job, ToolCalls(attempt, redact))
    saver = FencedSaver(attempt, redact, workflow.classes)
    graph = workflow.graph.copy({"checkpointer": saver})
    # Any input, even an empty one, would start the graph over.
    if not attempt.first_run and await saver.aget_tuple(config) is not None:
        input = None
        if attempt.replies or attempt.unanswered or graph.interrupt_before_nodes or graph.interrupt_after_nodes:
            state = await graph.aget_state(config)
            if await _waits_at_a_breakpoint(graph, state, attempt):
                return _held_at_a_breakpoint(state)
            input = _replies_due(state, attempt.replies)

    output: Any = None
    interrupts: list[Interrupt] | None = None
    chunk: Any
    try:
        async for mode, chunk in graph.astream(
            input,
            config,
            stream_mode=["tasks", "updates", "values"],
            output_keys=graph.output_channels,
            durability="sync",
            control=attempt.control,
        ):
            if mode == "values":
                output = chunk
            elif mode == "updates" and "__interrupt__" in chunk:
                interrupts = [*(interrupts or []), *chunk["__interrupt__"]]
            elif mode == "tasks" and "input" in chunk:
                attempt.steps[chunk["id"]] = (chunk["name"], time.monotonic())
    except GraphDrained:
        return endings.HAND_BACK
    if interrupts is None:
        return endings.done(graphs.as_json(output))
    if not interrupts:
        return _held_at_a_breakpoint(await graph.aget_state(config))
    if not (asked := graphs.questions(interrupts)):
        return endings.waiting(Wait("deferred", min(each.value[DEFER_KEY] for each in interrupts)))
    return endings.held(*graphs.held_as(asked), [each.id for each in asked])


async def _waits_at_a_breakpoint(graph: graphs.Graph, state: StateSnapshot, attempt: Attempt) -> bool:
    """LangGraph takes any resumption for leave to pass one, even after a crash or a rejection."""
    if state.interrupts or state.config["configurable"]["checkpoint_id"] in attempt.replies:
        return False
    if attempt.unanswered or _is_gated(state.next, graph.interrupt_before_nodes):
        return True
    if not (graph.interrupt_after_nodes and state.parent_config):
        return False
    last_step = await graph.aget_state(state.parent_config)
    return _is_gated([task.name for task in last_step.tasks], graph.interrupt_after_nodes)


def _is_gated(nodes: Sequence[str], gates: Sequence[str]) -> bool:
    return any(gates == "*" or node in gates for node in nodes if node != START)


def _held_at_a_breakpoint(state: StateSnapshot) -> Ending:
    """It asks no question, so the reply is filed under its checkpoint."""
    return endings.held(*graphs.held_as([]), [state.config["configurable"]["checkpoint_id"]])


def _replies_due(state: StateSnapshot, replies: dict[str, Any]) -> Command[Any] | None:
    """LangGraph would give a reply that has been used to the node's next question."""
    due = {each.id: replies[each.id] for each in state.interrupts if each.id in replies}
    return Command(resume=due) if due else None
