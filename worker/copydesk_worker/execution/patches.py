"""The places where copydesk steps into LangGraph. Each leaves alone a graph that is not running for a job.

LangGraph has no hook for these, and a subgraph that a tool builds cannot be reached in any other way: the start and
the end of a graph and of a step, `interrupt()`, and the making of a pydantic state.
"""

import asyncio
import dataclasses
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cache
from types import FunctionType
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph import types
from langgraph._internal._config import patch_configurable
from langgraph.config import get_config
from langgraph.errors import GraphDrained, GraphInterrupt
from langgraph.graph import state
from langgraph.pregel import _loop, _retry, _runner, main
from langgraph.pregel._algo import should_interrupt
from langgraph.pregel._task_status import read_task_statuses
from pydantic import BaseModel

from copydesk_core.base.errors import CopydeskError
from copydesk_worker.context import CURRENT
from copydesk_worker.execution import fit, subgraphs
from copydesk_worker.execution.questions import Questions
from copydesk_worker.execution.tracking import PART, POLL_SECONDS, Execution, Step, Suspended, current_part

_LEVEL = "__copydesk_level"
# In a checkpoint's metadata: whether the step that led to it has a breakpoint after it.
_BREAKS_AFTER = "breaks_after"


@dataclasses.dataclass
class Level:
    """A job's graph, or one call of a subgraph. It travels in the config, as the checkpointer does."""

    execution: Execution
    questions: Questions
    saved: bool = True
    stopping: bool = False
    """As it was when the steps in hand began, so that those that run side by side all start, or none does."""

    def configurable(self) -> dict[str, Any]:
        return {_LEVEL: self}


def level_of(config: RunnableConfig) -> Level | None:
    level: Level | None = config.get("configurable", {}).get(_LEVEL)
    return level


def defer(until: datetime | timedelta) -> None:
    if not ((part := current_part()) and (level := level_of(config := get_config()))):
        raise CopydeskError(
            "Call `kit.defer` inside a node of the job's graph, or of a subgraph that shares its thread."
        )
    level.questions.defer(part, config, until)


@cache
def install() -> None:
    vars(main).update(AsyncPregelLoop=_AsyncLoop, SyncPregelLoop=_SyncLoop)
    vars(_runner).update(arun_with_retry=_arun_step, run_with_retry=_run_step)
    _wrap(types.interrupt, _interrupt)
    _wrap(state._coerce_state, _coerce_state)


def _wrap(function: Any, wrapper: Callable[..., Any]) -> None:
    """In place, because other modules hold the function already. `wrapper` gets the stock one first."""
    stock = FunctionType(function.__code__, function.__globals__, function.__name__, function.__defaults__)
    stock.__kwdefaults__ = function.__kwdefaults__

    def call(*args: Any, _wrapper: Any = wrapper, _stock: Any = stock, **options: Any) -> Any:
        return _wrapper(_stock, *args, **options)

    function.__code__, function.__kwdefaults__ = call.__code__, call.__kwdefaults__


def _interrupt(stock: Callable[..., Any], value: Any, *, response_schema: Any = None) -> Any:
    if (part := current_part()) and (level := level_of(config := get_config())):
        return level.questions.ask(part, config, value, response_schema)
    return stock(value, response_schema=response_schema)


def _coerce_state(stock: Callable[..., Any], schema: type, input: dict[str, Any]) -> Any:
    """A state is kept by field name. LangGraph would give a field that has an alias its default."""
    if issubclass(schema, BaseModel) and CURRENT.get(None) is not None:
        return schema.model_validate(input, by_name=True)
    return stock(schema, input)


async def _arun_step(task: types.PregelExecutableTask, *args: Any, **options: Any) -> Any:
    if not (level := level_of(task.config)):
        return await _retry.arun_with_retry(task, *args, **options)
    with _tracked(task, level) as step:
        while step.keeps_waiting():
            await asyncio.sleep(POLL_SECONDS)
        step.refuse_if_suspended()
        return await _retry.arun_with_retry(task, *args, **options)


def _run_step(task: types.PregelExecutableTask, *args: Any, **options: Any) -> Any:
    if not (level := level_of(task.config)):
        return _retry.run_with_retry(task, *args, **options)
    with _tracked(task, level) as step:
        while step.keeps_waiting():
            time.sleep(POLL_SECONDS)
        step.refuse_if_suspended()
        return _retry.run_with_retry(task, *args, **options)


@contextmanager
def _tracked(task: types.PregelExecutableTask, level: Level) -> Iterator[Step]:
    """LangGraph gets its own signals back at the step's end."""
    execution, is_a_call = level.execution, task.path[-1] is True
    step = Step(execution, current_part(), task, level.saved)
    if level.saved and (execution.stopping if is_a_call else level.stopping):
        step.hold_back()
    token = PART.set(step)
    try:
        try:
            yield step
        except asyncio.CancelledError:
            raise
        except BaseException as error:
            # One that LangGraph raised holds the questions of all of the step's `@task`s.
            step.signal = error if isinstance(error, GraphInterrupt) else step.signal
            if not (step.signal or step.is_stopped):
                raise
        if step.is_stopped:
            # Any other exception would send a node to its error handler. A `@task`'s goes to the code that called it.
            raise Suspended if is_a_call else GraphDrained
        if step.signal:
            task.writes.clear()
            if is_a_call and step.parent:
                step.parent.step.suspended(step.signal)
            raise step.signal
        if level.saved:
            execution.unsaved[task.id] = time.monotonic()
    finally:
        PART.reset(token)
        step.end()


class _Loop(_loop.PregelLoop):
    """One run of a graph or a subgraph."""

    def __init__(self, input: Any, *, config: RunnableConfig, **options: Any) -> None:
        self._level = level_of(config)
        self._caller = current_part() if self._level else None
        self._owes_a_breakpoint = False
        if self._level:
            saved = self._level.saved and options["checkpointer"] is not None and options["durability"] != "exit"
            self._level = Level(self._level.execution, self._level.questions, saved)
            changes = self._level.configurable()
            if self._caller and (scratchpad := config["configurable"].get("__pregel_scratchpad")):
                self._caller.step.refuse_if_suspended()
                self._number = number = subgraphs.number(self._caller, input, options["nodes"])
                changes["__pregel_scratchpad"] = dataclasses.replace(scratchpad, subgraph_counter=lambda: number)
            config = patch_configurable(config, changes)
        super().__init__(input, config=config, **options)
        if self._level and not self.checkpointer:
            # It inherits `durability="sync"`, and after each step LangGraph would wait for a save that it never made.
            saving: Any = asyncio.Future() if isinstance(self, _loop.AsyncPregelLoop) else Future()
            saving.set_result(None)
            self._put_checkpoint_fut = saving

    def _first(self, **options: Any) -> set[str] | None:
        resumes = self.config["configurable"].get("__pregel_resuming", self.input is None)
        if not (self._level and resumes and self.checkpoint["channel_versions"]):
            return super()._first(**options)
        writes = [(channel, value) for _, channel, value in self.checkpoint_pending_writes]
        if failure := fit.misfit([*self.checkpoint["channel_values"].items(), *writes], self.nodes, self.specs):
            self._level.execution.fail(failure)
        for status in read_task_statuses(self.checkpoint_pending_writes).values():
            self._level.questions.found_open(status.pending_interrupts)
        seen = dict(self.checkpoint["versions_seen"].get("__interrupt__", {}))
        updated = super()._first(**options)
        # LangGraph takes any resumption for leave to pass a breakpoint, even one after a crash or a rejection.
        if not writes and not self._may_pass(self._level.questions):
            self.checkpoint["versions_seen"]["__interrupt__"] = seen
            self._owes_a_breakpoint = self._breaks_after()
        return updated

    def _may_pass(self, questions: Questions) -> bool:
        # An earlier release filed the reply to a subgraph's breakpoint under the outermost graph's checkpoint.
        outermost = self.config["configurable"].get("checkpoint_map", {}).get("", "")
        is_older = _BREAKS_AFTER not in self.checkpoint_metadata
        return questions.may_pass(self.checkpoint["id"]) or (is_older and questions.is_answered(outermost))

    def _breaks_after(self) -> bool:
        if (known := self.checkpoint_metadata.get(_BREAKS_AFTER)) is not None:
            return bool(known)
        # Not noted by an earlier release. Versions count the steps, so the last one read the version before the last.
        versions = {
            name: int(str(each).partition(".")[0]) for name, each in self.checkpoint["channel_versions"].items()
        }
        newest = max(versions.values())
        return any(
            any(int(str(each).partition(".")[0]) == newest - 1 for each in seen.values())
            or (not seen and versions.get("__pregel_tasks") == newest)
            for node, seen in self.checkpoint["versions_seen"].items()
            if not node.startswith("__") and (self.interrupt_after == "*" or node in self.interrupt_after)
        )

    def _put_checkpoint(self, metadata: Any) -> None:
        if self._level and (self.interrupt_before or self.interrupt_after) and metadata is not self.checkpoint_metadata:
            tasks = self.tasks.values() if metadata["source"] == "loop" else ()
            metadata[_BREAKS_AFTER] = bool(should_interrupt(self.checkpoint, self.interrupt_after, tasks))
        super()._put_checkpoint(metadata)

    def tick(self) -> bool:
        if self._owes_a_breakpoint:
            self.status = "interrupt_after"
            raise GraphInterrupt
        if self._level:
            self._level.stopping = self._level.execution.stopping
        return super().tick()

    def _left(self, error: BaseException | None) -> None:
        if self._level and self.status in ("interrupt_before", "interrupt_after"):
            self._level.questions.stopped_at(self.checkpoint["id"])
        if self._caller and self.is_nested:
            if self._caller.step.is_stopped and isinstance(error, Exception):
                raise Suspended
            if isinstance(error, GraphInterrupt):
                subgraphs.has_asked(self._caller, self._number)
                raise self._caller.step.suspended(error)


class _AsyncLoop(_Loop, _loop.AsyncPregelLoop):
    async def __aexit__(self, kind: Any, error: BaseException | None, trace: Any) -> bool | None:
        handled = await super().__aexit__(kind, error, trace)
        self._left(error)
        return handled


class _SyncLoop(_Loop, _loop.SyncPregelLoop):
    def __exit__(self, kind: Any, error: BaseException | None, trace: Any) -> bool | None:
        handled = super().__exit__(kind, error, trace)
        self._left(error)
        return handled
