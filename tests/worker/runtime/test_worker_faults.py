"""Workers that die, freeze and stop, and jobs that take them down."""

import signal
from datetime import UTC, datetime, timedelta

import psutil
import psycopg
import pytest

from copydesk_core.ledger.broker import celery_app
from testbed.waiting import until

SAVE_IS_WAITING = """
    select 1 from pg_stat_activity
    where datname = current_database() and wait_event_type = 'Lock' and query like '%select fence%'
"""
ONCE_EACH = {"one": 1, "two": 1, "three": 1}


def in_mid_call(fleet, **fields):
    fleet.model.hold(" two ")
    job = fleet.submit(**fields)
    until(lambda: fleet.model.steps(job)["two"])
    return job


def test_a_killed_workers_job_repeats_only_the_call_in_flight_and_waits_for_no_lease(fleet, model):
    doomed = fleet.worker(lease_seconds=600)
    job = in_mid_call(fleet)
    fleet.worker()
    doomed.kill()
    until(lambda: model.steps(job)["two"] == 2)
    model.release()
    job = fleet.wait(job)
    assert (job.state, job.attempts, job.result["replies"]) == ("done", 1, ["fine"] * 3)
    assert model.steps(job) == {"one": 1, "two": 2, "three": 1}
    assert " ".join(fleet.timeline(job)) == "submitted running one queued:worker_lost running two three done"


def test_a_worker_that_is_slow_to_reconnect_keeps_its_jobs(fleet, model):
    slow = fleet.worker(lease_seconds=600)
    job = in_mid_call(fleet)
    connections = fleet.sql("select pid from pg_stat_activity where datname = current_database()")
    other = fleet.worker()
    slow.send_signal(signal.SIGSTOP)
    fleet.sql("select pg_terminate_backend(unnest(%s::integer[]))", [each["pid"] for each in connections])
    until(lambda: fleet.sql("select from disconnected_workers()"))
    # The other has looked by the time that it has ended this job's wait.
    later = fleet.submit(workflow="chain", word="tea", run_after=datetime.now(UTC) + timedelta(seconds=1))
    until(lambda: fleet.desk.job(later.id).reason != "scheduled")
    slow.send_signal(signal.SIGCONT)
    model.release()
    assert (fleet.wait(job).state, model.steps(job), "has died" in other.log) == ("done", ONCE_EACH, False)


def test_a_frozen_worker_writes_nothing_when_it_wakes_and_goes_back_to_work(fleet, model):
    # The freeze outlasts stall_seconds, which the watchdog must not take for a blocked loop.
    frozen = fleet.worker(stall_seconds=5)
    job = in_mid_call(fleet)
    other = fleet.worker()
    frozen.send_signal(signal.SIGSTOP)
    model.answer = lambda call: "stale" if call is model.calls[1] else "fresh"
    model.release()
    fleet.wait(job)
    saved = "select xmin::text from checkpoints union all select xmin::text from checkpoint_writes order by 1"
    before = fleet.sql(saved), fleet.timeline(job)

    frozen.send_signal(signal.SIGCONT)
    until(lambda: "taken over" in frozen.log)
    assert (fleet.sql(saved), fleet.timeline(job)) == before
    assert fleet.desk.job(job.id).result["replies"] == ["fine", "fresh", "fresh"]
    assert model.steps(job) == {"one": 1, "two": 2, "three": 1}
    other.terminate()
    assert other.wait(60) == 0
    assert fleet.wait(fleet.submit()).state == "done"


def test_a_save_that_was_on_its_way_when_the_job_was_taken_is_refused(fleet, model, database_url):
    """The heartbeat cannot warn the worker here: only the token stands between it and the tables."""
    worker = fleet.worker()
    job = in_mid_call(fleet)
    before = fleet.sql("select count(*) from checkpoints")
    with psycopg.connect(database_url) as taker:
        taker.execute("update jobs set state = 'queued', paused = true")
        model.release()
        until(lambda: fleet.sql(SAVE_IS_WAITING))
    until(lambda: "taken over" in worker.log)
    assert fleet.sql("select count(*) from checkpoints") == before
    assert " ".join(fleet.timeline(job)) == "submitted running one queued:paused"
    # The call was paid for all the same.
    assert fleet.desk.job(job.id).usage.calls == 2


def test_a_worker_frozen_inside_a_transaction_blocks_nobody(fleet, model, database_url):
    frozen = fleet.worker(lease_seconds=4)
    job = in_mid_call(fleet)
    with psycopg.connect(database_url) as obstacle:
        obstacle.execute("lock table checkpoints in share mode")
        model.release()
        # For the table: another of the job's statements may wait a moment for its row.
        until(lambda: fleet.sql(SAVE_IS_WAITING + " and wait_event = 'relation'"))
        frozen.send_signal(signal.SIGSTOP)
    fleet.worker()
    assert fleet.wait(job).state == "done"
    frozen.send_signal(signal.SIGCONT)
    until(lambda: "taken over" in frozen.log)
    assert model.steps(job) == ONCE_EACH
    assert " ".join(fleet.timeline(job)) == "submitted running one two queued:worker_lost running three done"


def test_sigterm_finishes_the_step_in_hand_and_hands_the_job_back(fleet, model):
    leaving = fleet.worker(lease_seconds=600)
    job = in_mid_call(fleet)
    leaving.terminate()
    until(lambda: fleet.desk.workers()[0].state == "draining")
    late = fleet.submit()
    model.release()
    assert leaving.wait(60) == 0
    assert [(each.state, each.attempts) for each in fleet.desk.jobs()] == [("queued", 0)] * 2
    assert (model.steps(job), model.steps(late), fleet.desk.workers()) == ({"one": 1, "two": 1}, {}, [])

    fleet.worker()
    assert (fleet.wait(job).attempts, model.steps(job)) == (1, ONCE_EACH)


def test_a_step_that_outlasts_the_grace_period_is_handed_back_too(fleet):
    leaving = fleet.worker(drain_seconds=1, lease_seconds=600)
    job = in_mid_call(fleet, workflow="sync_calls")
    leaving.terminate()
    assert leaving.wait(60) == 0
    assert (fleet.timeline(job)[-1], fleet.desk.job(job.id).attempts) == ("queued:handed_back", 0)


def test_a_message_delivered_twice_makes_one_run(fleet, model, redis):
    fleet.workers(2)
    job = in_mid_call(fleet)
    with celery_app(redis.url) as app:
        for _ in range(6):
            app.send_task("three_calls", args=[job.id], queue="copydesk.three_calls.v1")
        # Behind the duplicates in the queue, so they have been delivered by the time that it is done.
        assert fleet.wait(fleet.submit(workflow="chain", word="tea")).state == "done"
        behind = fleet.submit()
        until(lambda: model.steps(behind)["two"])
    model.release()
    assert fleet.wait(job).attempts == 1
    assert (model.steps(job), fleet.timeline(job).count("running")) == (ONCE_EACH, 1)


def test_a_job_that_kills_its_worker_fails_and_its_neighbours_finish(fleet, model):
    settings = {"lease_seconds": 3, "concurrency": 20}
    worker = fleet.worker(**settings)
    # The neighbours are stuck in mid-call, so they die with it each time and save nothing.
    model.hold(" two ")
    neighbours = fleet.submit_batch(10)
    until(lambda: len(model.having(" two ")) == 10)
    killer = fleet.submit(trouble="crash")

    def neighbours_had_a_worker_to_themselves():
        return fleet.sql("select 1 from jobs where id = %s and reason = 'suspect'", killer.id)

    def keep_a_worker_up():
        nonlocal worker
        if worker.poll() is not None:
            worker = fleet.start_worker(**settings)
        if neighbours_had_a_worker_to_themselves():
            model.release()
        return fleet.desk.job(killer.id).settled

    until(keep_a_worker_up, timeout=400)
    model.release()
    assert fleet.desk.job(killer.id).error.code == "crashed_worker"
    assert fleet.wait(neighbours).counts["done"] == 10
    assert {job.attempts for job in fleet.desk.jobs()} == {1}
    assert [command.returncode for command in fleet.commands].count(-signal.SIGKILL) == 5


@pytest.mark.parametrize("trouble", ["hang", "ignore_cancel"])
def test_a_job_that_hangs_ends_at_its_deadline(fleet, trouble):
    fleet.worker(concurrency=1)
    desk = fleet.client(profiles={"default": {"deadline_seconds": 2}})
    job, next_in_line = desk.submit(workflow="three_calls", trouble=trouble), fleet.submit()
    assert fleet.wait(job).error.code == "deadline_exceeded"
    assert fleet.wait(next_in_line).state == "done"


def test_a_job_that_blocks_the_event_loop_is_failed_by_the_watchdog(fleet, model):
    blocked = fleet.worker(stall_seconds=3, lease_seconds=600)
    neighbour = in_mid_call(fleet)
    job = fleet.submit(trouble="block")
    assert blocked.wait(120) == 1
    assert f"Job {job.id} blocked the worker's event loop" in blocked.log
    assert fleet.desk.job(job.id).error.code == "blocked_worker"
    model.release()
    fleet.worker()
    assert (fleet.wait(neighbour).state, fleet.wait(neighbour).attempts) == ("done", 1)


def test_a_worker_stuck_in_c_code_is_ended_by_the_kernel(fleet):
    stuck = fleet.worker(stall_seconds=1)
    fleet.submit(trouble="spin")
    assert stuck.wait(120) == -signal.SIGVTALRM


def test_a_worker_that_can_open_no_more_files_keeps_its_lease_and_its_jobs(fleet, model):
    starved = fleet.worker(lease_seconds=2)
    job = in_mid_call(fleet)
    fleet.worker(lease_seconds=2)
    process = psutil.Process(starved.pid)
    limits = process.rlimit(psutil.RLIMIT_NOFILE)
    process.rlimit(psutil.RLIMIT_NOFILE, (8, limits[1]))
    since = fleet.sql("select now()")[0]["now"]
    heard = "select from workers where name = %s and heartbeat_at > %s + 2 * lease"
    until(lambda: fleet.sql(heard, starved.name, since) or "queued:worker_lost" in fleet.timeline(job))
    process.rlimit(psutil.RLIMIT_NOFILE, limits)
    model.release()
    assert (fleet.wait(job).state, model.steps(job)) == ("done", ONCE_EACH)
    assert "out of file descriptors" in starved.log
