"""One worker with a slot for each of many slow jobs: the batch's time, the worker's memory, and the CPU for a job."""

import argparse
import time
from dataclasses import dataclass

import psutil

from testbed.rig import cpu_seconds, rig

CALLS = 3
FEW_SLOTS = 50


@dataclass
class Figures:
    seconds: float
    megabytes: int
    connections: int
    worker_ms: float
    servers_ms: float

    def __str__(self) -> str:
        return (
            f"{self.seconds:.1f} s, {self.megabytes} MB, {self.connections} connections to Postgres; "
            f"CPU for a job: {self.worker_ms:.1f} ms in the worker and {self.servers_ms:.1f} ms in Postgres and Redis"
        )


def measure(jobs: int, slots: int, call_seconds: float, workflow: str) -> Figures:
    """From the submit to the last result, while a client asks for the batch's status twice a second."""
    with rig() as system:
        fleet, model = system.fleet, system.model
        worker = psutil.Process(fleet.worker(concurrency=slots).pid)
        servers = system.postgres.process, system.redis.process
        fleet.wait(fleet.submit_batch(20, workflow=workflow))
        model.calls.clear()
        model.answer = lambda call: time.sleep(call_seconds) or "fine"
        began, before = time.monotonic(), (cpu_seconds(worker), cpu_seconds(*servers))
        batch, memory = fleet.submit_batch(jobs, workflow=workflow), 0
        while not (batch := fleet.desk.batch(batch.id)).settled:
            memory = max(memory, worker.memory_info().rss // 2**20)
            time.sleep(0.5)
        seconds = time.monotonic() - began
        used = cpu_seconds(worker) - before[0], cpu_seconds(*servers) - before[1]
        if (batch.counts["done"], len(model.calls)) != (jobs, CALLS * jobs):
            raise SystemExit(f"{len(model.calls)} calls were made, and the jobs ended so: {batch.counts}")
        connections = sum(
            f":{each.raddr.port}/" in system.postgres.url for each in worker.net_connections() if each.raddr
        )
        return Figures(seconds, memory, connections, *(each / jobs * 1000 for each in used))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=15, help="that each call takes")
    parser.add_argument("--blocking", action="store_true", help="make the calls in a plain `def` node")
    parser.add_argument("--compare", action="store_true", help=f"with the CPU for a job on {FEW_SLOTS} slots")
    given = parser.parse_args()
    workflow = "sync_calls" if given.blocking else "three_calls"
    many = measure(given.jobs, given.jobs, given.seconds, workflow)
    print(f"{given.jobs} jobs at once: {many}")
    print(f"{many.seconds / (CALLS * given.seconds):.2f} times the {CALLS * given.seconds:g} s of one job's calls")
    if given.compare:
        # As many jobs a second, so that what an idle worker costs is shared among as many.
        few = measure(min(given.jobs, 1000), FEW_SLOTS, given.seconds * FEW_SLOTS / given.jobs, workflow)
        print(f"{FEW_SLOTS} at once: {few}")
        both = (many.worker_ms + many.servers_ms) / (few.worker_ms + few.servers_ms)
        print(f"{both:.2f} times the CPU for a job; the worker alone, {many.worker_ms / few.worker_ms:.2f} times")


if __name__ == "__main__":
    main()
