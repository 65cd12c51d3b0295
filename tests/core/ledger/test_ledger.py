import psycopg
import pytest

from copydesk import BadInput, NotFound
from copydesk_core.ledger import SQL
from copydesk_worker.runtime import outcomes as endings


@pytest.fixture
def job(desk, ledger):
    ledger.heartbeat("w")
    return desk.submit(topic="tea")


def test_only_one_claim_wins_and_it_may_be_sent_twice(desk, ledger, job):
    token = ledger.claim(job.id, "w")
    assert ledger.claim(job.id, "w") is None
    assert ledger.claim(job.id, "w", token) == token
    assert desk.job(job.id).attempts == 1


def test_a_worker_claims_only_with_a_live_lease_and_the_right_version(ledger, job):
    ledger.advance(9)
    ledger.heartbeat("newer", workflows={"article": 2})
    ledger.heartbeat("leaving", draining=True)
    assert [ledger.claim(job.id, worker) for worker in ("w", "newer", "leaving")] == [None] * 3


@pytest.mark.parametrize(
    "change",
    [
        "state = 'done'",
        "state = 'running'",
        "state = 'lost'",
        "token = gen_random_uuid()",
        "finished_at = now()",
        "reason = 'forever'",
        "attempts = -1",
    ],
)
def test_the_database_refuses_an_impossible_row(ledger, job, change):
    with pytest.raises(psycopg.errors.CheckViolation):
        ledger.sql(f"update jobs set {change}")


def test_a_done_job_stays_done(desk, ledger, job):
    ledger.end(job.id, ledger.claim(job.id, "w"))
    assert desk.cancel(job.id).state == "done"
    with pytest.raises(BadInput, match="is done"):
        desk.retry(job.id)
    with pytest.raises(psycopg.errors.CheckViolation):
        ledger.sql("update jobs set state = 'queued'")


def test_nobody_is_declared_dead_until_a_lease_after_an_outage(desk, ledger, job):
    ledger.claim(job.id, "w")
    ledger.live_through(10, "w", "judge")
    ledger.advance(60)
    ledger.live_through(6, "judge")
    ledger.housekeep("judge")
    assert desk.job(job.id).state == "running"
    ledger.live_through(4, "judge")
    ledger.housekeep("judge")
    assert (desk.job(job.id).state, desk.job(job.id).attempts) == ("queued", 0)


def test_rescue_passes_over_a_locked_row(desk, ledger, database_url, job):
    other = desk.submit(topic="tea")
    token = ledger.claim(job.id, "w")
    ledger.claim(other.id, "w")
    ledger.live_through(10, "judge")
    with psycopg.connect(database_url) as writer:
        writer.execute("select fence(%s, %s)", [job.id, token])
        ledger.housekeep("judge")
        assert [each.state for each in desk.jobs()] == ["running", "queued"]


def fail_in_turn(desk, ledger, outcomes):
    ledger.heartbeat("w")
    batch = desk.submit_batch([{"topic": "tea"}] * (len(outcomes) + 2))
    for job, outcome in zip(desk.jobs(), outcomes, strict=False):
        ledger.advance(0.01)
        ending = endings.failed(outcome, "It went wrong.") if outcome else None
        ledger.end(job.id, ledger.claim(job.id, "w"), ending)
        ledger.sql(SQL["pause_failing_batch"], batch=batch.id, streak=10)
    return desk.batch(batch.id)


@pytest.mark.parametrize(
    "outcomes", [["model_auth"] * 9, ["model_auth"] * 9 + [None] + ["model_auth"] * 9, ["model_auth", "no_sources"] * 6]
)
def test_scattered_failures_do_not_pause_a_batch(desk, ledger, outcomes):
    batch = fail_in_turn(desk, ledger, outcomes)
    assert (batch.paused, batch.pause_cause) == (0, None)


def test_ten_failures_with_one_cause_pause_a_batch_and_resuming_starts_a_new_count(desk, ledger):
    batch = fail_in_turn(desk, ledger, [None] + ["model_auth"] * 10)
    assert (batch.paused, batch.pause_cause) == (2, "model_auth: It went wrong.")
    assert ledger.dispatch() == []

    ledger.advance(1)
    desk.resume(batch.id)
    (job,) = ledger.dispatch()
    ledger.end(job, ledger.claim(job, "w"), endings.failed("model_auth", "Again."))
    ledger.sql(SQL["pause_failing_batch"], batch=batch.id, streak=10)
    assert desk.batch(batch.id).paused == 0


def test_a_failing_batch_pauses_its_held_jobs_too(desk, ledger):
    ledger.heartbeat("w")
    batch = desk.submit_batch([{"topic": "tea"}] * 3)
    held, failed, queued = desk.jobs()
    ledger.sql(
        SQL["hold"],
        job=held.id,
        token=ledger.claim(held.id, "w"),
        reason="review",
        interrupts=["a"],
        **dict.fromkeys(["result", "kind", "error"]),
    )
    ledger.advance(1)
    ledger.end(failed.id, ledger.claim(failed.id, "w"), endings.failed("model_auth", "It went wrong."))
    ledger.sql(SQL["pause_failing_batch"], batch=batch.id, streak=1)
    assert [row["id"] for row in ledger.sql("select id from jobs where paused order by seq")] == [held.id, queued.id]


def test_delete_leaves_nothing_of_a_batch_and_spares_the_rest(desk, ledger, job):
    batch = desk.submit_batch([{"topic": "tea"}] * 2)
    ledger.serve("w")
    desk.delete(batch.id)
    with pytest.raises(NotFound):
        desk.batch(batch.id)
    assert ledger.sql("select distinct job_id from events") == [{"job_id": job.id}]
    assert [each.id for each in desk.jobs()] == [job.id]
