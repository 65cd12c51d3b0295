"""Judges a run by the ledger, and by what the model server and the site have seen."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from bench.chaos.work import Work
from testbed.fleet import Fleet
from testbed.nested import FALLBACK, SHAPES

STEPS = ("one", "two", "three")
Jobs = dict[str, dict[str, Any]]

_JOBS = """
    select id, workflow, batch_id, input ->> 'topic' as topic, result,
           case when state = 'failed' then error ->> 'code' else state end as outcome
    from jobs
"""
_ENDINGS = "select job_id, count(*) from events where kind in ('done', 'failed', 'cancelled') group by 1"
_SAVED = "select job_id, data ->> 'name' as name, min(at) as at from events where kind = 'step' group by 1, 2"
_BOOKED = "select job_id, count(*) from calls where kind = 'chat' group by 1"
_RUNS = """
    select batches.id, runs_made.at, (select count(*) from jobs where batch_id = batches.id) as jobs
    from batches left join runs_made on runs_made.batch_id = batches.id
    where name like 'scheduled, %'
"""
# The producers that are killed submit five jobs each.
_FROM_FILE = """
    select id, (select count(*) from jobs where batch_id = batches.id) as jobs from batches where name = 'jobs.jsonl'
"""


@dataclass
class Verdict:
    states: Counter[str] = field(default_factory=Counter)
    counts: dict[str, int] = field(default_factory=dict)
    """How much there was to judge."""
    broken: dict[str, list[str]] = field(default_factory=dict)
    """For each promise, the cases in which it was not kept."""

    @property
    def violations(self) -> dict[str, list[str]]:
        return {promise: cases for promise, cases in self.broken.items() if cases}


def judge(work: Work) -> Verdict:
    return _Judge(work).verdict()


class _Judge:
    def __init__(self, work: Work) -> None:
        self._work, self._sql, self._counts = work, work.fleet.sql, {"calls": len(work.fleet.model.calls)}
        self._jobs: Jobs = {row["id"]: row for row in self._sql(_JOBS)}
        self._saved = {(row["job_id"], row["name"]): row["at"].timestamp() for row in self._sql(_SAVED)}
        self._began: dict[tuple[str, str], set[float]] = defaultdict(set)
        self._made: Counter[str] = Counter()
        orders = {_order_in(job["topic"]): id for id, job in self._jobs.items() if job["workflow"] == "article"}
        for prompt in (call.prompt for call in work.fleet.model.calls):
            if prompt.startswith("job_"):
                # The prompt says when its node began: a frozen worker may deliver it much later.
                id, step, at = prompt.split()[:3]
                self._began[id, step].add(float(at))
                self._made[id] += 1
            else:
                self._made[orders.get(_order_in(prompt), "")] += 1

    def verdict(self) -> Verdict:
        broken = {
            "lost": list(self._lost()),
            "finished twice": list(self._finished_twice()),
            "saved steps paid again": list(self._paid_again()),
            "calls not booked": list(self._not_booked()),
            "threads out of order": list(self._out_of_order()),
            "times not run once": list(self._times_not_once()),
            "articles not posted once": list(self._posts_not_once()),
        }
        return Verdict(Counter(job["outcome"] for job in self._jobs.values()), self._counts, broken)

    def _lost(self) -> Iterator[str]:
        yield from (f"{id}: missing" for id in self._work.expected.keys() - self._jobs.keys())
        yield from (f"{row['id']}: only part of the batch" for row in self._sql(_FROM_FILE) if row["jobs"] != 5)
        for id, job in self._jobs.items():
            if job["outcome"] not in self._work.expected.get(id, {"done"}):
                yield f"{id}: {job['outcome']}"
            elif job["outcome"] == "done" and job["workflow"] in ("three_calls", "on_a_thread", *SHAPES):
                replies = job["result"]["replies"]
                replies = replies[-len(STEPS) :] if job["workflow"] == "on_a_thread" else replies
                has_steps = job["workflow"] in SHAPES or all((id, step) in self._saved for step in STEPS)
                if len(replies) != len(STEPS) or FALLBACK in replies or not all(id in each for each in replies):
                    yield f"{id}: done with a wrong result"
                elif not (has_steps and all((id, step) in self._began for step in STEPS)):
                    yield f"{id}: done without all of its steps"

    def _finished_twice(self) -> Iterator[str]:
        blamed = self._work.blamed
        self._counts["blamed for five deaths by chance, and retried"] = len(blamed)
        yield from (row["job_id"] for row in self._sql(_ENDINGS) if row["count"] > 1 + (row["job_id"] in blamed))

    def _paid_again(self) -> Iterator[str]:
        """A call may repeat if its step was not yet saved, and was cut short by more than a graceful stop."""
        began, saved, (graceful, rough) = self._began, self._saved, _stops(self._work.fleet)
        repeats = 0
        for (id, step), times in began.items():
            # The timeline has no line for a subgraph's step, but "two" begins only when "one" is saved.
            proofs = [saved.get((id, step), math.inf), saved.get((id, "outer"), math.inf)]
            saved_at = min([*proofs, *(began.get((id, "two"), ()) if step == "one" else ())])
            for earlier, later in pairwise(sorted(times)):
                if later > saved_at or not any(earlier < at < later for at in rough[id]):
                    yield f"{id} {step}"
                else:
                    repeats += 1
        nested = {id: self._times_of(id) for id, job in self._jobs.items() if job["workflow"] in SHAPES}
        self._counts["repeats of a call in flight"] = repeats
        self._counts["graceful stops inside nested graphs"] = sum(
            min(times) < at < max(times) for id, times in nested.items() if times for at in graceful[id]
        )

    def _not_booked(self) -> Iterator[str]:
        """A call may be booked and never made, if its worker dies in between."""
        booked = Counter({row["job_id"]: row["count"] for row in self._sql(_BOOKED)})
        spare, lacking = booked - self._made, self._made - booked
        # Some of an article's calls, such as the reviewer's trial, do not quote its topic.
        spare_of_articles = sum(count for id, count in spare.items() if self._jobs[id]["workflow"] == "article")
        if (nameless := lacking.pop("", 0)) > spare_of_articles:
            yield f"{nameless - spare_of_articles} calls that name no job"
        self._counts["booked but not made"] = max(spare.total() - nameless, 0)
        yield from (f"{id}: {self._made[id]} made, {booked[id]} booked" for id in lacking)

    def _out_of_order(self) -> Iterator[str]:
        """Each job's state has every earlier job's input and replies, once and in order."""
        self._counts["jobs on threads"] = sum(map(len, self._work.threads.values()))
        for ids in self._work.threads.values():
            so_far, last_saved = [], -math.inf
            for id in ids:
                so_far += ["input", *(f"{id} {step}" for step in STEPS)]
                replies = (self._jobs.get(id, {}).get("result") or {}).get("replies", [])
                if [" ".join(reply.split()[:2]) for reply in replies] != so_far:
                    yield f"{id}: its state is not that of the jobs before it"
                    break
                if min(self._times_of(id), default=math.inf) < last_saved:
                    yield f"{id}: began before the job before it had finished"
                last_saved = self._saved.get((id, STEPS[-1]), -math.inf)

    def _times_not_once(self) -> Iterator[str]:
        runs, due = self._sql(_RUNS), Counter(self._work.times)
        made = Counter(run["at"] for run in runs)
        self._counts["scheduled times"] = len(due)
        yield from (f"{at}: not run" for at in due - made)
        yield from (f"{at}: run {made[at]} times, and due {due[at]}" for at in made - due)
        yield from (f"{run['id']}: has {run['jobs']} jobs" for run in runs if run["jobs"] != 1)

    def _posts_not_once(self) -> Iterator[str]:
        entries, posts = self._work.cms.entries, Counter[str]()
        for id, job in self._jobs.items():
            if job["workflow"] == "article" and job["outcome"] == "done":
                posts[key := (job["result"].get("post") or {}).get("id")] += 1
                if key not in entries or entries[key]["state"] != "live" or "stones" not in entries[key]["html"]:
                    yield f"{id}: has no whole and live post"
        self._counts["posts"] = len(entries)
        for key, entry in entries.items():
            if posts[key] != 1:
                yield f"{key} ({entry['headline']}, {entry['state']}): is the post of {posts[key]} jobs"

    def _times_of(self, id: str) -> list[float]:
        return [at for step in STEPS for at in self._began.get((id, step), ())]


def _order_in(text: str) -> str | None:
    return (found := re.search(r"order-\d+", text)) and found[0]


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
