from datetime import UTC, datetime, timedelta

import pytest

from copydesk_core.ledger import SQL
from copydesk_core.ledger.dispatch import MOST_ON_THEIR_WAY
from copydesk_worker.context import Wait
from copydesk_worker.runtime import outcomes


def batch(desk, name, size, **fields):
    return desk.submit_batch([{"topic": "tea", "custom_id": f"{name}{n}", **fields} for n in range(size)])


def names(desk, ids):
    return " ".join(desk.job(id).custom_id for id in ids)


@pytest.mark.parametrize("slots", [1, 2, 50])
def test_batches_take_turns(desk, ledger, slots):
    batch(desk, "a", 4)
    batch(desk, "b", 2)
    batch(desk, "c", 1)
    assert names(desk, ledger.serve("w", slots=slots)) == "a0 b0 c0 a1 b1 a2 a3"


def test_jobs_outside_batches_share_one_turn(desk, ledger):
    for n in range(3):
        desk.submit(topic="tea", custom_id=f"s{n}")
    batch(desk, "b", 2)
    assert names(desk, ledger.serve("w")) == "s0 b0 s1 b1 s2"


def test_priority_comes_before_turns(desk, ledger):
    batch(desk, "low", 1, priority="low")
    batch(desk, "normal", 2)
    batch(desk, "high", 2, priority="high")
    assert names(desk, ledger.serve("w")) == "high0 high1 normal0 normal1 low0"


def test_a_rescued_job_goes_before_everything(desk, ledger):
    job = desk.submit(topic="tea", custom_id="rescued", priority="low")
    ledger.heartbeat("doomed")
    ledger.claim(job.id, "doomed")
    batch(desk, "high", 1, priority="high")
    ledger.live_through(10, "w")
    ledger.housekeep("w")
    assert names(desk, ledger.serve("w")) == "rescued high0"


def test_no_more_is_sent_than_live_workers_have_room_for(desk, ledger):
    batch(desk, "a", 20)
    ledger.heartbeat("silent", slots=5)
    ledger.advance(60)
    assert ledger.dispatch() == []
    ledger.heartbeat("leaving", slots=5, draining=True)
    ledger.heartbeat("other", slots=5, workflows={"digest": 1})
    ledger.heartbeat("w", slots=3)
    sent = ledger.dispatch()
    assert (len(sent), ledger.dispatch()) == (3, [])
    token = ledger.claim(sent[0], "w")
    assert ledger.dispatch() == []
    ledger.end(sent[0], token)
    assert names(desk, ledger.dispatch()) == "a3"


def test_workflows_share_a_workers_slots(desk, ledger):
    ledger.publish("digest")
    batch(desk, "a", 3)
    batch(desk, "d", 3, workflow="digest")
    ledger.heartbeat("w", slots=2, workflows={"article": 1, "digest": 1})
    assert names(desk, ledger.dispatch()) == "a0 d0"


def test_a_lost_message_is_sent_again_when_its_stamp_expires(desk, ledger):
    batch(desk, "a", 2)
    ledger.heartbeat("w")
    first = ledger.dispatch()
    ledger.live_through(4, "w")
    assert ledger.dispatch() == []
    ledger.live_through(2, "w")
    assert ledger.dispatch() == first


def test_a_scheduled_job_waits_for_its_time_even_after_a_retry(desk, ledger):
    job = desk.submit(topic="tea", run_after=datetime.now(UTC) + timedelta(days=1))
    desk.cancel(job.id)
    assert desk.retry(job.id).reason == "scheduled"
    ledger.heartbeat("w")
    ledger.housekeep("w")
    assert (ledger.dispatch(), ledger.claim(job.id, "w")) == ([], None)
    ledger.advance(86_400)
    ledger.housekeep("w")
    assert ledger.serve("w") == [job.id]


def test_a_large_worker_is_sent_only_what_it_can_claim_before_the_stamps_expire(desk, ledger):
    batch(desk, "a", MOST_ON_THEIR_WAY + 5)
    ledger.heartbeat("w", slots=5000)
    sent = ledger.dispatch()
    assert (len(sent), ledger.dispatch()) == (MOST_ON_THEIR_WAY, [])
    ledger.claim(sent[0], "w")
    assert names(desk, ledger.dispatch()) == f"a{MOST_ON_THEIR_WAY}"


@pytest.mark.parametrize(("earlier", "analyzed"), [(0, True), (3, False), (3, True), (100, False)])
def test_a_workers_periodic_statements_read_few_rows_of_a_long_queue(desk, ledger, earlier, analyzed):
    def rows_read():
        counted = "select seq_tup_read + idx_tup_fetch as rows from pg_stat_xact_user_tables where relname = 'jobs'"
        with ledger.database.connection() as connection, connection.transaction(force_rollback=True):
            before = ledger.sql(counted)[0]["rows"]
            ledger.heartbeat("w", slots=4)
            ledger.sql(SQL["tasks_due"])
            ledger.dispatch()
            return ledger.sql(counted)[0]["rows"] - before

    if earlier:
        batch(desk, "earlier", earlier)
    ledger.serve("w", slots=4)
    if analyzed:
        ledger.sql("analyze")
    # Postgres keeps the plans that it makes here, for a table that is nearly empty.
    ledger.sql("discard plans")
    rows_read()
    batch(desk, "big", 2000)
    batch(desk, "small", 3)
    for _ in ("without statistics", "with them"):
        assert 4 <= rows_read() < 200
        ledger.sql("analyze")
    ledger.heartbeat("w", slots=4)
    assert names(desk, ledger.dispatch()) == "big0 small0 big1 small1"


def test_a_job_that_waits_for_an_endpoint_returns_only_to_a_worker_that_can_use_it(desk, ledger):
    job = desk.submit(topic="tea")
    ledger.heartbeat("a")
    ledger.end(job.id, ledger.claim(job.id, "a"), outcomes.waiting(Wait("endpoint", waits_for="default")))
    ledger.live_through(2, "a", "b", outages=["default"])
    ledger.housekeep("a")
    assert (desk.job(job.id).reason, [worker.state for worker in desk.workers()]) == ("endpoint", ["up", "up"])

    # Each can do something that the other cannot, so neither stands aside.
    ledger.heartbeat("b", outages=["spare"])
    assert [worker.state for worker in desk.workers()] == ["up", "up"]
    ledger.heartbeat("b")
    ledger.housekeep("a")
    assert (ledger.dispatch(), ledger.claim(job.id, "a")) == ([job.id], None)
    assert ledger.claim(job.id, "b")


def test_a_cancelled_job_of_a_series_lets_the_next_go_and_waits_its_turn_when_retried(desk, ledger):
    ledger.heartbeat("w", slots=5, workflows={"ask": 1})
    first, second, third = (desk.submit(workflow="ask", question="?", conversation="c").id for _ in range(3))

    def due():
        ledger.housekeep("w")
        return ledger.dispatch()

    assert (due(), due()) == ([first], [])
    desk.cancel(first)
    assert due() == [second]
    token = ledger.claim(second, "w")
    desk.retry(first)
    assert (due(), ledger.claim(first, "w"), ledger.claim(third, "w")) == ([], None, None)
    ledger.end(second, token)
    assert due() == [first]
    desk.delete(first)
    assert due() == [third]
