"""Rate limits: two limiters on one real Redis, and then whole workers."""

import asyncio
import time
from contextlib import asynccontextmanager
from itertools import pairwise
from types import SimpleNamespace

import psycopg
import pytest
from redis.asyncio import Redis

from copydesk_core.settings.models import Limit
from copydesk_worker.context import Place
from copydesk_worker.outbound import rate_limit, tickets
from copydesk_worker.outbound.rate_limit import Limiter, Pace
from testbed.fleet import free_port
from testbed.gateway import BUSY, SlidingWindow
from testbed.model_server import Raw
from testbed.waiting import until

ANYWHERE = Place(1, 0, "")


@asynccontextmanager
async def two_workers(url, **limit):
    async with Redis.from_url(url) as redis, asyncio.timeout(120):
        yield [Limiter("gateway", Limit(**limit), redis, name, lambda: 2) for name in "ab"]
        # The limiters go on reporting for as long as their calls count, and must stop before Redis is closed.
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in others:
                task.cancel()
            await asyncio.wait(others, timeout=0.1)


async def call(limiter, log, name="", place=ANYWHERE, tokens=1, until=None):
    with limiter.ticket(place, tokens) as ticket:
        await ticket.granted
        log.append((name, time.monotonic()))
        if until:
            await until.wait()


async def settled(log, size):
    """Wait for so many grants, and long enough afterwards for several more rounds of asking."""
    while len(log) < size:
        await asyncio.sleep(0.01)
    await asyncio.sleep(1.2)
    return len(log)


@pytest.mark.parametrize("redis_is_up", [True, False])
def test_rpm_holds_for_the_fleet_with_or_without_redis(redis, redis_is_up):
    async def main():
        log = []
        url = redis.url if redis_is_up else f"redis://127.0.0.1:{free_port()}"
        async with two_workers(url, rpm=600) as limiters:
            await asyncio.gather(*(call(limiter, log) for limiter in limiters * 15))
        return [at for _, at in log]

    times = asyncio.run(main())
    # Ten a second, and the few that may make up for lateness.
    assert max(sum(start <= at < start + 1 for at in times) for start in times) <= 15


def test_no_minute_has_more_than_rpm_calls_however_early_one_is_due(redis, monkeypatch):
    monkeypatch.setattr(Limiter, "_interval", lambda self: 0.001)
    monkeypatch.setattr(rate_limit, "_RPM_WINDOW", 0.4)

    async def main():
        log, began = [], time.monotonic()
        async with two_workers(redis.url, rpm=5) as limiters:
            await asyncio.gather(*(call(limiter, log) for limiter in limiters * 6))
        return [at - began for _, at in log]

    assert all(at > number // 5 * 0.399 for number, at in enumerate(asyncio.run(main())))


def test_a_call_that_left_late_counts_from_then(redis, monkeypatch):
    monkeypatch.setattr(Limiter, "_interval", lambda self: 0.001)
    monkeypatch.setattr(rate_limit, "_RPM_WINDOW", 0.3)

    async def main():
        log = []
        async with two_workers(redis.url, rpm=1) as (limiter, _):
            with limiter.ticket(ANYWHERE, 1) as ticket:
                await ticket.granted
                await asyncio.sleep(0.3)
                left_at = time.monotonic()
                limiter.sending(ticket)
            await call(limiter, log)
        return log[0][1] - left_at

    assert asyncio.run(main()) > 0.15


@pytest.mark.parametrize(("span", "expected"), [(10, [1, 2, 4, 8, 8]), (51, [1, 2, 4, 3, 1, 2, 4, 8, 8])])
def test_a_hold_ends_when_the_minute_of_the_first_accepted_call_does(monkeypatch, span, expected):
    pace, holds = Pace(), []
    monkeypatch.setattr(rate_limit, "time", SimpleNamespace(monotonic=lambda: span + sum(holds)))
    for _ in expected:
        now = span + sum(holds)
        pace.refused(now, None, 600, min(now, 61))
        holds.append(pace.hold)
    assert holds == expected


def test_a_call_counts_as_what_it_used_and_for_one_minute(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(tickets, "time", clock)
    recent = tickets.Recent()
    slow, refused = recent.add(1000), recent.add(1000)
    recent.count(refused, 0, False)
    clock.monotonic = lambda: 30
    recent.count(recent.add(1000), 40, True)
    assert recent.totals() == {"tokens": 1040, "accepted": 2, "span": 30}
    clock.monotonic = lambda: 70
    assert recent.totals() == {"tokens": 40, "accepted": 1, "span": 40}
    recent.count(slow, 5000, True)
    assert recent.totals()["tokens"] == 40


def test_calls_go_by_priority_then_in_turn_across_batches_then_oldest_first(redis):
    places = {
        "low": Place(2, 1, "z"),
        "a3": Place(1, 13, "a"),
        "a1": Place(1, 11, "a"),
        "b2": Place(1, 22, "b"),
        "a2": Place(1, 12, "a"),
        "b1": Place(1, 21, "b"),
        "high": Place(0, 99, "y"),
    }

    async def main():
        log, line_is_full = [], asyncio.Event()
        async with two_workers(redis.url, max_concurrent=1, rpm=120) as limiters:
            first = asyncio.create_task(call(limiters[0], log, "first", until=line_is_full))
            await settled(log, 1)
            rest = asyncio.gather(*(call(limiters[n % 2], log, *each) for n, each in enumerate(places.items())))
            assert await settled(log, 1) == 1
            line_is_full.set()
            await asyncio.gather(first, rest)
        return " ".join(name for name, _ in log)

    assert asyncio.run(main()) == "first high a1 b1 a2 b2 a3 low"


@pytest.mark.parametrize(
    ("limit", "tokens", "allowed"), [({"max_concurrent": 3}, 1, 3), ({"tpm": 1000}, 200, 5), ({"tpm": 1000}, 5000, 1)]
)
def test_open_calls_and_tokens_are_counted_across_workers_and_after_a_flush(redis, limit, tokens, allowed):
    async def main():
        log, never = [], asyncio.Event()
        async with two_workers(redis.url, **limit) as (busy, other), Redis.from_url(redis.url) as admin:
            calls = [asyncio.create_task(call(busy, log, tokens=tokens, until=never)) for _ in range(allowed)]
            await settled(log, allowed)
            await admin.flushall()
            await settled(log, allowed)
            calls += [asyncio.create_task(call(each, log, tokens=tokens, until=never)) for each in (busy, other) * 2]
            return await settled(log, allowed)

    assert asyncio.run(main()) == allowed


def test_one_workers_429_holds_the_other_back(redis):
    async def main():
        log = []
        async with two_workers(redis.url) as (refused, other):
            with refused.ticket(ANYWHERE, 1) as ticket:
                await ticket.granted
                refused.refused(ticket, retry_after=3)
                told_at = time.monotonic()
            await asyncio.sleep(0.5)
            for _ in range(2):
                await call(other, log)
        return told_at, [at for _, at in log]

    told_at, times = asyncio.run(main())
    assert times[0] >= told_at + 2.9
    assert all(later - earlier > 0.5 for earlier, later in pairwise(times))


def test_entries_that_name_one_limit_share_it_across_workers(fleet, model):
    spare = {"base_url": model.url, "name": "spare-model", "limit": "account"}
    settings = {f"models__spare__{key}": value for key, value in spare.items()}
    fleet.workers(2, concurrency=4, models__default__limit="account", models__default__max_concurrent=3, **settings)
    open_calls, most = set(), []

    def answer(call):
        open_calls.add(id(call))
        most.append(len(open_calls))
        time.sleep(0.3)
        open_calls.remove(id(call))
        return "fine"

    model.answer = answer
    desk = fleet.client(profiles={"spare": {"models": {"default": "spare"}}})
    batch = desk.submit_batch([{"workflow": "three_calls", "profile": name} for name in ("spare", "default") * 6])
    assert (fleet.wait(batch).counts["done"], max(most)) == (12, 3)


def test_with_no_limit_set_the_fleet_finds_a_pace_and_no_job_pays_for_it(fleet, model):
    fleet.workers(2, concurrency=15)
    model.answer = gateway = SlidingWindow(limit=10, seconds=2)
    assert fleet.wait(fleet.submit_batch(30)).counts["done"] == 30
    assert {job.attempts for job in fleet.desk.jobs()} == {1}
    assert len(gateway.accepted) == 90 > len(gateway.refused) > 0
    assert sum(job.usage.failed_calls for job in fleet.desk.jobs()) == len(gateway.refused)


def test_calls_that_waited_for_postgres_do_not_go_out_together(fleet, model, database_url):
    fleet.worker(models__default__rpm=300)
    with psycopg.connect(database_url) as obstacle:
        obstacle.execute("lock table calls in share mode")
        fleet.desk.submit_batch([{"workflow": "chain", "word": "tea"}] * 20)
        until(lambda: fleet.sql("select 1 from pg_locks where relation = 'calls'::regclass and not granted"))
        time.sleep(8)
    until(lambda: len(model.calls) == 20)
    assert model.calls[-1].at - model.calls[0].at > 1.5


def test_a_long_wait_frees_the_slot_unless_the_step_would_pay_again(fleet, model):
    fleet.worker()
    much_later = Raw(BUSY.status, BUSY.body, headers={"Retry-After": "600"})
    model.answer = lambda call: much_later if " two " in call.prompt else "fine"
    model.hold(" two ")
    one_call_a_step, all_in_one_step = fleet.submit(), fleet.submit(workflow="sync_calls")
    until(lambda: len(model.having(" two ")) == 2)
    model.release()
    until(lambda: fleet.desk.job(one_call_a_step.id).reason == "rate_limit")
    until(lambda: fleet.desk.job(all_in_one_step.id).usage.failed_calls)
    time.sleep(2)
    waiting, staying = fleet.desk.jobs()
    assert (waiting.attempts, (waiting.run_after - waiting.created_at).total_seconds() > 590) == (0, True)
    assert (staying.state, len(model.calls)) == ("running", 4)
