"""Takes a job from its claim to its outcome. Everything here runs on the event loop."""

import asyncio
import json
import time
import traceback
import uuid
from collections.abc import Callable, Iterable, Sequence
from contextvars import Context
from functools import partial
from typing import Any
from uuid import UUID

import psycopg
import structlog
from langchain_core.callbacks import BaseCallbackHandler
from langgraph.constants import START
from langgraph.errors import GraphBubbleUp, GraphDrained
from langgraph.types import Interrupt
from psycopg.rows import DictRow
from psycopg.types.json import Json
from pydantic import ValidationError

from copydesk_core.base.errors import Code
from copydesk_core.base.validation import explain
from copydesk_core.jobs.records import State
from copydesk_core.jobs.threads import has_a_command
from copydesk_core.ledger import SQL
from copydesk_worker.context import CURRENT, DEFER_KEY, JobContext, Stream, Wait
from copydesk_worker.execution.levels import Level
from copydesk_worker.execution.questions import Questions
from copydesk_worker.execution.tracking import Suspended
from copydesk_worker.plugins import graphs
from copydesk_worker.plugins.registry import Workflow
from copydesk_worker.runtime import crash_isolation, outcomes
from copydesk_worker.runtime.advances import Advance, Advances, Habits
from copydesk_worker.runtime.attempt import Attempt, DeferredWrites
from copydesk_worker.runtime.outcomes import RunOutcome
from copydesk_worker.runtime.pool import Pool
from copydesk_worker.runtime.saver import FencedSaver
from copydesk_worker.runtime.storage import StoredData
from copydesk_worker.runtime.streams import Streams
from copydesk_worker.runtime.threads.turns import Turn
from copydesk_worker.upstream import streaming
from copydesk_worker.upstream.tasks import outermost_task

log = structlog.get_logger()

# This many failures in a row, with one cause, pause a batch.
FAILURE_STREAK = 10
# How long a cancelled graph has to clean up before it is abandoned.
_UNWIND_SECONDS = 1
_LONGEST_INPUT = 300


class Runner:
    def __init__(
        self, worker_id: str, pool: Pool, streams: Streams, workflows: Iterable[Workflow], redact: Callable[[str], str]
    ) -> None:
        self.worker_id = worker_id
        self.pool = pool
        self.streams = streams
        self.draining = False
        self.attempts: dict[str, Attempt | None] = {}
        """By token; None while the claim is under way. Other threads read copies of it."""
        self.workflows = {(each.name, each.version): each for each in workflows}
        self._redact = redact
        self._suspects: dict[str, int] = {}
        """By token, the crashes that each was admitted with. One that is still being claimed counts too."""
        self._habits = Habits()

    def running(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts.copy().values() if attempt]

    async def run(self, job_id: str, workflow: str) -> RunOutcome:
        token = str(uuid.uuid4())
        self.attempts[token] = None
        writes = DeferredWrites(self.pool, job_id, token)
        advances = Advances(self._habits, writes.unbook)
        try:
            attempt = None if self.draining else await self._claim(job_id, token, workflow, writes, advances)
            if not (attempt and attempt.first_run):
                advances.drop()
            outcome = await self._work(attempt) if attempt else outcomes.UNCLAIMED
            advances.expire()
            await writes.close()
            if not attempt:
                return outcome
            outcome = await self._record(attempt, outcome)
            if attempt.job.thread:
                await self.pool.run((SQL["give_turn"], {"thread": attempt.job.thread}))
            log.info("job ended", job=job_id, workflow=attempt.job.workflow, outcome=outcome.summary)
            return outcome
        finally:
            del self.attempts[token]
            self._suspects.pop(token, None)

    def drain(self) -> None:
        """Take nothing new, and hand each job back after the step in hand."""
        self.draining = True
        for attempt in self.running():
            attempt.stop()

    def hand_back_now(self) -> None:
        for attempt in self.running():
            attempt.end(outcomes.HAND_BACK)

    async def _claim(
        self, job_id: str, token: str, workflow: str, writes: DeferredWrites, advances: Advances
    ) -> Attempt | None:
        async def claim(max_crashes: int, advance: Advance | None = None) -> DictRow | None:
            params = {"job": job_id, "token": token, "worker": self.worker_id, "max_crashes": max_crashes}
            rows = await self.pool.share((SQL["claim"], params), advance=advance)
            if rows and rows[0]["state"] == State.RUNNING:
                try:
                    self.attempts[token] = Attempt(self.pool, token, rows[0], writes, advances)
                except ValidationError as error:
                    # Left unclaimed, it would come back for ever, and ahead of every other job.
                    outcome = outcomes.failed(Code.INVALID_INPUT, f"This worker refuses its profile: {explain(error)}")
                    await self.pool.run((SQL["fail"], params | outcome.params))
            return rows[0] if rows else None

        with advances.before((workflow, START)) as advance:
            job = await claim(0, advance)
        if job and job["state"] == State.QUEUED:
            if self._has_room_for_a_suspect(job["crashes"]):
                self._suspects[token] = job["crashes"]
                await claim(job["crashes"])
            else:
                await self.pool.run((SQL["set_aside"], {"job": job_id}))
        return self.attempts[token]

    def _has_room_for_a_suspect(self, crashes: int) -> bool:
        # Thousands come back together from a worker that was killed, and need no counting.
        if crashes == max(self._suspects.values(), default=1) == 1:
            return True
        now = (each.crashes if (each := self.attempts[token]) else then for token, then in self._suspects.items())
        return crash_isolation.may_join(crashes, now)

    async def _work(self, attempt: Attempt) -> RunOutcome:
        if self.draining:
            return outcomes.HAND_BACK
        stream, data = self.streams.open(attempt), StoredData(attempt)
        context = Context()
        context.run(CURRENT.set, JobContext(attempt.job, attempt.given, data, attempt.from_thread, attempt, stream))
        workflow = self.workflows[attempt.job.workflow, attempt.version]
        turn = Turn(attempt) if attempt.job.thread else None
        graph = asyncio.create_task(_run_workflow(workflow, attempt, turn, stream, self._redact), context=context)
        graph.add_done_callback(partial(self._graph_ended, attempt))
        while not attempt.ended.done():
            if (left := attempt.deadline.seconds_left()) > 0:
                await asyncio.wait([attempt.ended], timeout=max(left, 0.1))
            else:
                limit = attempt.job.profile.deadline_seconds
                message = f"Still running after {limit:g} s, the profile's deadline_seconds."
                attempt.end(outcomes.failed(Code.DEADLINE_EXCEEDED, message))
        if graph.cancel():
            await asyncio.wait([graph], timeout=_UNWIND_SECONDS)
        if turn:
            await turn.leave()
        await self.streams.close(attempt.job.id, stream)
        return attempt.ended.result()

    def _graph_ended(self, attempt: Attempt, graph: asyncio.Task[RunOutcome]) -> None:
        try:
            attempt.end(graph.result())
        except BaseException as error:  # A workflow may raise anything, SystemExit too.
            if not attempt.execution.over:
                attempt.end(self._failure(attempt, error))

    def _failure(self, attempt: Attempt, error: BaseException) -> RunOutcome:
        failure = outcomes.as_failure(error)
        if failure.code == Code.WORKFLOW_ERROR:
            trace = self._redact("".join(traceback.format_exception(error)))
            log.error("workflow raised", job=attempt.job.id, exception=trace)
        outcome = outcomes.failed(failure.code, self._redact(str(failure)), type(error).__name__)
        if failure.passing and attempt.job.attempts < attempt.job.profile.max_attempts:
            return outcomes.backed_off(outcome, attempt.job.attempts)
        return outcome

    async def _record(self, attempt: Attempt, outcome: RunOutcome) -> RunOutcome:
        outcome = outcome.redacted(self._redact)
        if not outcome.statement:
            return outcome
        if outcome.is_a_lack and await self.pool.run(attempt.statement("decline", **outcome.params)):
            log.warning("left a job to the other nodes", job=attempt.job.id, cause=outcome.summary)
            return outcomes.HAND_BACK
        try:
            recorded = await self.pool.share(attempt.statement(outcome.statement, **outcome.params))
        except (psycopg.Error, TypeError, ValueError, RecursionError) as error:
            outcome = outcomes.failed(Code.WORKFLOW_ERROR, f"The result cannot be stored: {type(error).__name__}.")
            recorded = await self.pool.run(attempt.statement("fail", **outcome.params))
        if not recorded:
            return outcomes.LOST
        if outcome.statement == "fail" and attempt.job.batch_id:
            await self.pool.run(attempt.statement("pause_failing_batch", streak=FAILURE_STREAK))
        return outcome


async def _run_workflow(workflow: Workflow, *rest: Any) -> RunOutcome:
    async with workflow.opened() as opened:
        return await _run_graph(opened, *rest)


async def _run_graph(
    workflow: Workflow, attempt: Attempt, turn: Turn | None, stream: Stream, redact: Callable[[str], str]
) -> RunOutcome:
    """From wherever its checkpoints left off."""
    input: Any = None
    if not has_a_command(attempt.job.options):
        # Where one model is both the input and the state, its defaults would overwrite what the thread holds.
        shared = turn and workflow.input is graphs.state_schema(workflow.graph)
        input = graphs.checked_input(workflow.input, attempt.job.input, defaults=not shared)
    handlers = ToolCalls(attempt, redact), *streaming.handlers(stream)
    config = graphs.config_of(attempt.job, Level(attempt.execution, attempt.questions), *handlers)
    saver = FencedSaver(attempt, redact, workflow.serializer)
    graph = workflow.graph.copy({"checkpointer": saver})
    if turn:
        input = await turn.begin(graph, saver, config, input)
    elif not attempt.first_run and await saver.aget_tuple(config) is not None:
        # Any input, even an empty one, would start the graph over.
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
