"""How long a job in mid-call takes to run again, or to stop, with the default settings."""

import random
import statistics
import time
from collections.abc import Callable

from copydesk import Job
from copydesk_core.ledger.broker import celery_app
from testbed.fleet import Command
from testbed.rig import Rig, rig
from testbed.waiting import until

RUNS = 5


def kill_with_a_spare(system: Rig, worker: Command, job: Job) -> Callable[[], object]:
    worker.kill()
    return lambda: system.model.steps(job)["two"] == 2


def kill_and_restart(system: Rig, worker: Command, job: Job) -> Callable[[], object]:
    worker.kill()
    system.fleet.start_worker()
    return lambda: system.model.steps(job)["two"] == 2


def cancel_from_the_cli(system: Rig, worker: Command, job: Job) -> Callable[[], object]:
    system.fleet.start("cancel", job.id)
    return lambda: system.model.having(job.id)[-1].hung_up


def revoke_through_celery(system: Rig, worker: Command, job: Job) -> Callable[[], object]:
    with celery_app(system.redis.url) as app:
        ((task,),) = app.control.inspect(limit=1).active().values()
        app.control.revoke(task["id"], terminate=True)
    return lambda: system.model.having(job.id)[-1].hung_up


def measure(fault: Callable[[Rig, Command, Job], Callable[[], object]]) -> list[float]:
    seconds = []
    with rig() as system:
        fleet, model = system.fleet, system.model
        fleet.worker()
        for _ in range(RUNS):
            (worker,) = [each for each in fleet.commands if each.name.startswith("worker") and each.poll() is None]
            model.hold(" two ")
            job = fleet.submit()
            until(lambda job=job: model.steps(job)["two"])
            if fault is kill_with_a_spare:
                fleet.worker()
            # Anywhere between two heartbeats.
            time.sleep(random.random())
            began = time.monotonic()
            until(fault(system, worker, job))
            seconds.append(time.monotonic() - began)
            model.release()
            fleet.wait(job)
    return seconds


def main() -> None:
    for fault in (kill_with_a_spare, kill_and_restart, cancel_from_the_cli, revoke_through_celery):
        seconds = measure(fault)
        print(f"{fault.__name__:22} median {statistics.median(seconds):.1f} s, worst {max(seconds):.1f} s", flush=True)


if __name__ == "__main__":
    main()
