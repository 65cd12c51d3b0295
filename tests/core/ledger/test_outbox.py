"""Which changes put which events in the outbox."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from copydesk import BadInput, NotFound
from copydesk_core.ledger import SQL, Database
from copydesk_worker.runtime import outcomes
from testbed.waiting import until

URL = "https://user:password@Hooks.example:8443/path?token=secret"
BLOCKED = "select 1 from pg_stat_activity where wait_event_type = 'Lock' and datname = current_database()"


def submit(desk, size, **fields):
    batch = desk.submit_batch([{"topic": f"Tea {n}"} | fields for n in range(size)], callback_url=URL)
    return batch.id, [job.id for job in desk.jobs(batch=batch.id)]


def types(desk, id=None):
    return [each.type for each in reversed(desk.callbacks.list(id))]


def data(ledger, type):
    return [row["data"] for row in ledger.sql("select data from callbacks where type = %(t)s order by seq", t=type)]


def mark(ledger, state, id):
    ledger.sql(
        "update callbacks set state = %(state)s, next_attempt_at = null, keep_until = 'infinity' where id = %(id)s",
        state=state,
        id=id,
    )


def test_each_ending_of_a_job_is_one_event_with_the_job_as_it_then_was(desk, ledger):
    ledger.heartbeat("w")
    job = desk.submit(topic="Tea", callback_url=URL).id
    failure = outcomes.failed("no_sources", "None.")
    ledger.end(job, ledger.claim(job, "w"), outcomes.HAND_BACK)
    assert types(desk) == []

    token = ledger.claim(job, "w")
    for _ in range(2):
        ledger.end(job, token, failure)
    desk.retry(job)
    ledger.end(job, ledger.claim(job, "w"), outcomes.held("review", {"title": "Draft"}))
    desk.cancel(job)
    desk.cancel(job)
    desk.retry(job)
    ledger.end(job, ledger.claim(job, "w"), outcomes.done({"title": "Final"}))

    assert types(desk) == ["job.failed", "job.held", "job.cancelled", "job.done"]
    assert data(ledger, "job.failed")[0]["error"]["code"] == "no_sources"
    assert data(ledger, "job.held")[0]["result"] == {"title": "Draft"}
    assert {each.receiver for each in desk.callbacks.list()} == {"hooks.example:8443"}


def test_a_job_without_an_address_and_a_change_that_is_rolled_back_leave_no_event(desk, ledger):
    desk.cancel(desk.submit_batch([{"topic": "Tea"}]).id)
    batch, _ = submit(desk, 1, callback_url=URL)
    with pytest.raises(psycopg.errors.DivisionByZero):
        ledger.sql(SQL["cancel"] + "select 1 / 0", id=batch)
    assert types(desk) == []


def test_a_job_that_a_rescue_fails_is_announced_with_its_batch(desk, ledger):
    ledger.heartbeat("dead")
    _, (job,) = submit(desk, 1, callback_url=URL)
    ledger.claim(job, "dead")
    ledger.sql("update jobs set crashes = 4")
    ledger.live_through(20, "w")
    ledger.housekeep("w")
    assert types(desk) == ["job.failed", "batch.done"]


def test_a_batch_is_announced_once_each_time_that_it_settles(desk, ledger):
    ledger.heartbeat("w")
    batch, (first, second, *_) = submit(desk, 5)
    ledger.end(first, ledger.claim(first, "w"))
    ledger.end(second, ledger.claim(second, "w"), outcomes.held("review", {}))
    desk.pause(batch)
    assert types(desk) == []

    desk.cancel(batch)
    desk.cancel(batch)
    desk.retry(batch)
    ledger.serve("w")
    none = {"queued": 0, "running": 0, "held": 0, "failed": 0}
    assert [each["counts"] for each in data(ledger, "batch.done")] == [
        none | {"done": 1, "cancelled": 4},
        none | {"done": 5, "cancelled": 0},
    ]


def test_cancelling_a_held_job_does_not_settle_its_batch_again(desk, ledger):
    ledger.heartbeat("w")
    _, (job,) = submit(desk, 1)
    ledger.end(job, ledger.claim(job, "w"), outcomes.held("review", {}))
    desk.cancel(job)
    assert types(desk) == ["batch.done"]


def resubmit(desk, size):
    return desk.submit_batch([{"topic": f"Tea {n}"} for n in range(size)], callback_url=URL, again=False).id


def test_a_resubmit_with_nothing_to_do_is_done_at_once(desk, ledger):
    submit(desk, 2)
    ledger.serve("w")
    assert types(desk, resubmit(desk, 2)) == ["batch.done"]
    assert [(each["known"], each["counts"]["done"]) for each in data(ledger, "batch.done")] == [(0, 2), (2, 0)]


@pytest.mark.parametrize("ending", ["cancel", "delete"])
@pytest.mark.parametrize("whole_batch", [False, True])
def test_a_resubmit_waits_for_the_jobs_of_its_known_rows(desk, ledger, ending, whole_batch):
    earlier, (known,) = submit(desk, 1)
    batch = resubmit(desk, 2)
    desk.cancel(batch)
    assert types(desk, batch) == []
    getattr(desk, ending)(earlier if whole_batch else known)
    assert types(desk, batch) == ["batch.done"]


def test_a_known_job_ends_at_the_moment_of_the_resubmit(desk, ledger, database_url):
    _, (known,) = submit(desk, 1)
    with ThreadPoolExecutor() as pool, psycopg.connect(database_url) as uncommitted:
        uncommitted.execute("update jobs set state = 'running', token = gen_random_uuid(), worker_id = 'w'")
        uncommitted.execute("update jobs set state = 'done' where id = %s", [known])
        batch = pool.submit(resubmit, desk, 1)
        until(lambda: batch.done() or ledger.sql(BLOCKED))
    assert types(desk, batch.result()) == ["batch.done"]


@pytest.mark.parametrize("running", [0, 1, 2])
@pytest.mark.parametrize("order", [1, -1])
def test_the_last_two_jobs_end_at_the_same_moment(desk, ledger, database_url, running, order):
    ledger.heartbeat("w")
    _, jobs = submit(desk, 2)
    for job in jobs[:running]:
        ledger.claim(job, "w")
    one, other = jobs[::order]
    with ThreadPoolExecutor() as pool, psycopg.connect(database_url) as uncommitted:
        uncommitted.execute("update jobs set state = 'cancelled' where id = %s", [one])
        second = pool.submit(desk.cancel, other)
        until(lambda: second.done() or ledger.sql(BLOCKED))
    second.result()
    assert [each["counts"]["cancelled"] for each in data(ledger, "batch.done")] == [2]


def test_jobs_that_end_while_others_are_queued_do_not_wait_for_each_other(desk, ledger, database_url):
    ledger.heartbeat("w")
    _, (one, other, _) = submit(desk, 3)
    tokens = [ledger.claim(job, "w") for job in (one, other)]
    ledger.sql("set lock_timeout = '5s'")
    with psycopg.connect(database_url) as uncommitted:
        uncommitted.execute("update jobs set state = 'done' where id = %s", [one])
        assert ledger.end(other, tokens[1])


def test_many_batches_that_end_on_many_connections_are_each_announced_once(desk, ledger, database_url):
    ledger.heartbeat("w")
    batches = dict(submit(desk, 4) for _ in range(15))

    def end(place):
        with closing(Database(database_url)) as database:
            for jobs in batches.values():
                token = ledger.claim(jobs[place], "w")
                database.run(SQL["finish"], job=jobs[place], token=token, result="{}", kind=None)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(end, range(4)))
    assert sorted(each["id"] for each in data(ledger, "batch.done")) == sorted(batches)


def test_deleting_the_last_unfinished_job_settles_a_batch_and_deleting_the_batch_does_not(desk, ledger):
    kept, (job,) = submit(desk, 1)
    desk.delete(job)
    desk.delete(submit(desk, 2)[0])
    assert [each.batch_id for each in desk.callbacks.list()] == [kept]


def test_delete_keeps_only_the_events_that_are_on_their_way(desk, ledger):
    batch, _ = submit(desk, 2, callback_url=URL)
    desk.cancel(batch)
    pending, delivered, failed = desk.callbacks.list()
    mark(ledger, "delivered", delivered.id)
    mark(ledger, "failed", failed.id)
    desk.delete(batch)
    ledger.advance(365 * 86_400)
    ledger.sql(SQL["prune_callbacks"])
    assert desk.callbacks.list(batch) == [pending]


def test_resend_takes_what_has_not_arrived_or_else_the_latest(desk, ledger):
    batch, _ = submit(desk, 2, callback_url=URL)
    desk.cancel(batch)
    latest, middle, first = (each.id for each in desk.callbacks.list())
    for id, state in {latest: "delivered", middle: "failed"}.items():
        mark(ledger, state, id)
    assert [(each.id, each.state) for each in desk.callbacks.resend(batch)] == [(middle, "pending"), (first, "pending")]

    for id in (middle, first):
        mark(ledger, "delivered", id)
    assert [each.id for each in desk.callbacks.resend(batch)] == [latest]
    assert [each.id for each in desk.callbacks.resend(first)] == [first]
    assert [each.id for each in desk.callbacks.list(state="delivered")] == [middle]


def test_a_wrong_id_state_or_limit_is_named(desk):
    for id in ("msg_none", "job_none", "batch_none", "'; --"):
        for ask in (desk.callbacks.list, desk.callbacks.resend):
            with pytest.raises(NotFound, match=id):
                ask(id)
    with pytest.raises(BadInput, match="did you mean 'pending'"):
        desk.callbacks.list(state="pendng")
    with pytest.raises(BadInput, match="limit"):
        desk.callbacks.list(limit=0)
    assert desk.callbacks.list(desk.submit(topic="Tea").id) == []


def test_an_outage_is_one_event_for_the_fleet_even_if_it_flaps(desk, ledger):
    for outages in (["default"], [], ["default"]):
        ledger.live_through(6, "a", "b", outages=outages, notifies=True)
    assert data(ledger, "endpoint.paused") == [{"model": "default", "cause": "It is down.", "worker": "a"}]

    ledger.advance(301)
    ledger.live_through(4, "b", "a", outages=["default", "spare"], notifies=True)
    assert [each["model"] for each in data(ledger, "endpoint.paused")] == ["default", "default", "spare"]


def test_nothing_is_kept_for_a_notify_url_that_nobody_has(desk, ledger):
    ledger.heartbeat("w", outages=["default"])
    assert types(desk) == []
