"""The steps and tool calls that a job has under way, at any depth, and how they are stopped.

A stop raises nothing in a workflow's code, which could catch it and return a fallback. Each branch waits in front
of its next step, and the attempt ends when all of them wait and what they finished is saved.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any, NoReturn, cast
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langgraph.errors import GraphInterrupt
from langgraph.types import PregelExecutableTask

from copydesk_core.base.errors import JobFailure
from copydesk_worker.execution.marks import Marks, digest
from copydesk_worker.upstream import tasks

POLL_SECONDS = 0.05
# Under `max_concurrency`, LangGraph queues a save behind the waiting steps, and sends it only as the graph unwinds.
_SAVE_SECONDS = 5


class Suspended(BaseException):
    """Takes the place of a LangGraph signal inside a node, where `except Exception` must not catch it."""


class Execution:
    """One run of a job's graph. Its steps may be on any thread."""

    def __init__(self, marks: Marks, halt: Callable[[JobFailure | None], None]) -> None:
        """`halt` ends the attempt, with a failure or by handing the job back."""
        self.marks = marks
        self.stopping = False
        self.over = False
        """The attempt has ended, though its steps may not have yet."""
        self.holding = False
        self.live: set[Part] = set()
        self.unsaved: dict[str, float] = {}
        """When each step finished whose writes are still on their way, by its task's id."""
        self._halt = halt
        self._looked_at = 0.0

    def halt(self, failure: JobFailure | None = None) -> None:
        if not self.over:
            self._halt(failure)
            self.over = True

    def fail(self, failure: JobFailure) -> NoReturn:
        """Past any handler of the workflow's."""
        self.halt(failure)
        raise Suspended

    def is_at_rest(self) -> bool:
        saving = any(time.monotonic() - at < _SAVE_SECONDS for at in list(self.unsaved.values()))
        return not saving and all(part.waiting or part.children or part.step.ended for part in list(self.live))

    async def come_to_rest(self) -> None:
        """When one of several gathered subgraphs ends its node, as with a question, the others are in mid-step."""
        self.holding = self.stopping = True
        while not (self.over or self.is_at_rest()):
            await asyncio.sleep(POLL_SECONDS)

    def hand_back_if_at_rest(self) -> None:
        # Hundreds of steps may be waiting, and one look serves them all.
        if not self.holding and time.monotonic() - self._looked_at >= POLL_SECONDS:
            self._looked_at = time.monotonic()
            if self.is_at_rest():
                self.halt()


class Part:
    """A step or a tool call."""

    def __init__(self, execution: Execution, parent: "Part | None") -> None:
        self.execution, self.parent = execution, parent
        self.children: set[Part] = set()
        self.waiting = self.ended = self.ran_steps = False
        if parent:
            parent.children.add(self)
        execution.live.add(self)

    @property
    def step(self) -> "Step":
        """Itself, or the one that called the tool."""
        return self if isinstance(self, Step) else cast(Part, self.parent).step

    def end(self) -> None:
        self.ended = True
        self.execution.live.discard(self)
        if self.parent:
            self.parent.children.discard(self)

    def lineage(self) -> Iterator["Part"]:
        part: Part | None = self
        while part:
            yield part
            part = part.parent

    @property
    def place(self) -> str:
        """Tells apart the tool calls of one step, whatever order they run in."""
        return ""


class Step(Part):
    """A node or a `@task`."""

    def __init__(self, execution: Execution, parent: Part | None, task: PregelExecutableTask, saved: bool) -> None:
        self.task, self.saved = task, saved
        self.namespace = tasks.namespace(task.config)
        self.spent = False
        """It has itself called a model or a tool, which it would call again if it were stopped."""
        self.signal: GraphInterrupt | None = None
        """Once there is one, the step ends with it, whatever its code goes on to do."""
        self._held_up = False
        self.counts: Counter[Any] = Counter()
        self.subgraphs: set[int] = set()
        super().__init__(execution, parent)
        for part in self.lineage():
            part.ran_steps = True

    def suspended(self, signal: GraphInterrupt) -> Suspended:
        self.signal = self.signal or signal
        return Suspended()

    def refuse_if_suspended(self) -> None:
        """`gather(return_exceptions=True)` catches even that, and the node must not pay for what it does next."""
        if self.signal or self.is_stopped:
            raise Suspended

    @property
    def is_stopped(self) -> bool:
        """Whatever it returns may be its answer to the stop, as when its timeout for a subgraph runs out."""
        return self._held_up or self.execution.over

    def hold_back(self) -> None:
        """For a stop. A node around it that has called a model or a tool is left to finish, and this with it."""
        around = [part for part in self.lineage() if isinstance(part, Step) and not part.ended]
        calls = [part for step in around for part in list(step.children) if isinstance(part, _ToolCall)]
        is_costly = any(step.spent for step in around) or not all(call.ran_steps for call in calls)
        if not is_costly or any(step._held_up for step in around):
            self.waiting = True
            for step in around:
                step._held_up = True

    def keeps_waiting(self) -> bool:
        if self.waiting:
            self.execution.hand_back_if_at_rest()
        return self.waiting and not self.execution.over


class _ToolCall(Part):
    def __init__(self, parent: Part, call: tuple[str, Any]) -> None:
        self._call = call
        super().__init__(parent.execution, parent)

    @property
    def place(self) -> str:
        return digest(self._call)


PART: ContextVar[Part | None] = ContextVar("copydesk_part", default=None)


def current_part() -> Part | None:
    part = PART.get()
    # No callback runs in the caller's context when a tool ends, so the variable may still name that call.
    while isinstance(part, _ToolCall) and part.ended:
        part = part.parent
    return part


class Calls(BaseCallbackHandler):
    """Sees a step's calls to any model, and to tools."""

    run_inline = True
    ignore_chain = ignore_llm = ignore_retriever = True

    def __init__(self) -> None:
        self._open: dict[UUID, _ToolCall] = {}

    def on_chat_model_start(self, *_: Any, **__: Any) -> None:
        if part := current_part():
            part.step.refuse_if_suspended()
            part.step.spent = True

    def on_tool_start(self, serialized: dict[str, Any], input_str: str, *, run_id: UUID, **given: Any) -> None:
        if part := current_part():
            part.step.refuse_if_suspended()
            self._open[run_id] = _ToolCall(part, (serialized["name"], given.get("inputs") or input_str))
            PART.set(self._open[run_id])

    def on_tool_end(self, output: Any, *, run_id: UUID, **_: Any) -> None:
        if call := self._open.pop(run_id, None):
            call.step.spent |= not call.ran_steps
            call.end()

    def on_tool_error(self, error: BaseException, *, run_id: UUID, **_: Any) -> None:
        self.on_tool_end(None, run_id=run_id)
