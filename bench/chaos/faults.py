"""The faults, which come about one a second and so overlap."""

import random
import signal
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from datetime import UTC, datetime

from bench.chaos.work import Work
from copydesk_core.ledger.broker import celery_app
from testbed.fleet import Command
from testbed.nested import SHAPES
from testbed.rig import Rig
from testbed.servers import Restartable, flushed, full

WORKER = {"concurrency": 60, "stall_seconds": 10, "drain_seconds": 20}
MOST_UNSETTLED = 600
"""The faults wait for the jobs, so that these are done among them and not after."""
PATIENCE_SECONDS = 300

_UNSETTLED = "select count(*) from jobs where state in ('queued', 'running')"
_WORKERS_OF = "select name from workers where id in (select worker_id from jobs where batch_id = %s)"
_CUT = """
    select pg_terminate_backend(pid) from pg_stat_activity
    where backend_type = 'client backend' and pid <> pg_backend_pid()
"""


class Chaos:
    def __init__(self, rig: Rig, work: Work, seed: int) -> None:
        self.rig, self.fleet, self.work = rig, rig.fleet, work
        self.random = random.Random(seed)
        self.faults: Counter[str] = Counter()
        self.log: list[tuple[datetime, str]] = []
        self.due: list[tuple[float, Callable[[], object]]] = []
        self.away: dict[Restartable, ExitStack] = {}
        self.latest: list[str] = []
        self.workers = self.fleet.workers(3, **WORKER)
        self.restarted_at = 0.0

    def run(self, jobs: int, faults: int) -> None:
        # Those that need no ledger can also come while Postgres is away.
        anytime = {
            self.kill_a_worker: 12,
            self.freeze_a_worker: 8,
            self.terminate_a_worker: 10,
            self.flush_redis: 6,
            self.fill_redis: 4,
            self.restart_redis: 5,
            self.silence_redis: 3,
            self.kill_a_producer: 7,
            self.migrate_at_once: 2,
        }
        weights = anytime | {
            self.restart_postgres: 5,
            self.silence_postgres: 3,
            self.cut_connections: 4,
            self.deliver_twice: 8,
            self.cancel_a_job: 8,
            self.pause_a_job: 6,
            self.pause_nested_graphs: 3,
            self.terminate_nested_graphs: 3,
            self.add_a_job_that_kills: 0.5,
            self.add_a_job_that_hangs: 2,
            self.add_a_job_that_blocks: 0.5,
        }
        self.work.start_schedule()
        submitted = 0
        try:
            for number, fault in enumerate(self.random.choices(list(weights), list(weights.values()), k=faults), 1):
                if fault not in anytime or number == faults:
                    self.wait_for(self.has_ledger)
                if self.has_ledger():
                    # Jobs arrive throughout, so that every fault meets work in flight.
                    self.wait_for(lambda: self.unsettled() < MOST_UNSETTLED)
                    self.latest = self.work.submit(jobs * number // faults - submitted)
                    submitted = jobs * number // faults
                self.wait(self.random.uniform(0.1, 0.7))
                self.faults[fault.__name__] += 1
                self.note(fault.__name__)
                fault()
                if number % 50 == 0:
                    print(f"{datetime.now(UTC):%T}: {number} faults, {submitted} jobs submitted", file=sys.stderr)
            self.wait_for(lambda: not self.due)
        finally:
            for outage in self.away.values():
                outage.close()
        end = datetime.now(UTC)
        # What is left undone after these waits is for the judge to name.
        self.wait_for(lambda: self.work.schedule_has_reached(end), or_fail=False)
        self.work.end_schedule(end)
        self.wait_for(lambda: not self.unsettled(), or_fail=False)
        self.work.retry_the_blamed()
        self.wait_for(lambda: not self.unsettled(), or_fail=False)

    def note(self, what: str) -> None:
        self.log.append((datetime.now(UTC), what))

    def has_ledger(self) -> bool:
        return self.rig.postgres not in self.away

    def unsettled(self) -> int:
        return self.fleet.sql(_UNSETTLED)[0]["count"]

    def wait(self, seconds: float) -> None:
        """Meanwhile, end the faults that are over, and do what a service manager would."""
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            for entry in [entry for entry in self.due if entry[0] <= now]:
                self.due.remove(entry)
                entry[1]()
            # A worker that starts while a server is away exits, and would be started again without end.
            if now > self.restarted_at + 1 and any(each.poll() is not None for each in self.workers):
                self.restarted_at = now
                self.workers = [
                    each if each.poll() is None else self.fleet.start_worker(**WORKER) for each in self.workers
                ]
            time.sleep(0.05)

    def wait_for(self, condition: Callable[[], object], or_fail: bool = True) -> None:
        end = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            if time.monotonic() > end:
                assert not or_fail, "the jobs have stopped moving"
                return
            self.wait(0.2)

    def after(self, seconds: float, action: Callable[[], object]) -> None:
        self.due.append((time.monotonic() + seconds, action))

    def outage(self, server: Restartable, fault: Callable[[Restartable], AbstractContextManager[object]]) -> None:
        """A server has one at a time. The longest outlast a lease."""

        def end() -> None:
            self.away.pop(server).close()
            self.note(f"  {server.url.partition(':')[0]} is back")

        self.wait_for(lambda: server not in self.away)
        self.away[server] = outage = ExitStack()
        outage.enter_context(fault(server))
        self.after(*self.random.choices([0.1, 1, 3, 12], [4, 3, 2, 1]), end)

    def resume_soon(self, id: str) -> None:
        self.after(5, lambda: self.fleet.desk.resume(id) if self.has_ledger() else self.resume_soon(id))

    def a_worker(self) -> Command:
        worker = self.random.choice(self.workers)
        self.note(f"  {worker.name}")
        return worker

    def kill_a_worker(self) -> None:
        self.a_worker().kill()

    def terminate_a_worker(self) -> None:
        self.a_worker().terminate()

    def freeze_a_worker(self) -> None:
        worker = self.a_worker()
        worker.send_signal(signal.SIGSTOP)
        self.after(self.random.choice([1, 3, 8, 14]), lambda: worker.send_signal(signal.SIGCONT))

    def flush_redis(self) -> None:
        self.outage(self.rig.redis, flushed)

    def fill_redis(self) -> None:
        self.outage(self.rig.redis, full)

    def restart_redis(self) -> None:
        self.outage(self.rig.redis, Restartable.stopped)

    def silence_redis(self) -> None:
        self.outage(self.rig.redis, Restartable.silent)

    def restart_postgres(self) -> None:
        self.outage(self.rig.postgres, Restartable.stopped)

    def silence_postgres(self) -> None:
        self.outage(self.rig.postgres, Restartable.silent)

    def cut_connections(self) -> None:
        self.fleet.sql(_CUT)

    def kill_a_producer(self) -> None:
        (self.fleet.folder / "jobs.jsonl").write_text('{"workflow": "three_calls"}\n' * 5)
        self.after(self.random.uniform(0.05, 1), self.fleet.start("submit", "jobs.jsonl", "--again").kill)

    def deliver_twice(self) -> None:
        self.wait_for(lambda: self.rig.redis not in self.away)
        with celery_app(self.rig.redis.url) as app:
            for id in self.latest * 2:
                app.send_task("three_calls", args=[id], queue="copydesk.three_calls.v1")

    def cancel_a_job(self) -> None:
        id = self.random.choice(self.latest)
        self.work.expected[id] = {self.fleet.desk.cancel(id).state.value} & {"done", "cancelled"}

    def pause_a_job(self) -> None:
        self.resume_soon(self.fleet.desk.pause(self.random.choice(self.latest)).id)

    def pause_nested_graphs(self) -> None:
        batch = self.start_nested_graphs()
        self.fleet.desk.pause(batch)
        self.resume_soon(batch)

    def terminate_nested_graphs(self) -> None:
        busy = {row["name"] for row in self.fleet.sql(_WORKERS_OF, self.start_nested_graphs())}
        self.random.choice([each for each in self.workers if each.name in busy] or self.workers).terminate()

    def start_nested_graphs(self) -> str:
        """One job of each shape, whose node would answer any error with a fallback. Returns when some are calling."""
        jobs = [{"workflow": shape, "priority": "high"} for shape in SHAPES]
        batch = self.fleet.desk.submit_batch(jobs).id
        ids = {job.id for job in self.fleet.desk.jobs(batch=batch)}
        self.work.expected |= {id: {"done"} for id in ids}
        # Every worker may be dead or frozen just now.
        end, first = time.monotonic() + 15, len(self.rig.model.calls)
        while time.monotonic() < end and not ids & {call.prompt[:20] for call in self.rig.model.calls[first:]}:
            self.wait(0.1)
        return batch

    def migrate_at_once(self) -> None:
        for _ in range(2):
            self.fleet.start("migrate")

    def add_a_job_that_kills(self) -> None:
        self.work.expected[self.fleet.submit(trouble="crash").id] = {"crashed_worker"}

    def add_a_job_that_hangs(self) -> None:
        with self.fleet.client(profiles={"default": {"deadline_seconds": 5}}) as desk:
            self.work.expected[desk.submit(workflow="three_calls", trouble="hang").id] = {"deadline_exceeded"}

    def add_a_job_that_blocks(self) -> None:
        # Its worker may be killed or frozen before the watchdog fires, time after time.
        self.work.expected[self.fleet.submit(trouble="block").id] = {"blocked_worker", "crashed_worker"}
