"""Which silent workers count as dead before their leases run out."""

import select
import socket
import threading
from contextlib import contextmanager

import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from redis import Redis

from copydesk_core.ledger import SQL
from copydesk_worker.runtime.dead_workers import end_leases, ends_of
from testbed.fleet import NOWHERE
from testbed.ledger import Ledger
from testbed.waiting import until


@pytest.fixture
def job(desk):
    return desk.submit(topic="tea")


@contextmanager
def working(ledger, url, job, pooled=False):
    """The worker's connection closes at the end."""
    own = Ledger(url)
    with own.database.connection() as connection:
        ends = ends_of(connection)
    own.heartbeat("w", ends=ends | {"backend": ends["backend"] + pooled})
    assert own.claim(job.id, "w")
    yield
    own.database.close()
    until(lambda: not ledger.sql("select 1 from pg_stat_activity where pid = %(backend)s", **ends))


def is_rescued(ledger, redis_url, after=3):
    """By a worker that has only just started."""
    ledger.advance(after)
    ledger.heartbeat("newcomer")
    if disconnected := ledger.sql(SQL["tasks_due"])[0]["disconnected"]:
        end_leases(ledger.database, redis_url, disconnected)
    ledger.housekeep("newcomer")
    return bool(ledger.sql("select 1 from jobs where state = 'queued'"))


def test_only_one_that_both_servers_have_lost_and_that_has_missed_a_heartbeat(desk, ledger, database_url, redis, job):
    with working(ledger, database_url, job):
        assert not is_rescued(ledger, redis.url)
    with Redis.from_url(redis.url) as connection:
        with connection.pubsub() as subscription:
            subscription.subscribe("copydesk.alive.w")
            assert subscription.get_message(timeout=60)
            assert not is_rescued(ledger, redis.url, after=0)
        until(lambda: not connection.pubsub_channels("copydesk.alive.w"))
    assert not is_rescued(ledger, NOWHERE.replace("http", "redis"), after=0)
    ledger.sql("update workers set heartbeat_at = clock()")
    assert not is_rescued(ledger, redis.url, after=1)
    assert is_rescued(ledger, redis.url, after=2)
    assert [each.state for each in desk.workers()] == ["up", "lost"]
    ledger.heartbeat("w")
    assert [each.state for each in desk.workers()] == ["up", "up"]


def test_not_one_behind_a_pooler(ledger, database_url, redis, job):
    with working(ledger, database_url, job, pooled=True):
        pass
    assert not is_rescued(ledger, redis.url)


def test_not_one_whose_tunnel_has_ended(ledger, database_url, redis, job):
    server = conninfo_to_dict(database_url)

    def forward():
        with entrance.accept()[0] as near, socket.create_connection((server["host"], server["port"])) as far:
            while data := (source := select.select([near, far], [], [])[0][0]).recv(2**16):
                (far if source is near else near).sendall(data)

    with socket.create_server(("127.0.0.1", 0)) as entrance:
        threading.Thread(target=forward, daemon=True).start()
        with working(ledger, make_conninfo(database_url, port=entrance.getsockname()[1]), job):
            pass
    assert not is_rescued(ledger, redis.url)


def test_not_one_whose_connection_went_with_the_server(ledger, database_url, redis, job):
    with working(ledger, database_url, job):
        ledger.sql("update worker_connections set server_started_at = server_started_at - interval '1 day'")
    assert not is_rescued(ledger, redis.url)
