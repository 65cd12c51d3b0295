"""The loads that a system is put under. Each starts it afresh, and returns its figures by name."""

import json
import statistics
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from bench.peers import replies
from bench.peers.systems import Copydesk, System, Usual
from testbed.rig import megabytes, rig

Figures = dict[str, float]

CALL_SECONDS = 15
_CHECKPOINT_BYTES = """
    select (select sum(octet_length(checkpoint::text) + octet_length(metadata::text)) from checkpoints)
         + (select sum(octet_length(blob)) from checkpoint_blobs)
         + (select coalesce(sum(octet_length(blob)), 0) from checkpoint_writes)
"""


def instant(kind: type[System], jobs: int = 500) -> Figures:
    """Three-call jobs on 50 slots, with a model that answers at once."""
    with _started(kind, slots=50) as system:
        figures = _drain(system, jobs, "whole", replies.whole)
        figures["first call ms"] = _first_call(system)
        return figures | {"streamed worker ms": _drain(system, jobs // 25, "streamed", replies.streamed)["worker ms"]}


def slow(kind: type[System], jobs: int = 1000, seconds: float = CALL_SECONDS) -> Figures:
    """As many slots as jobs, and calls that take their time."""
    waiting: set[int] = set()
    most = memory = 0

    def answer(call):
        nonlocal most
        waiting.add(id(call))
        most = max(most, len(waiting))
        time.sleep(seconds)
        waiting.remove(id(call))
        return replies.whole(call)

    with _started(kind, slots=jobs) as system:
        system.rig.model.answer = answer
        goal, began = system.finished() + jobs, time.monotonic()
        system.submit(jobs, "whole")
        submitting = time.monotonic() - began
        for _ in _until(system, goal, every=0.5):
            memory = max(memory, _megabytes(system.worker))
        times = (time.monotonic() - began) / (3 * seconds)
    return {"in flight": most, "MB": memory, "times one job": times, "submit s": submitting}


def articles(slots: int = 1000, processes: int = 16) -> dict[str, Figures]:
    """Both teams write the same article from the same sources. Memory is taken while all slots wait for a review."""
    with rig() as ours, Copydesk(ours, slots) as system:
        ours.fleet.desk.library.add(replies.write_sources(Path("sources")))
        figures = {system.name: article(system, rounds=1)}
        evidence = replies.evidence(ours.model.having("You are the writer")[0])
    with rig() as theirs, Usual(theirs, processes) as system:
        Path("evidence.txt").write_text(evidence)
        return figures | {system.name: article(system, rounds=3)}


def article(system: System, rounds: int) -> Figures:
    model, jobs = system.rig.model, system.slots * rounds
    # Each process compiles, connects and imports with its first job.
    model.answer, warming = replies.article, min(system.slots, 16) * 2
    system.submit(warming, "article")
    list(_until(system, warming, every=0.25))
    model.calls.clear()
    reviews, gate = [], threading.Event()

    def answer(call):
        if call.role == "reviewer":
            reviews.append(call)
            if len(reviews) > jobs - system.slots:
                gate.wait()
        return replies.article(call)

    model.answer = answer
    with _cpu(system, jobs) as cpu:
        system.submit(jobs, "article")
        for _ in _until(system, warming + jobs, every=0.25):
            if len(reviews) == jobs and not gate.is_set():
                memory = _megabytes(system.worker)
                gate.set()
    prompts = sum(len(json.dumps(call.body, ensure_ascii=False).encode()) for call in model.calls)
    return {f"article {name}": figure for name, figure in cpu.items()} | {
        "MB a job": memory / system.slots,
        "calls": len(model.calls) / jobs,
        "prompt kB": prompts / jobs / 1000,
        "checkpoint kB": system.database.execute(_CHECKPOINT_BYTES).fetchone()[0] / (warming + jobs) / 1000,
    }


@contextmanager
def _started(kind: type[System], slots: int) -> Iterator[System]:
    with rig() as servers, kind(servers, slots) as system:
        _drain(system, 20, "whole", replies.whole)
        yield system


def _drain(system: System, jobs: int, kind: str, reply: Callable) -> Figures:
    """The model answers nothing until all of the jobs are queued, so that no producer sets the pace."""
    model, gate = system.rig.model, threading.Event()
    model.answer = lambda call: gate.wait() and reply(call)
    model.calls.clear()
    goal = system.finished() + jobs
    with _cpu(system, jobs) as figures:
        system.submit(jobs, kind)
        began = time.monotonic()
        gate.set()
        list(_until(system, goal, every=0.1))
        figures["jobs a second"] = jobs / (time.monotonic() - began)
    if len(model.calls) != 3 * jobs:
        raise SystemExit(f"{system.name} made {len(model.calls)} calls for {jobs} jobs.")
    return figures


def _first_call(system: System) -> float:
    model, delays = system.rig.model, []
    for number in range(21):
        # Uneven, so as not to fall in step with anybody's polling.
        time.sleep(0.15 + 0.007 * number)
        model.calls.clear()
        goal, began = system.finished() + 1, time.time()
        system.submit(1, "whole")
        list(_until(system, goal, every=0.1))
        delays.append(model.calls[0].at - began)
    return statistics.median(delays) * 1000


def _until(system: System, goal: int, every: float) -> Iterator[None]:
    end = time.monotonic() + 600
    while (finished := system.finished()) < goal:
        if time.monotonic() > end:
            raise SystemExit(f"{system.name} has {goal - finished} jobs left after ten minutes.")
        yield
        time.sleep(every)


def _megabytes(worker: psutil.Process) -> float:
    """A lone process is charged for all of its pages, even those of libraries that this one has loaded too."""
    return megabytes(worker) if worker.children() else worker.memory_info().rss / 2**20


@contextmanager
def _cpu(system: System, jobs: int) -> Iterator[Figures]:
    groups = {"worker ms": [system.worker], "servers ms": [system.rig.postgres.process, system.rig.redis.process]}
    before = {name: _cpu_seconds(roots) for name, roots in groups.items()}
    figures: Figures = {}
    yield figures
    figures |= {name: (_cpu_seconds(roots) - before[name]) / jobs * 1000 for name, roots in groups.items()}


def _cpu_seconds(roots: list[psutil.Process]) -> float:
    """With that of their children, living or ended."""
    total = 0.0
    for process in [each for root in roots for each in [root, *root.children(recursive=True)]]:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total
