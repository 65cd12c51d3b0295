"""Judges a run of `three_calls` jobs, plain or nested, by the model server's log and the ledger."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from itertools import pairwise

from testbed.fleet import Fleet
from testbed.nested import FALLBACK, SHAPES

STEPS = ("one", "two", "three")


@dataclass
class Verdict:
    states: Counter[str] = field(default_factory=Counter)
    calls: int = 0
    repeated_in_flight: int = 0
    """Allowed: the step had not been saved when the call began, and was cut short by more than a graceful stop."""
    nested_stops: int = 0
    """The graceful stops that came between two calls of a nested graph."""
    lost: list[str] = field(default_factory=list)
    finished_twice: list[str] = field(default_factory=list)
    paid_again: list[str] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return not (self.lost or self.finished_twice or self.paid_again)


def judge(fleet: Fleet, expected: Mapping[str, Set[str]]) -> Verdict:
    """`expected` has every job that was submitted, with the states or error codes that it may end in."""
    verdict = Verdict(calls=len(fleet.model.calls))
    jobs = {job.id: job for job in fleet.desk.jobs()}
    for id, allowed in expected.items():
        job = jobs.get(id)
        outcome = job.error.code if job and job.state == "failed" else job.state.value if job else "missing"
        verdict.states[outcome] += 1
        if outcome not in allowed:
            verdict.lost.append(f"{id}: {outcome}")
        elif outcome == "done" and (len(job.result["replies"]) != len(STEPS) or FALLBACK in job.result["replies"]):
            verdict.lost.append(f"{id}: done with a wrong result")

    endings = "select job_id from events where kind in ('done', 'failed', 'cancelled') group by 1 having count(*) > 1"
    verdict.finished_twice = [row["job_id"] for row in fleet.sql(endings)]

    steps = fleet.sql(
        "select job_id, data ->> 'name' as name, min(at) as at from events where kind = 'step' group by 1, 2"
    )
    saved = {(row["job_id"], row["name"]): row["at"].timestamp() for row in steps}
    began = defaultdict(set)
    for call in fleet.model.calls:
        # The prompt says when its node began: a frozen worker may deliver it much later.
        id, step, at = call.prompt.split()[:3]
        began[id, step].add(float(at))
    graceful, rough = _stops(fleet)
    for (id, step), times in began.items():
        # The timeline has no line for a subgraph's step, but "two" begins only when "one" is saved.
        proofs = [saved.get((id, step), math.inf), saved.get((id, "outer"), math.inf)]
        saved_at = min([*proofs, *(began.get((id, "two"), ()) if step == "one" else ())])
        for earlier, later in pairwise(sorted(times)):
            if later > saved_at or not any(earlier < at < later for at in rough[id]):
                verdict.paid_again.append(f"{id} {step}")
    verdict.repeated_in_flight = verdict.calls - len(began) - len(verdict.paid_again)
    for id, job in jobs.items():
        times = [at for step in STEPS for at in began.get((id, step), ())]
        if job.workflow in SHAPES and times:
            verdict.nested_stops += sum(min(times) < at < max(times) for at in graceful[id])
        has_steps = job.workflow in SHAPES or all((id, step) in saved for step in STEPS)
        if job.state == "done" and not (has_steps and all((id, step) in began for step in STEPS)):
            verdict.lost.append(f"{id}: done without all of its steps")
    return verdict


def _stops(fleet: Fleet) -> tuple[dict[str, list[float]], dict[str, list[float]]]:
    """When each job went back to the queue: with its steps finished, and with one perhaps cut short."""
    hurried = {command.name for command in fleet.commands if "cutting steps short" in command.log}
    graceful, rough = defaultdict(list), defaultdict(list)
    for row in fleet.sql("select job_id, at, data from events where kind = 'queued'"):
        is_graceful = (
            row["data"].get("reason") in ("paused", "handed_back") and row["data"].get("worker") not in hurried
        )
        (graceful if is_graceful else rough)[row["job_id"]].append(row["at"].timestamp())
    return graceful, rough
