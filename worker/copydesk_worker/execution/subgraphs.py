"""Gives each subgraph that a step calls the checkpoints of that same call.

LangGraph numbers a step's calls in the order that they come. Calls side by side may come in another order when the
step runs again, and each would then finish another's work, and return it as its own.
"""

import inspect
import re
import threading
from collections.abc import Collection
from itertools import count, takewhile
from typing import Any

from langgraph.pregel import Pregel

from copydesk_worker.execution.marks import canonical, digest
from copydesk_worker.execution.tracking import Part, Step
from copydesk_worker.upstream import tasks

# What an input may get afresh on each run: a UUID, an object's address, a time, a random fraction.
_FRESH = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}|[0-9a-f]{32}|0x[0-9a-f]+|datetime\([^)]*|\d\d:\d\d[\d:.]*|\d+\.\d{5,}")
_numbering = threading.Lock()


def number(part: Part, input: Any, nodes: Collection[str]) -> int:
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


def has_asked(part: Part, number: int) -> None:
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
