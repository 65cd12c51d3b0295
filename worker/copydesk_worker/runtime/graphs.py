"""Runs a workflow's graph for one attempt, from wherever its checkpoints left off."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from langgraph.errors import GraphDrained
from langgraph.types import Interrupt

from copydesk_worker.context import DEFER_KEY, Wait
from copydesk_worker.execution.levels import Level
from copydesk_worker.execution.questions import Questions
from copydesk_worker.execution.running import run_until_it_stops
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

    def on_task(task: dict[str, Any]) -> None:
        if "input" in task:
            attempt.steps[task["id"]] = (task["name"], time.monotonic())

    try:
        output, interrupts = await run_until_it_stops(graph, input, config, on_task)
    except GraphDrained:
        await attempt.execution.come_to_rest()
        return outcomes.HAND_BACK
    if interrupts is None:
        return outcomes.done(*workflow.stored(graphs.as_json(output)))
    await attempt.execution.come_to_rest()
    outcome = _interrupted(workflow, interrupts, attempt.questions)
    await saver.flush()
    return outcome


def _interrupted(workflow: Workflow, interrupts: Sequence[Interrupt], questions: Questions) -> RunOutcome:
    if asked := graphs.questions(interrupts):
        ids, refusal = [each.id for each in asked], questions.refusal
    elif checkpoint_id := questions.hold_at_breakpoints():
        ids, refusal = [checkpoint_id], None
    else:
        return outcomes.waiting(Wait("deferred", min(each.value[DEFER_KEY] for each in interrupts)))
    reason, shown = graphs.held_as(asked)
    result, kind = workflow.stored(shown, reason)
    return outcomes.held(reason, result, ids, refusal, kind)
