"""LangGraph's Postgres saver, writing under the attempt's token, and once for each step where it can."""

import asyncio
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import ChannelVersions, Checkpoint, CheckpointMetadata, CheckpointTuple
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from psycopg.types.json import Json

from copydesk_core.base.errors import JobFailure
from copydesk_core.base.statements import Statement
from copydesk_core.settings.graph_options import is_reserved
from copydesk_worker.execution.serializer import Serializer, Unstorable, boxed
from copydesk_worker.runtime.attempt import Attempt
from copydesk_worker.runtime.pool import patiently
from copydesk_worker.upstream import tasks
from copydesk_worker.upstream.channels import CONTROL_WRITES, ERROR, INTERRUPT, NULL_TASK_ID, RETURN, node_started_by
from copydesk_worker.upstream.tables import SaverStatements

# Turns of the event loop that a task's writes wait for the checkpoint that follows the last task of a step.
_TURNS = 4


@dataclass(eq=False)
class _Writes:
    checkpoint_id: str
    """The one that their step began from."""
    finished: bool
    notes: list[Statement]


class FencedSaver(AsyncPostgresSaver):
    """One for each attempt, because a saver's lock lets one operation through at a time.

    A task's writes are kept so that it need not repeat if its step is cut short. When the step's checkpoint is
    ready before they have been sent, it holds all that they do, and goes in their place. Writes that a checkpoint
    builds on, as a `DeltaChannel`'s, are always sent: LangGraph waits for those before it offers the checkpoint.
    """

    def __init__(self, attempt: Attempt, redact: Callable[[str], str], serializer: Serializer) -> None:
        super().__init__(attempt.pool.connections, serde=serializer)
        self._serializer = serializer
        self._redact = redact
        self._attempt = attempt
        self._empty = attempt.first_run and not attempt.job.thread
        self._opening: list[Statement] = []
        """The first checkpoints hold only the job's input, which the ledger has too. They go with the next save."""
        self._unsent: list[_Writes] = []
        self._with_the_input: list[Statement] = []
        self._sizes: dict[str, dict[str, int]] = {}

    def start(self, note: Statement, *, afresh: bool) -> None:
        """On a thread. `note` is saved with whatever first holds the job's input. `afresh` hides the thread's state."""
        self._with_the_input, self._empty = [note], afresh

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        if self._opening:
            await self.flush()
        if self._empty:
            return None
        with self._attempt.waiting(), self._failing_the_job():
            return await patiently(partial(super().aget_tuple, config))

    async def aput(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        async with self.lock:
            recorder = SaverStatements(self._serializer, self._sizes)
            values = {channel: boxed(value) for channel, value in checkpoint["channel_values"].items()}
            with self._failing_the_job(values.items()):
                saved = recorder.put(
                    _place_alone(config), {**checkpoint, "channel_values": values}, metadata, new_versions
                )
            parent = config["configurable"].get("checkpoint_id")
            if self._with_the_input and not tasks.namespace(config):
                recorder.statements.append(self._with_the_input.pop())
            covered = [each for each in self._unsent if each.checkpoint_id == parent]
            worked = metadata["step"] > 0 or self._attempt.has_paid or any(each.notes for each in covered)
            if self._empty and not worked:
                self._opening += recorder.statements
                self._forget(covered)
                return saved
            next_nodes = frozenset(filter(None, map(node_started_by, checkpoint.get("updated_channels") or ())))
            await self._save(recorder.statements, covered, next_nodes)
            self._attempt.saved(tasks.namespace(config))
            return saved

    async def aput_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        try:
            with self._failing_the_job(writes):
                await self._put_writes(config, writes, task_id, task_path)
        finally:
            self._attempt.execution.unsaved.pop(task_id, None)

    async def flush(self) -> None:
        """Send what has been waiting for the next save."""
        async with self.lock:
            if self._opening or self._attempt.execution.marks.has_unsaved:
                await self._save([], [])

    @contextmanager
    def _failing_the_job(self, values: Iterable[tuple[str, Any]] = ()) -> Iterator[None]:
        """A subgraph would raise the error in the node around it, which might catch it and go on."""
        try:
            yield
        except Unstorable as error:
            self._attempt.execution.fail(self._serializer.refusal(values) or error.failure("state"))
        except JobFailure as failure:
            self._attempt.execution.fail(failure)

    async def _put_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str
    ) -> None:
        step = self._attempt.steps.pop(task_id, None)
        finished = not any(channel in (ERROR, INTERRUPT) for channel, _ in writes)
        # An exception is stored as its text, which may quote a key.
        writes = [(name, self._redact(repr(value)) if name == ERROR else value) for name, value in writes]
        # LangGraph takes a task for finished if it wrote anything before it failed or was cut short, as when the
        # node returned and its conditional edge raised. The job would end there, as if done.
        if not finished:
            writes = [(name, value) for name, value in writes if name in CONTROL_WRITES]
        # A command's own writes belong to no task.
        notes = [self._with_the_input.pop()] if self._with_the_input and task_id == NULL_TASK_ID else []
        if finished and step:
            data = {"name": step[0], "seconds": round(time.monotonic() - step[1], 3), "task": task_id}
            data["checkpoint"] = config["configurable"]["checkpoint_id"]
            notes.append(self._attempt.statement("record_step", task=task_id, data=Json(data)))

        def record() -> list[Statement]:
            recorder = SaverStatements(self._serializer, self._sizes)
            recorder.put_writes(config, writes, task_id, task_path)
            return recorder.statements

        # Whoever called a `@task` goes on at once, and may change what it returned.
        returned = record() if any(name == RETURN for name, _ in writes) else None
        own = _Writes(config["configurable"]["checkpoint_id"], finished, notes)
        self._unsent.append(own)
        # A thread's history shows what each task wrote.
        for _ in range(0 if self._attempt.job.thread else _TURNS):
            await asyncio.sleep(0)
        async with self.lock:
            if own in self._unsent:
                await self._save(returned or record(), [own])

    async def _save(
        self, statements: list[Statement], covered: list[_Writes], next_nodes: frozenset[str] | None = None
    ) -> None:
        attempt = self._attempt
        self._empty = False
        notes = [note for writes in covered for note in writes.notes]
        if cleared := attempt.crashes and any(writes.finished for writes in covered):
            notes.append(attempt.statement("clear_suspicion"))
        if marks := attempt.execution.marks.take_unsaved():
            notes.append(attempt.statement("put_marks", marks=Json(marks)))
        await attempt.save(*self._opening, *statements, *notes, next_step=next_nodes)
        self._opening = []
        self._forget(covered)
        if cleared:
            attempt.crashes = 0

    def _forget(self, covered: list[_Writes]) -> None:
        self._unsent = [writes for writes in self._unsent if writes not in covered]


def _place_alone(config: RunnableConfig) -> RunnableConfig:
    """LangGraph copies all of `configurable` into a checkpoint's metadata, and one of its values may be a key."""
    return {**config, "configurable": {key: value for key, value in config["configurable"].items() if is_reserved(key)}}
