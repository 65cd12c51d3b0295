"""Redis and Postgres fail under running workers."""

import time

import pytest

from copydesk import embedded
from testbed.fleet import Fleet
from testbed.servers import Restartable, flushed, full
from testbed.waiting import until


@pytest.mark.parametrize(
    ("fault", "lasts"),
    [(flushed, 0), (Restartable.stopped, 0), (full, 1), (Restartable.stopped, 1), (Restartable.silent, 1)],
    ids=["flushed", "restarted", "full_for_long", "down_for_long", "silent_for_long"],
)
def test_redis_fails_under_a_full_a_partly_busy_and_an_idle_worker(fleet, model, redis, fault, lasts, long_outage):
    seconds = lasts * long_outage
    model.hold(" two ")
    workers = []
    for jobs in (4, 2, 0):
        workers.append(fleet.worker(concurrency=4))
        running = len(model.having(" two "))
        for _ in range(jobs):
            fleet.submit()
        until(lambda total=running + jobs: len(model.having(" two ")) == total)
    assert [worker.running for worker in fleet.desk.workers()] == [4, 2, 0]

    with fault(redis):
        later = fleet.submit_batch(12)
        time.sleep(seconds / 2)
        model.release()
        assert {fleet.wait(job).state for job in fleet.desk.jobs(limit=6)} == {"done"}
        time.sleep(seconds / 2)

    assert fleet.wait(later).counts["done"] == 12
    assert len(model.calls) == 18 * 3
    # Every worker is not only alive, but takes jobs again.
    model.hold(" two ")
    fleet.submit_batch(12)
    until(lambda: [worker.running for worker in fleet.desk.workers()] == [4, 4, 4])
    assert [worker.poll() for worker in workers] == [None] * 3


@pytest.mark.parametrize(
    ("fault", "lasts"),
    [(Restartable.stopped, 0), (Restartable.stopped, 1), (Restartable.silent, 1)],
    ids=["restarted", "down_for_long", "silent_for_long"],
)
def test_replies_in_hand_outlast_an_outage_of_postgres(tmp_path, home, redis, model, fault, lasts, long_outage):
    with (
        Restartable(embedded.postgres, home) as postgres,
        Fleet(tmp_path, home, postgres.url, redis.url, model) as fleet,
    ):
        workers = fleet.workers(2, concurrency=5)
        model.hold(" two ")
        # No longer than the outage, which must not count toward it.
        desk = fleet.client(profiles={"default": {"deadline_seconds": long_outage}})
        batch = desk.submit_batch([{"workflow": "three_calls"}] * 10)
        until(lambda: len(model.having(" two ")) == 10)

        with fault(postgres):
            model.release()
            until(lambda: all(call.answered for call in model.calls))
            time.sleep(lasts * long_outage)

        assert fleet.wait(batch).counts["done"] == 10
        assert len(model.calls) == 30
        for job in fleet.desk.jobs():
            assert (job.usage.calls, " ".join(fleet.timeline(job))) == (3, "submitted running one two three done")
        assert [worker.poll() for worker in workers] == [None, None]
        assert fleet.wait(fleet.submit()).state == "done"
