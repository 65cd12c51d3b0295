"""Runs a workflow's graph for one attempt, from wherever its checkpoints left off."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from langgraph.errors import GraphDrained
from langgraph.types import Interrupt

from copydesk_worker.context import DEFER_KEY, Wait
from copydesk_worker.execution.patches import Level
from copydesk_worker.execution.questions import Questions
from copydesk_worker.plugins import graphs
from copydesk_worker.plugins.registry import Workflow
from copydesk_worker.runtime import outcomes
from copydesk_worker.runtime.attempt import Attempt
from copydesk_worker.runtime.outcomes import RunOutcome
from copydesk_worker.runtime.saver import FencedSaver
from copydesk_worker.runtime.tool_calls import ToolCalls


async def run_graph(workflow: Workflow, attempt: Attempt, redact: Callable[[str], str]) -> RunOutcome:
    input: Any = graphs.checked_input(workflow.input, attempt.job.input)
    config = graphs.config_of(attempt.job, Level(attempt.execution, attempt.questions), ToolCalls(attempt, redact))
    saver = FencedSaver(attempt, redact, workflow.serializer)
    graph = workflow.graph.copy({"checkpointer": saver})
    # Any input, even an empty one, would start the graph over.
    if not attempt.first_run and await saver.aget_tuple(config) is not None:
        input = None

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
        ):
            if mode == "values":
                output = chunk
            elif mode == "updates" and "__interrupt__" in chunk:
                interrupts = [*(interrupts or []), *chunk["__interrupt__"]]
            elif mode == "tasks" and "input" in chunk:
                attempt.steps[chunk["id"]] = (chunk["name"], time.monotonic())
    except GraphDrained:
        await attempt.execution.come_to_rest()
        return outcomes.HAND_BACK
    if interrupts is None:
        return outcomes.done(graphs.as_json(output))
    await attempt.execution.come_to_rest()
    outcome = _interrupted(interrupts, attempt.questions)
    await saver.flush()
    return outcome


def _interrupted(interrupts: Sequence[Interrupt], questions: Questions) -> RunOutcome:
    if asked := graphs.questions(interrupts):
        return outcomes.held(*graphs.held_as(asked), [each.id for each in asked], questions.refusal)
    if checkpoint_id := questions.hold_at_breakpoints():
        return outcomes.held(*graphs.held_as([]), [checkpoint_id])
    return outcomes.waiting(Wait("deferred", min(each.value[DEFER_KEY] for each in interrupts)))
