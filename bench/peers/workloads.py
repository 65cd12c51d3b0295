"""The loads that a system is put under. Each returns its figures by name."""

import json
import statistics
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from random import uniform

import psutil

from bench.peers import replies
from bench.peers.systems import PATIENCE_SECONDS, Copydesk, Start, System, Usual
from testbed.rig import cpu_seconds, megabytes, rig

Figures = dict[str, float]

SLOTS = 50
CALL_SECONDS = 15
_CHECKPOINT_BYTES = """
    select (select sum(octet_length(checkpoint::text) + octet_length(metadata::text)) from checkpoints)
         + (select sum(octet_length(blob)) from checkpoint_blobs)
         + (select coalesce(sum(octet_length(blob)), 0) from checkpoint_writes)
"""


def instant(system: System, jobs: int = 200) -> Figures:
    """Three-call jobs, with a model that answers at once."""
    figures = _drain(system, jobs, "whole", replies.whole)
    return figures | {"CPU ms": figures["worker ms"] + figures["servers ms"]}


def streamed(system: System, jobs: int = 20) -> Figures:
    return {"streamed worker ms": _drain(system, jobs, "streamed", replies.streamed)["worker ms"]}


def latency(system: System, jobs: int = 7) -> Figures:
    """From submitting one job to an idle system until its first call."""
    model, delays = system.rig.model, []
    model.answer = replies.whole
    for _ in range(jobs):
        # Uneven, so as not to fall in step with anybody's polling.
        time.sleep(uniform(0.1, 0.2))
        model.calls.clear()
        goal, began = system.finished() + 1, time.time()
        system.submit(1, "whole")
        _wait(system, lambda: len(model.calls) >= 3)
        _wait(system, lambda goal=goal: system.finished() >= goal)
        delays.append(model.calls[0].at - began)
    return {"first call ms": statistics.median(delays) * 1000}


def slow(start: Start, jobs: int = 1000, seconds: float = CALL_SECONDS) -> Figures:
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

    def is_done():
        nonlocal memory
        memory = max(memory, _megabytes(system.worker))
        return system.finished() >= goal

    with rig() as servers, start(servers, jobs) as system:
        _drain(system, 20, "whole", replies.whole)
        servers.model.answer = answer
        goal, began = system.finished() + jobs, time.monotonic()
        system.submit(jobs, "whole")
        submitting = time.monotonic() - began
        _wait(system, is_done, every=0.25)
        times = (time.monotonic() - began) / (3 * seconds)
    return {
        "in flight": most,
        "MB": memory,
        "MB a slow job": memory / most,
        "times one job": times,
        "submit s": submitting,
    }


def article(start: Start) -> Figures:
    """Both teams write the same article from the same sources. Memory is taken while all slots wait for a review."""
    if start.func is Usual:
        evidence = _evidence()
        with rig() as servers, start(servers, 16) as system:
            Path("evidence.txt").write_text(evidence)
            return write(system, rounds=3)
    with rig() as servers, start(servers, 1000) as system:
        system.add_sources(replies.write_sources(Path("sources")))
        return write(system, rounds=1)


@cache
def _evidence() -> str:
    """The passages that copydesk gives its writer."""
    with rig() as servers, Copydesk(servers, 1) as system:
        system.add_sources(replies.write_sources(Path("sources")))
        write(system, rounds=1)
        return replies.evidence(servers.model.having("You are the writer")[0])


def write(system: System, rounds: int) -> Figures:
    model, jobs = system.rig.model, system.slots * rounds
    # Each process compiles, connects and imports with its first job.
    model.answer, warming = replies.article, min(system.slots, 16) * 2
    system.submit(warming, "article")
    _wait(system, lambda: system.finished() >= warming, every=0.25)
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
        _wait(system, lambda: len(reviews) >= jobs, every=0.25)
        memory = _megabytes(system.worker)
        gate.set()
        _wait(system, lambda: system.finished() >= warming + jobs, every=0.25)
    prompts = sum(len(json.dumps(call.body, ensure_ascii=False).encode()) for call in model.calls)
    return {f"article {name}": figure for name, figure in cpu.items()} | {
        "MB a job": memory / system.slots,
        "calls": len(model.calls) / jobs,
        "prompt kB": prompts / jobs / 1000,
        "checkpoint kB": system.database.execute(_CHECKPOINT_BYTES).fetchone()[0] / (warming + jobs) / 1000,
    }


def _drain(system: System, jobs: int, kind: str, reply: Callable) -> Figures:
    """The model answers nothing until all of the jobs are queued, so that no producer sets the pace."""
    model, gate = system.rig.model, threading.Event()
    model.answer = lambda call: gate.wait() and reply(call)
    model.calls.clear()
    goal = system.finished() + jobs
    with _cpu(system, jobs) as figures:
        system.submit(jobs, kind)
        _wait(system, lambda: len(model.calls) >= min(jobs, system.slots))
        began = time.monotonic()
        gate.set()
        # Counting the calls costs the system nothing, so Postgres is asked only at the end.
        _wait(system, lambda: len(model.calls) >= 3 * jobs)
        _wait(system, lambda: system.finished() >= goal)
        figures["jobs a second"] = jobs / (time.monotonic() - began)
    if len(model.calls) != 3 * jobs:
        raise system.failure(f"It made {len(model.calls)} calls for {jobs} jobs.")
    return figures


def _wait(system: System, condition: Callable[[], bool], every: float = 0.02) -> None:
    progress, checked_at = None, time.monotonic()
    moved_at = checked_at
    while not condition():
        time.sleep(every)
        if (now := time.monotonic()) < checked_at + 2:
            continue
        system.check()
        last, progress, checked_at = progress, (len(system.rig.model.calls), system.finished()), now
        if progress != last:
            moved_at = now
        elif now > moved_at + PATIENCE_SECONDS:
            raise system.failure(f"It has made no call and finished no job for {PATIENCE_SECONDS} s.")


def _megabytes(worker: psutil.Process) -> float:
    """A lone process is charged for all of its pages, even those of libraries that this one has loaded too."""
    return megabytes(worker) if worker.children() else worker.memory_info().rss / 2**20


@contextmanager
def _cpu(system: System, jobs: int) -> Iterator[Figures]:
    def used() -> Figures:
        # One process of Postgres answers nothing but the benchmark's own questions.
        ours = cpu_seconds(psutil.Process(system.database.info.backend_pid))
        return {"worker ms": cpu_seconds(system.worker), "servers ms": cpu_seconds(*system.servers) - ours}

    before = used()
    figures: Figures = {}
    yield figures
    figures |= {name: (seconds - before[name]) / jobs * 1000 for name, seconds in used().items()}
