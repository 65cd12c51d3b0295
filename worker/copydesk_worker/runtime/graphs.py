"""Runs a workflow's graph for one attempt, from wherever its checkpoints left off."""

import json
import time
from collections.abc import Callable, Sequence
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langgraph.errors import GraphBubbleUp, GraphDrained
from langgraph.types import Interrupt
from psycopg.types.json import Json

from copydesk_worker.context import DEFER_KEY, Wait
from copydesk_worker.execution.levels import Level
from copydesk_worker.execution.questions import Questions
from copydesk_worker.execution.tracking import Suspended
from copydesk_worker.plugins import graphs
from copydesk_worker.plugins.registry import Workflow
from copydesk_worker.runtime import outcomes
from copydesk_worker.runtime.attempt import Attempt
from copydesk_worker.runtime.outcomes import RunOutcome
from copydesk_worker.runtime.saver import FencedSaver
from copydesk_worker.upstream.tasks import outermost_task

_LONGEST_INPUT = 300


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
        output, interrupts = await graphs.run_until_it_stops(graph, input, config, on_task)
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


class ToolCalls(BaseCallbackHandler):
    """Puts each call of a tool, in any workflow, on the job's timeline."""

    run_inline = True
    ignore_chain = ignore_llm = ignore_chat_model = ignore_retriever = True

    def __init__(self, attempt: Attempt, redact: Callable[[str], str]) -> None:
        self._attempt, self._redact = attempt, redact
        self._open: dict[UUID, tuple[float, dict[str, Any]]] = {}

    def on_tool_start(self, serialized: dict[str, Any], input_str: str, *, run_id: UUID, **given: Any) -> None:
        inputs = given.get("inputs")
        text = input_str if inputs is None else json.dumps(inputs, ensure_ascii=False, default=str)
        data = {"name": serialized["name"], "input": self._redact(text)[:_LONGEST_INPUT]}
        self._open[run_id] = time.monotonic(), data | {"task": outermost_task(given.get("metadata") or {})}

    def on_tool_end(self, output: Any, *, run_id: UUID, **_: Any) -> None:
        self._record(run_id, "error" if getattr(output, "status", None) == "error" else "success")

    def on_tool_error(self, error: BaseException, *, run_id: UUID, **_: Any) -> None:
        # A call that was interrupted has not ended: it is made again.
        if not isinstance(error, GraphBubbleUp | Suspended):
            self._record(run_id, "error")

    def _record(self, run_id: UUID, status: str) -> None:
        began, data = self._open.pop(run_id)
        data |= {"status": status, "seconds": round(time.monotonic() - began, 3)}
        self._attempt.save_later(self._attempt.statement("record_tool_call", call=str(run_id), data=Json(data)))
