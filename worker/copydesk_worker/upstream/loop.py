"""The places where copydesk steps into LangGraph. Each leaves alone a graph that is not running for a job.

LangGraph has no hook for these, and a subgraph that a tool builds cannot be reached in any other way: the start and
the end of a graph and of a step, `interrupt()`, and the making of a pydantic state.
"""

import asyncio
import dataclasses
from collections.abc import Awaitable, Callable, Collection, Iterable
from concurrent.futures import Future
from functools import cache, partial
from types import FunctionType
from typing import Any, Protocol

from langchain_core.runnables import RunnableConfig
from langgraph import types
from langgraph._internal._config import patch_configurable
from langgraph._internal._constants import CONFIG_KEY_CHECKPOINT_MAP, CONFIG_KEY_RESUMING, CONFIG_KEY_SCRATCHPAD
from langgraph.config import get_config
from langgraph.errors import GraphInterrupt
from langgraph.graph import state
from langgraph.pregel import _loop, _retry, _runner, main
from langgraph.pregel._algo import should_interrupt
from langgraph.pregel._task_status import read_task_statuses
from pydantic import BaseModel

from copydesk_worker.context import CURRENT
from copydesk_worker.upstream import streaming
from copydesk_worker.upstream.channels import INTERRUPT, SENDS

LEVEL = "__copydesk_level"
# In a checkpoint's metadata: whether the step that led to it has a breakpoint after it.
_BREAKS_AFTER = "breaks_after"


class Watcher(Protocol):
    """Told of one run of a graph. It travels in the config under `LEVEL`, as the checkpointer does."""

    number: int | None
    """Which of its step's calls this run is, if a step called it."""

    def below(self, input: Any, nodes: Collection[str], *, saves: bool, is_called: bool) -> "Watcher": ...

    def resuming(
        self,
        values: Iterable[tuple[str, Any]],
        nodes: Collection[str],
        channels: Collection[str],
        open_questions: Iterable[types.Interrupt],
    ) -> None: ...

    def may_pass(self, checkpoint_id: str, older_id: str | None) -> bool: ...

    def steps_begin(self) -> None: ...

    def run(self, task: types.PregelExecutableTask, step: Callable[[], Any]) -> Any: ...

    async def arun(self, task: types.PregelExecutableTask, step: Callable[[], Awaitable[Any]]) -> Any: ...

    def ask(self, value: Any, schema: Any, stock: Callable[[], Any]) -> Any: ...

    def left(self, error: BaseException | None, breakpoint: str | None, *, is_nested: bool) -> None: ...


def _watcher(config: RunnableConfig) -> Watcher | None:
    watcher: Watcher | None = config.get("configurable", {}).get(LEVEL)
    return watcher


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
    ask = partial(stock, value, response_schema=response_schema)
    return watcher.ask(value, response_schema, ask) if (watcher := _watcher(get_config())) else ask()


def _coerce_state(stock: Callable[..., Any], schema: type, input: dict[str, Any]) -> Any:
    """A state is kept by field name. LangGraph would give a field that has an alias its default."""
    if issubclass(schema, BaseModel) and CURRENT.get(None) is not None:
        return schema.model_validate(input, by_name=True)
    return stock(schema, input)


async def _arun_step(task: types.PregelExecutableTask, *args: Any, **options: Any) -> Any:
    step = partial(_retry.arun_with_retry, task, *args, **options)
    return await (watcher.arun(task, step) if (watcher := _watcher(task.config)) else step())


def _run_step(task: types.PregelExecutableTask, *args: Any, **options: Any) -> Any:
    step = partial(_retry.run_with_retry, task, *args, **options)
    return watcher.run(task, step) if (watcher := _watcher(task.config)) else step()


class _Loop(_loop.PregelLoop):
    """One run of a graph or a subgraph."""

    def __init__(self, input: Any, *, config: RunnableConfig, **options: Any) -> None:
        self._watcher = _watcher(config)
        self._owes_a_breakpoint = False
        if self._watcher:
            scratchpad = config["configurable"].get(CONFIG_KEY_SCRATCHPAD)
            saves = options["checkpointer"] is not None and options["durability"] != "exit"
            self._watcher = self._watcher.below(input, options["nodes"], saves=saves, is_called=bool(scratchpad))
            changes: dict[str, Any] = {LEVEL: self._watcher}
            if scratchpad and (number := self._watcher.number) is not None:
                changes[CONFIG_KEY_SCRATCHPAD] = dataclasses.replace(scratchpad, subgraph_counter=lambda: number)
            config = patch_configurable(config, changes)
        super().__init__(input, config=config, **options)
        if self._watcher:
            streaming.tap(self)
        if self._watcher and not self.checkpointer:
            # It inherits `durability="sync"`, and after each step LangGraph would wait for a save that it never made.
            saving: Any = asyncio.Future() if isinstance(self, _loop.AsyncPregelLoop) else Future()
            saving.set_result(None)
            self._put_checkpoint_fut = saving

    def _first(self, **options: Any) -> set[str] | None:
        resumes = self.config["configurable"].get(CONFIG_KEY_RESUMING, self.input is None)
        if not (self._watcher and resumes and self.checkpoint["channel_versions"]):
            return super()._first(**options)
        writes = [(channel, value) for _, channel, value in self.checkpoint_pending_writes]
        statuses = read_task_statuses(self.checkpoint_pending_writes).values()
        asked = [each for status in statuses for each in status.pending_interrupts]
        self._watcher.resuming([*self.checkpoint["channel_values"].items(), *writes], self.nodes, self.specs, asked)
        seen = dict(self.checkpoint["versions_seen"].get(INTERRUPT, {}))
        updated = super()._first(**options)
        # LangGraph takes any resumption for leave to pass a breakpoint, even one after a crash or a rejection.
        if not writes and not self._may_pass(self._watcher):
            self.checkpoint["versions_seen"][INTERRUPT] = seen
            self._owes_a_breakpoint = self._breaks_after()
        return updated

    def _may_pass(self, watcher: Watcher) -> bool:
        # Somebody has made this checkpoint in order to go on from it.
        if self.checkpoint_metadata.get("source") in ("update", "fork"):
            return True
        # An earlier release filed the reply to a subgraph's breakpoint under the outermost graph's checkpoint.
        outermost = self.config["configurable"].get(CONFIG_KEY_CHECKPOINT_MAP, {}).get("", "")
        return watcher.may_pass(self.checkpoint["id"], None if _BREAKS_AFTER in self.checkpoint_metadata else outermost)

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
            or (not seen and versions.get(SENDS) == newest)
            for node, seen in self.checkpoint["versions_seen"].items()
            if not node.startswith("__") and (self.interrupt_after == "*" or node in self.interrupt_after)
        )

    def _put_checkpoint(self, metadata: Any) -> None:
        if (
            self._watcher
            and (self.interrupt_before or self.interrupt_after)
            and metadata is not self.checkpoint_metadata
        ):
            tasks = self.tasks.values() if metadata["source"] == "loop" else ()
            metadata[_BREAKS_AFTER] = bool(should_interrupt(self.checkpoint, self.interrupt_after, tasks))
        super()._put_checkpoint(metadata)

    def tick(self) -> bool:
        if self._owes_a_breakpoint:
            self.status = "interrupt_after"
            raise GraphInterrupt
        if self._watcher:
            self._watcher.steps_begin()
        return super().tick()

    def _left(self, error: BaseException | None) -> None:
        if self._watcher:
            stopped = self.status in ("interrupt_before", "interrupt_after")
            self._watcher.left(error, self.checkpoint["id"] if stopped else None, is_nested=self.is_nested)


class _AsyncLoop(_Loop, _loop.AsyncPregelLoop):
    async def __aexit__(self, kind: Any, error: BaseException | None, trace: Any) -> bool | None:
        handled = await super().__aexit__(kind, error, trace)
        # A method of its own, which would keep the whole state in memory until the collector came.
        self._checkpointer_put_after_previous = None
        self._left(error)
        return handled


class _SyncLoop(_Loop, _loop.SyncPregelLoop):
    def __exit__(self, kind: Any, error: BaseException | None, trace: Any) -> bool | None:
        handled = super().__exit__(kind, error, trace)
        self._left(error)
        return handled
