"""Runs jobs on three workers under random faults, then judges the outcome. The seed fixes the faults."""

import argparse
import random
import signal
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager

from bench.judge import Verdict, judge
from copydesk_core.ledger.broker import celery_app
from testbed.fleet import Command
from testbed.nested import SHAPES
from testbed.rig import Rig, rig
from testbed.servers import flushed, full

WORKER = {"concurrency": 20, "stall_seconds": 10, "drain_seconds": 20, "plugins": "testbed.nested"}
SETTLE_SECONDS = 600


class Chaos:
    def __init__(self, rig: Rig, seed: int) -> None:
        self.rig, self.fleet = rig, rig.fleet
        self.random = random.Random(seed)
        self.expected: dict[str, set[str]] = {}
        self.faults: Counter[str] = Counter()
        self.due: list[tuple[float, Callable[[], object]]] = []
        self.latest: list[str] = []
        self.workers = self.fleet.workers(3, **WORKER)
        latency = random.Random(seed)
        rig.model.answer = lambda call: time.sleep(latency.uniform(0.2, 1.5)) or "half an emoji \ud83d and a \x00"

    def run(self, jobs: int, faults: int) -> Verdict:
        weights = {
            self.kill_a_worker: 12,
            self.freeze_a_worker: 10,
            self.terminate_a_worker: 10,
            self.flush_redis: 6,
            self.fill_redis: 5,
            self.restart_redis: 6,
            self.silence_redis: 4,
            self.restart_postgres: 7,
            self.silence_postgres: 4,
            self.kill_a_producer: 6,
            self.deliver_twice: 8,
            self.cancel_a_job: 8,
            self.pause_a_job: 5,
            self.pause_nested_graphs: 8,
            self.terminate_nested_graphs: 6,
            self.migrate_at_once: 2,
            self.add_a_job_that_kills: 2,
            self.add_a_job_that_hangs: 3,
            self.add_a_job_that_blocks: 2,
        }
        for number, fault in enumerate(self.random.choices(list(weights), list(weights.values()), k=faults)):
            # Jobs arrive throughout, so that every fault meets work in flight.
            batch = self.fleet.submit_batch(jobs * (number + 1) // faults - jobs * number // faults, text="\x00")
            self.latest = [job.id for job in self.fleet.desk.jobs(batch=batch.id)]
            self.expected |= {id: {"done"} for id in self.latest}
            self.wait(self.random.uniform(1, 3))
            self.faults[fault.__name__] += 1
            fault()
        deadline = time.monotonic() + SETTLE_SECONDS
        while time.monotonic() < deadline and (self.due or self.fleet.sql(_UNSETTLED)):
            self.wait(1)
        verdict = judge(self.fleet, self.expected | {row["id"]: {"done"} for row in self.fleet.sql(_FROM_FILE)})
        verdict.lost += [f"{row['id']}: only part of the batch" for row in self.fleet.sql(_PARTIAL)]
        return verdict

    def wait(self, seconds: float) -> None:
        """Meanwhile, do what a service manager would."""
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            for entry in [entry for entry in self.due if entry[0] <= now]:
                self.due.remove(entry)
                entry[1]()
            self.workers = [each if each.poll() is None else self.fleet.start_worker(**WORKER) for each in self.workers]
            time.sleep(0.1)

    def after(self, seconds: float, action: Callable[[], object]) -> None:
        self.due.append((time.monotonic() + seconds, action))

    def outage(self, fault: AbstractContextManager[object]) -> None:
        seconds = self.random.choice([0.1, 1, 3, 12])
        with fault:
            time.sleep(seconds)

    def a_worker(self) -> Command:
        return self.random.choice(self.workers)

    def kill_a_worker(self) -> None:
        self.a_worker().kill()

    def terminate_a_worker(self) -> None:
        self.a_worker().terminate()

    def freeze_a_worker(self) -> None:
        worker = self.a_worker()
        worker.send_signal(signal.SIGSTOP)
        self.after(self.random.choice([3, 8, 14, 20]), lambda: worker.send_signal(signal.SIGCONT))

    def flush_redis(self) -> None:
        self.outage(flushed(self.rig.redis))

    def fill_redis(self) -> None:
        self.outage(full(self.rig.redis))

    def restart_redis(self) -> None:
        self.outage(self.rig.redis.stopped())

    def silence_redis(self) -> None:
        self.outage(self.rig.redis.silent())

    def restart_postgres(self) -> None:
        self.outage(self.rig.postgres.stopped())

    def silence_postgres(self) -> None:
        self.outage(self.rig.postgres.silent())

    def kill_a_producer(self) -> None:
        (self.fleet.folder / "jobs.jsonl").write_text('{"workflow": "three_calls"}\n' * 5)
        self.after(self.random.uniform(0.3, 2), self.fleet.start("submit", "jobs.jsonl").kill)

    def deliver_twice(self) -> None:
        with celery_app(self.rig.redis.url) as app:
            for id in self.latest * 2:
                app.send_task("three_calls", args=[id], queue="copydesk.three_calls.v1")

    def cancel_a_job(self) -> None:
        id = self.random.choice(self.latest)
        self.expected[id] = {self.fleet.desk.cancel(id).state.value} & {"done", "cancelled"}

    def pause_a_job(self) -> None:
        id = self.fleet.desk.pause(self.random.choice(self.latest)).id
        self.after(5, lambda: self.fleet.desk.resume(id))

    def pause_nested_graphs(self) -> None:
        batch = self.start_nested_graphs()
        self.fleet.desk.pause(batch)
        self.after(5, lambda: self.fleet.desk.resume(batch))

    def terminate_nested_graphs(self) -> None:
        busy = {row["name"] for row in self.fleet.sql(_WORKERS_OF, self.start_nested_graphs())}
        self.random.choice([each for each in self.workers if each.name in busy] or self.workers).terminate()

    def start_nested_graphs(self) -> str:
        """One job of each shape, whose node would answer any error with a fallback. Returns when some are calling."""
        jobs = [{"workflow": shape, "priority": "high"} for shape in SHAPES]
        batch = self.fleet.desk.submit_batch(jobs).id
        ids = {job.id for job in self.fleet.desk.jobs(batch=batch)}
        self.expected |= {id: {"done"} for id in ids}
        # Every worker may be dead or frozen just now.
        end, first = time.monotonic() + 15, len(self.rig.model.calls)
        while time.monotonic() < end and not ids & {call.prompt.split()[0] for call in self.rig.model.calls[first:]}:
            self.wait(0.1)
        return batch

    def migrate_at_once(self) -> None:
        for _ in range(2):
            self.fleet.start("migrate")

    def add_a_job_that_kills(self) -> None:
        self.expected[self.fleet.submit(trouble="crash").id] = {"crashed_worker"}

    def add_a_job_that_hangs(self) -> None:
        with self.fleet.client(profiles={"default": {"deadline_seconds": 5}}) as desk:
            self.expected[desk.submit(workflow="three_calls", trouble="hang").id] = {"deadline_exceeded"}

    def add_a_job_that_blocks(self) -> None:
        # Its worker may be killed or frozen before the watchdog fires, time after time.
        self.expected[self.fleet.submit(trouble="block").id] = {"blocked_worker", "crashed_worker"}


_UNSETTLED = "select 1 from jobs where state in ('queued', 'running') limit 1"
_FROM_FILE = "select id from jobs where batch_id in (select id from batches where name = 'jobs.jsonl')"
_WORKERS_OF = "select name from workers where id in (select worker_id from jobs where batch_id = %s)"
_PARTIAL = """
    select id from batches where name = 'jobs.jsonl' and 5 <> (select count(*) from jobs where batch_id = batches.id)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2000)
    parser.add_argument("--faults", type=int, default=100)
    options = parser.parse_args()
    began = time.monotonic()
    with rig() as system:
        chaos = Chaos(system, options.seed)
        verdict = chaos.run(options.jobs, options.faults)
        for fault in [*verdict.lost, *verdict.finished_twice, *verdict.paid_again][:10]:
            if fault.startswith("job_") and "missing" not in fault:
                print(fault, system.fleet.run("show", fault[:20]).out)
    print(f"seed {options.seed}: {chaos.faults.total()} faults in {time.monotonic() - began:.0f} s", dict(chaos.faults))
    print(f"{verdict.states.total()} jobs: {dict(verdict.states)}")
    print(f"{verdict.calls} calls, {verdict.repeated_in_flight} of them repeats of a call in flight")
    print(f"{verdict.nested_stops} graceful stops inside nested graphs")
    print({promise: len(getattr(verdict, promise)) for promise in ("lost", "finished_twice", "paid_again")})
    sys.exit(0 if verdict.passed else 1)


if __name__ == "__main__":
    main()
