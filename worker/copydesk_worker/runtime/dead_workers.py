"""Tells a worker that has died from one that is only silent, so that its jobs need not wait for its lease to run out.

When a process dies, its machine closes all of its connections. A frozen process and a cut link close none, and a
worker that only reconnects to one server still has the other. So it is dead if Postgres and Redis have both lost it.
"""

import asyncio
import socket
from contextlib import suppress

import structlog
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from copydesk_core.base.postgres import Connection
from copydesk_core.ledger import SQL, Database
from copydesk_core.net.redis import async_redis

log = structlog.get_logger()

_CHECK_SECONDS = 60
_RECONNECT_SECONDS = 0.25


async def stay_connected(redis_url: str, worker_id: str) -> None:
    """Nothing is ever sent on the channel. It shows by having a subscriber that the worker lives."""
    redis = async_redis(redis_url)
    while True:
        with suppress(RedisError, OSError):
            async with redis.pubsub() as subscription:
                await subscription.subscribe(_channel(worker_id))
                while True:
                    await subscription.get_message(timeout=_CHECK_SECONDS)
        await asyncio.sleep(_RECONNECT_SECONDS)


def ends_of(connection: Connection) -> dict[str, int | None]:
    """As the worker sees them. If Postgres sees others, something stands between, and a close proves no death."""
    ours = socket.socket(fileno=connection.fileno())
    try:
        port = None if ours.family == socket.AF_UNIX else ours.getsockname()[1]
    finally:
        ours.detach()
    return {"backend": connection.info.backend_pid, "port": port}


def end_leases(database: Database, redis_url: str, disconnected: list[str]) -> bool:
    """Of those that Postgres has lost, if Redis has too. Says whether there were any."""
    try:
        with Redis.from_url(
            redis_url, socket_timeout=1, socket_connect_timeout=1, retry=Retry(NoBackoff(), 0)
        ) as redis:
            counts = redis.pubsub_numsub(*map(_channel, disconnected))
    except RedisError:
        return False
    gone = [id for id, (_, subscribers) in zip(disconnected, counts, strict=True) if not subscribers]
    dead = database.run(SQL["end_leases"], workers=gone) if gone else []
    for worker in dead:
        log.warning("a worker has died", worker=worker["name"])
    return bool(dead)


def _channel(worker_id: str) -> str:
    return f"copydesk.alive.{worker_id}"
