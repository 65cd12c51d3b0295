"""A job's graph as it runs: what happens at each step, question and breakpoint, in a subgraph too."""

import asyncio
import inspect
import re
import threading
import time
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count, takewhile
from typing import Any

from langgraph.config import get_config
from langgraph.errors import GraphDrained, GraphInterrupt
from langgraph.pregel import Pregel
from langgraph.types import Interrupt, PregelExecutableTask

from copydesk_core.base.errors import CopydeskError
from copydesk_worker.execution import fit
from copydesk_worker.execution.marks import canonical, digest
from copydesk_worker.execution.questions import Questions
from copydesk_worker.execution.tracking import PART, POLL_SECONDS, Execution, Part, Step, Suspended, current_part
from copydesk_worker.upstream import tasks
from copydesk_worker.upstream.loop import LEVEL, Watcher

# What an input may get afresh on each run: a UUID, an object's address, a time, a random fraction.
_FRESH = re.compile(
    r"[0-9a-f]{8}-[0-9a-f-]{27}|[0-9a-f]{32}|0x[0-9a-f]+|datetime\([^)]*|\d\d:\d\d[\d:.]*|\d+\.\d{5,}|\b\d{10}\.\d+"
)
_numbering = threading.Lock()


@dataclass
class Level:
    """A job's graph, or one call of a subgraph."""

    execution: Execution
    questions: Questions
    saved: bool = True
    caller: Part | None = None
    number: int | None = None
    stopping: bool = False
    """As it was when the steps in hand began, so that those that run side by side all start, or none does."""

    def configurable(self) -> dict[str, Watcher]:
        return {LEVEL: self}

    def below(self, input: Any, nodes: Collection[str], *, saves: bool, is_called: bool) -> "Level":
        level = Level(self.execution, self.questions, self.saved and saves, current_part())
        if level.caller and is_called:
            level.caller.step.refuse_if_suspended()
            level.number = _call_number(level.caller, input, nodes)
        return level

    def resuming(
        self,
        values: Iterable[tuple[str, Any]],
        nodes: Collection[str],
        channels: Collection[str],
        open_questions: Iterable[Interrupt],
    ) -> None:
        if failure := fit.misfit(values, nodes, channels):
            self.execution.fail(failure)
        self.questions.found_open(open_questions)

    def may_pass(self, checkpoint_id: str, older_id: str | None) -> bool:
        return self.questions.may_pass(checkpoint_id) or (older_id is not None and self.questions.is_answered(older_id))

    def steps_begin(self) -> None:
        self.stopping = self.execution.stopping

    def run(self, task: PregelExecutableTask, step: Callable[[], Any]) -> Any:
        with _tracked(task, self) as tracked:
            while tracked.keeps_waiting():
                time.sleep(POLL_SECONDS)
            tracked.refuse_if_suspended()
            return step()

    async def arun(self, task: PregelExecutableTask, step: Callable[[], Awaitable[Any]]) -> Any:
        with _tracked(task, self) as tracked:
            while tracked.keeps_waiting():
                await asyncio.sleep(POLL_SECONDS)
            tracked.refuse_if_suspended()
            return await step()

    def ask(self, value: Any, schema: Any, stock: Callable[[], Any]) -> Any:
        return self.questions.ask(part, get_config(), value, schema) if (part := current_part()) else stock()

    def left(self, error: BaseException | None, breakpoint: str | None, *, is_nested: bool) -> None:
        if breakpoint:
            self.questions.stopped_at(breakpoint)
        if self.caller and is_nested:
            if self.caller.step.is_stopped and isinstance(error, Exception):
                raise Suspended
            if isinstance(error, GraphInterrupt):
                if self.number is not None:
                    _has_asked(self.caller, self.number)
                raise self.caller.step.suspended(error)


def defer(until: datetime | timedelta) -> None:
    if not ((part := current_part()) and (level := (config := get_config())["configurable"].get(LEVEL))):
        raise CopydeskError(
            "Call `kit.defer` inside a node of the job's graph, or of a subgraph that shares its thread."
        )
    level.questions.defer(part, config, until)


@contextmanager
def _tracked(task: PregelExecutableTask, level: Level) -> Iterator[Step]:
    """LangGraph gets its own signals back at the step's end."""
    execution, is_a_call = level.execution, tasks.is_a_call(task)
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


def _call_number(part: Part, input: Any, nodes: Collection[str]) -> int:
    """Gives each subgraph that a step calls the checkpoints of that same call.

    LangGraph numbers a step's calls in the order that they come. Calls side by side may come in another order when
    the step runs again, and each would then finish another's work, and return it as its own."""
    step, marks = part.step, part.execution.marks
    if isinstance(tasks.body(step.task), Pregel):
        step.subgraphs.add(len(step.subgraphs))
        return len(step.subgraphs) - 1
    text, names = canonical(input), sorted(name for name in nodes if not name.startswith("__"))
    call = {"place": part.place, "input": digest(text), "gist": digest(_FRESH.sub("", text)), "nodes": names}
    with _numbering:
        earlier = list(takewhile(bool, (marks.get(_key(step, n)) for n in count())))
        free = {n: each for n, each in enumerate(earlier) if n not in step.subgraphs and each["place"] == part.place}
        found = _same_call(call, free, step)
        if found is None:
            found = len(earlier)
            marks.put(_key(step, found), call)
        step.subgraphs.add(found)
    return found


def _has_asked(part: Part, number: int) -> None:
    """If its input differs on every run, a subgraph that started over would never get its answer."""
    marks, key = part.execution.marks, _key(part.step, number)
    if call := marks.get(key):
        marks.put(key, call | {"asked": True})


def _same_call(call: dict[str, Any], free: dict[int, dict[str, Any]], step: Step) -> int | None:
    related = {n: each for n, each in free.items() if set(each["nodes"]) & set(call["nodes"])}
    guesses = [
        *(n for n, each in related.items() if (each["input"], each["nodes"]) == (call["input"], call["nodes"])),
        *(n for n, each in related.items() if each["gist"] == call["gist"]),
        *(free if free and _is_in_the_nodes_own_flow(step) else ()),
        *(n for n, each in free.items() if each.get("asked")),
    ]
    return guesses[0] if guesses else None


def _is_in_the_nodes_own_flow(step: Step) -> bool:
    """And not in a task or a thread that it started. Such calls always come in the same order."""
    functions = (getattr(tasks.body(step.task), name, None) for name in ("func", "afunc"))
    codes = {getattr(function, "__code__", None) for function in functions}
    frame = inspect.currentframe()
    while frame and frame.f_code not in codes:
        frame = frame.f_back
    return frame is not None


def _key(step: Step, number: int) -> str:
    return f"subgraph {step.task.id} {number}"
