"""Many jobs' transactions in one trip to Postgres, and calls that are booked ahead."""

import asyncio
import uuid
from contextlib import closing

import psycopg
import pytest
from psycopg.types.json import Json

from copydesk_core.ledger import SQL
from copydesk_core.settings.models import ModelSettings
from copydesk_core.settings.prices import Pricer
from copydesk_worker.execution.serializer import Serializer
from copydesk_worker.outbound.metering import Meter
from copydesk_worker.outbound.rate_limit import Limiters
from copydesk_worker.outbound.tokens import Tokens
from copydesk_worker.runtime import advances, checkpoints, trips
from copydesk_worker.runtime.advances import Advances, Habits
from copydesk_worker.runtime.attempt import Attempt, DeferredWrites
from copydesk_worker.runtime.outcomes import LeaseLost
from copydesk_worker.runtime.pool import Pool
from copydesk_worker.services.chat import client
from copydesk_worker.services.chat.endpoints import Endpoints
from copydesk_worker.upstream.tables import SaverStatements
from testbed.fleet import NOWHERE
from testbed.ledger import Ledger
from testbed.waiting import until

PRICER = Pricer(ModelSettings(name="test-model", base_url="http://127.0.0.1:1"))


class Worker:
    """Plays a worker's jobs against the real pool."""

    def __init__(self, url, desk, ledger, run):
        self.pool, self.habits, self.desk, self.sql, self.run = Pool(url), Habits(), desk, ledger.sql, run
        run(self.pool.connections.open())
        checkpoints.set_up(ledger.database)
        ledger.heartbeat("a", slots=50)

    def submit(self, count, **fields):
        return [self.desk.submit(topic=str(uuid.uuid4()), **fields).id for _ in range(count)]

    async def claim(self, job):
        token = str(uuid.uuid4())
        writes = DeferredWrites(self.pool, job, token)
        ahead = Advances(self.habits, writes.unbook)
        with ahead.before("start") as advance:
            rows = await self.pool.share(claim(job, token), advance=advance)
        return Attempt(self.pool, token, rows[0], writes, ahead) if rows else None

    def attempts(self, count, **fields):
        return self.together(map(self.claim, self.submit(count, **fields)))

    def together(self, coroutines):
        async def gather():
            return await asyncio.gather(*coroutines, return_exceptions=True)

        return self.run(gather())

    def set_budget(self, attempt, tokens=None, calls=None):
        self.sql(SQL["set_budget"], id=attempt.job.id, tokens=tokens, calls=calls, cost=None, currency=None)

    def commits(self, table, where="true"):
        return self.sql(f"select count(distinct xmin::text) from {table} where {where}")[0]["count"]

    def calls(self, attempt):
        return self.sql("select * from calls where job_id = %(job)s", job=attempt.job.id)


@pytest.fixture
def worker(database_url, desk):
    ledger = Ledger(database_url)
    with asyncio.Runner() as runner, closing(ledger.database):
        worker = Worker(database_url, desk, ledger, runner.run)
        yield worker
        runner.run(worker.pool.close())


def claim(job, token):
    return SQL["claim"], {"job": job, "token": token, "worker": "a", "max_crashes": 0}


def meter(prompt="Say tea.", role="writer"):
    return Meter(role, "test-model", PRICER, prompt, 0)


def step(attempt, data=None):
    return attempt.statement("record_step", task="one", data=Json(data or {"name": "one"}))


def finish(attempt, result=None):
    return attempt.pool.share(attempt.statement("finish", result=Json(result), kind=None))


async def pay(attempt, paid=None):
    paid = paid or meter()
    if (answer := await attempt.reserve(paid.record())) == "ok":
        paid.answered(Tokens(input=7, output=11))
        attempt.settle(paid.record())
        await attempt.deferred_writes.close()
    return answer


def test_jobs_that_come_together_share_each_commit(worker):
    attempts = worker.attempts(5)
    assert worker.commits("jobs") == 1
    assert (worker.together(map(pay, attempts)), worker.commits("calls")) == (["ok"] * 5, 1)
    worker.together(each.save(step(each)) for each in attempts)
    assert worker.commits("events", "kind = 'step'") == 1
    assert worker.together(map(finish, attempts)) == [[{"state": "done"}]] * 5
    assert worker.commits("jobs") == 1


def test_a_shared_transaction_leaves_what_it_would_alone(worker):
    text = "'; %s \\ \" 茶 \x00 \ud83d"

    async def story(job, send):
        token, paid, dropped = str(uuid.uuid4()), meter(), meter()
        recorder = SaverStatements(Serializer(None, max_mb=1))
        (claimed,) = await send(claim(job, token))
        attempt = Attempt(worker.pool, token, claimed, None, None)
        place = {"configurable": {"thread_id": job, "checkpoint_ns": "", "checkpoint_id": "0"}}
        values = {"inline": text, "large": [b"\x00'\\" * 50], "empty": b""}
        recorder.put(place, {"id": "1", "channel_values": values}, {"step": 1}, dict.fromkeys(values, "1"))
        recorder.put_writes(place, [("large", [1]), ("inline", None)], "task", "path")
        answers = [
            await send(attempt.statement("reserve_call", task=None, step="one", **each.record()))
            for each in (paid, dropped)
        ]
        paid.answered(Tokens(input=7, output=11))
        await send(
            attempt.statement("settle_call", task="task", **paid.record()),
            attempt.statement("unbook_call", id=dropped.record()["id"]),
            attempt.statement("fence"),
            *recorder.statements,
            attempt.statement("record_tool_call", call="call", data=Json({"input": text})),
            step(attempt, {"name": text}),
            attempt.statement("put_marks", marks=Json({"mark": {"z": text, "a": 1}})),
        )
        answers += await send(attempt.statement("finish", result=Json({"z": text, "a": float("nan")}), kind="k"))
        rows = [claimed]
        for table, key in TABLES.items():
            rows += worker.sql(f"select * from {table} where {key} = %(job)s order by ctid", job=job)
        return answers, repr([{name: value for name, value in row.items() if name not in OWN} for row in rows])

    sent = set()

    async def only_shared(*statements):
        sent.update(text for text, _ in statements)
        (answer,) = (await shared_trip(worker.pool, statements)).values()
        return answer

    one, two = (worker.desk.submit(topic="茶", metadata={"z": 1.5, "a": None}).id for _ in range(2))
    assert worker.run(story(one, only_shared)) == worker.run(story(two, worker.pool.run))
    assert sent == set(trips._KNOWN), "Each statement that share_trip restates must be compared here."


TABLES = {"jobs": "id", "calls": "job_id", "events": "job_id", "marks": "job_id"}
TABLES |= dict.fromkeys(["checkpoints", "checkpoint_blobs", "checkpoint_writes"], "thread_id")
OWN = {"id", "seq", "job_id", "thread_id", "attempt", "row_key"}


async def shared_trip(pool, statements):
    async with pool.connections.connection() as connection:
        return await trips.send(connection, [trips.Part.of(statements, None)])


def test_a_refused_fence_or_a_bad_value_harms_no_other_job(worker):
    good, cancelled, bad = worker.attempts(3)
    worker.desk.cancel(cancelled.job.id)
    saved = worker.together(each.save(step(each)) for each in (good, cancelled))
    assert [type(each) for each in saved] == [type(None), LeaseLost]

    # Postgres refuses a key that is too long for its index.
    key = uuid.uuid4().hex.join(uuid.uuid4().hex for _ in range(200))
    marks = {good: {"fine": 1}, bad: {key: 1}}
    saved = worker.together(each.save(each.statement("put_marks", marks=Json(marks[each]))) for each in marks)
    assert [type(each) for each in saved] == [type(None), psycopg.errors.ProgramLimitExceeded]
    written = worker.sql("select job_id from marks union all select job_id from events where kind = 'step'")
    assert written == [{"job_id": good.job.id}] * 2
    assert worker.together(map(finish, (good, cancelled))) == [[{"state": "done"}], []]


def test_a_locked_job_holds_no_other_up(worker, database_url):
    locked, free = worker.attempts(2)

    async def save_both(other):
        waiting = asyncio.create_task(locked.save(step(locked)))
        await free.save(step(free))
        assert not waiting.done()
        other.rollback()
        await waiting

    with psycopg.connect(database_url) as other:
        other.execute("select from jobs where id = %s for update", [locked.job.id])
        worker.run(save_both(other))
    assert worker.commits("events", "kind = 'step'") == 2


@pytest.mark.parametrize("shared", [True, False])
def test_a_worker_that_freezes_before_it_has_read_a_large_claim_holds_no_lock(worker, shared):
    (job,) = worker.submit(1)
    worker.sql("update jobs set input = json_build_object('topic', repeat('x', 12000000))")
    statement = claim(job, str(uuid.uuid4()))

    async def freeze():
        await worker.pool.run(("select", None))
        claiming = asyncio.create_task(shared_trip(worker.pool, [statement]) if shared else worker.pool.run(statement))
        await asyncio.sleep(0)
        until(lambda: worker.sql("select 1 from jobs where state = 'running' for update skip locked"))
        answer = await claiming
        return (answer[0] if shared else answer)[0]

    assert worker.run(freeze())["first_run"]


def test_two_claims_for_a_job_in_one_trip_give_it_one_owner(worker):
    (job,) = worker.submit(1)
    (owner,) = filter(None, worker.together([worker.claim(job), worker.claim(job)]))
    assert worker.sql("select token::text, attempts from jobs") == [{"token": owner.token, "attempts": 1}]


def test_calls_in_one_trip_keep_to_the_cap_and_to_a_budget_that_has_just_been_set(worker):
    capped, budgeted = worker.attempts(2)
    worker.set_budget(capped, calls=2)
    worker.set_budget(budgeted, tokens=1)
    answers = worker.together(each.reserve(meter().record()) for each in (capped, capped, capped, budgeted))
    assert (sorted(answers[:3]), answers[3]) == (["ok", "ok", "wait"], "uncapped")


def test_a_call_is_not_booked_ahead_of_the_failure_before_it(worker, database_url):
    (job,) = worker.desk.jobs(batch=worker.desk.submit_batch([{"topic": "tea"}]).id)
    attempt, failed = worker.run(worker.claim(job.id)), meter()

    async def try_again(other):
        await attempt.reserve(failed.record())
        other.execute("select from calls for update")
        failed.outcome = "model_unavailable"
        attempt.settle(failed.record())
        settling = asyncio.create_task(attempt.deferred_writes.close())
        await asyncio.sleep(0)
        again = asyncio.create_task(attempt.reserve(meter().record()))
        await asyncio.wait([again], timeout=0.2)
        other.rollback()
        await asyncio.gather(settling, again)

    with psycopg.connect(database_url) as other:
        worker.run(try_again(other))
    assert worker.sql("select count(failed_before) from calls") == [{"count": 1}]


def test_a_call_that_is_cancelled_while_it_is_being_booked_does_not_stay_booked(worker):
    (attempt,) = worker.attempts(1)

    async def cancel():
        booking = asyncio.create_task(attempt.reserve(meter().record()))
        while not worker.calls(attempt):
            await asyncio.sleep(0)
        assert booking.cancel()
        await asyncio.wait([booking])
        await attempt.deferred_writes.close()

    worker.run(cancel())
    assert worker.calls(attempt) == []


def test_taking_a_booking_back_does_not_overtake_it(worker):
    (attempt,), cut_off = worker.attempts(1), meter()

    async def cancel_two_branches():
        await attempt.reserve(cut_off.record())
        # The other's trip has left, and is slow to arrive.
        async with worker.pool._shared.connection():
            booking = asyncio.create_task(attempt.reserve(meter().record()))
            await asyncio.sleep(0.01)
            attempt.settle(cut_off.record())
            booking.cancel()
            await asyncio.wait([booking])
            closing = asyncio.create_task(attempt.deferred_writes.close())
            while not worker.calls(attempt)[0]["outcome"]:
                await asyncio.sleep(0.01)
        await asyncio.gather(closing, attempt.save())

    worker.run(cancel_two_branches())
    assert [call["outcome"] for call in worker.calls(attempt)] == ["abandoned"]


def test_a_booking_that_is_refused_when_sent_again_is_taken_back(worker):
    (attempt,), call = worker.attempts(1), meter().record()
    # Its answer was lost.
    worker.sql(SQL["reserve_call"], **attempt.statement("reserve_call", task=None, step=None, **call)[1])
    worker.desk.cancel(attempt.job.id)
    with pytest.raises(LeaseLost):
        worker.run(attempt.reserve(call))
    worker.run(attempt.deferred_writes.close())
    assert worker.calls(attempt) == []


def test_a_call_that_is_cancelled_while_it_waits_for_a_second_turn_does_not_stay_booked(worker, monkeypatch):
    monkeypatch.setattr(client, "_STALE_TURN", -1)
    (attempt,), models = worker.attempts(1), {"default": ModelSettings(name="test-model", base_url=NOWHERE, rpm=1)}
    endpoints, limiters = Endpoints(models, str), Limiters(NOWHERE.replace("http", "redis"), "a", models)
    chat = client.ChatClient(endpoints, limiters)

    async def cancel():
        calling = asyncio.create_task(chat._call(attempt, "writer", endpoints.by_name["default"], {}))
        while not (worker.calls(attempt) and limiters.in_line()):
            await asyncio.wait([calling], timeout=0.01)
            assert not calling.done(), calling.result()
        calling.cancel()
        await asyncio.wait([calling])
        await attempt.deferred_writes.close()

    worker.run(cancel())
    assert worker.calls(attempt) == []


@pytest.fixture
def habit(worker, monkeypatch):
    """The worker has seen both the first step and the next begin with one call. A slow machine changes nothing."""
    monkeypatch.setattr(advances, "AT_ONCE", 600)
    monkeypatch.setattr(advances, "FRESH", 600)
    for _ in range(2):
        (attempt,) = worker.attempts(1)
        worker.run(pay(attempt))
        worker.run(attempt.save(next_step="next"))
        worker.run(pay(attempt))


def test_a_usual_call_is_booked_by_the_claim_or_the_save_before_it(worker, habit):
    (attempt,) = worker.attempts(1)
    for done in range(2):
        # All that a kill would leave, and it counts.
        assert worker.sql("select billed_calls(%(job)s)", job=attempt.job.id) == [{"billed_calls": done + 1}]
        booked = {call["id"] for call in worker.calls(attempt)}
        worker.run(pay(attempt))
        assert {call["id"]: call["output_tokens"] for call in worker.calls(attempt)} == dict.fromkeys(booked, 11)
        worker.run(attempt.save(next_step="next" if not done else None))


@pytest.mark.parametrize("other", [meter(role="editor"), meter(prompt="tea " * 100), None])
def test_a_booking_is_taken_back_if_another_call_comes_or_none(worker, habit, monkeypatch, other):
    monkeypatch.setattr(advances, "AT_ONCE", 600 if other else 0)
    (attempt,) = worker.attempts(1)
    worker.run(pay(attempt, other) if other else asyncio.sleep(0.01))
    worker.run(attempt.deferred_writes.close())
    assert [call["id"] for call in worker.calls(attempt)] == ([other.record()["id"]] if other else [])
    # The habit is broken.
    assert worker.calls(*worker.attempts(1)) == []


def test_a_booking_from_before_a_freeze_lets_no_call_through(worker, habit, monkeypatch):
    (attempt,) = worker.attempts(1)
    worker.desk.cancel(attempt.job.id)
    monkeypatch.setattr(advances, "FRESH", 1e-9)
    with pytest.raises(LeaseLost):
        worker.run(pay(attempt))
    worker.run(attempt.deferred_writes.close())
    assert worker.calls(attempt) == []


def test_nothing_is_booked_ahead_under_a_budget_or_past_the_cap(worker, habit):
    assert worker.calls(*worker.attempts(1, budget={"tokens": 1000})) == []
    (attempt,) = worker.attempts(1, budget={"calls": 1})
    worker.run(pay(attempt))
    worker.run(attempt.save(next_step="next"))
    assert (worker.run(pay(attempt)), len(worker.calls(attempt))) == ("spent", 1)


def test_a_budget_gets_back_what_a_booking_took_from_it(worker, habit):
    (attempt,) = worker.attempts(1)
    worker.set_budget(attempt, tokens=1000)
    assert worker.sql("select id from budgets where used_tokens > 0")
    assert worker.run(pay(attempt, meter(role="editor"))) == "uncapped"
    worker.run(attempt.deferred_writes.close())
    assert worker.sql("select used_tokens from budgets") == [{"used_tokens": 0}]


def test_a_call_that_a_kill_cuts_off_stays_booked_and_counts_toward_the_cap(fleet, model):
    doomed = fleet.worker()
    for _ in range(4):
        assert fleet.wait(fleet.submit()).usage.calls == 3
    model.hold(" two ")
    job = fleet.submit(budget={"calls": 3})
    until(lambda: model.steps(job)["two"])
    doomed.kill()
    model.release()
    fleet.worker()
    until(lambda: fleet.desk.job(job.id).reason == "budget")
    assert (model.steps(job), fleet.desk.job(job.id).usage.calls) == ({"one": 1, "two": 2}, 3)
