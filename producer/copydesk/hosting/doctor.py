"""What `doctor` checks of this machine and of the servers. The worker's package checks the outside services."""

import ipaddress
import resource
from collections.abc import Iterator
from contextlib import suppress

from psycopg.conninfo import conninfo_to_dict
from redis import Redis, RedisError
from yarl import URL

from copydesk.embedded import disk
from copydesk.embedded.servers import Servers
from copydesk_core.base.errors import CopydeskError
from copydesk_core.base.text import counted
from copydesk_core.jobs.records import Check
from copydesk_core.ledger import SQL
from copydesk_core.ledger.broker import check_redis
from copydesk_core.ledger.schema import missing_migrations
from copydesk_core.messages.outbox import standing

# A call, a search and some pages for each job.
_FILES_A_SLOT = 4
_CONNECTIONS_A_WORKER = 5
_LEAST_FREE_GB, _SNUG_GB = 0.5, 3

Findings = Iterator[tuple[str, str, str]]
"""The name, the state and the detail of each check."""


def checks(servers: Servers) -> Iterator[Check]:
    for subject, part in {"Postgres": _postgres, "Redis": _redis, "machine": _machine}.items():
        try:
            yield from (Check(name=name, state=state, detail=detail) for name, state, detail in part(servers))
        except CopydeskError as error:
            yield Check(name=subject, state="failed", detail=str(error))


def _postgres(servers: Servers) -> Findings:
    database = servers.unmigrated()
    (about,) = database.run(SQL["about_postgres"])
    yield "Postgres", "ok", f"version {about['version']}, {about['size']}"
    options = conninfo_to_dict(servers.database_url)
    if _is_remote(str(options.get("host", ""))) and options.get("sslmode") != "verify-full":
        yield "Postgres", "warning", "It is on another machine. Add sslmode=verify-full."
    if about["encoding"] != "UTF8":
        yield "Postgres", "failed", "The database is not in UTF-8. Make one that is."
    if not about["durable"]:
        yield "Postgres", "failed", "A crash would lose jobs. Turn on fsync and synchronous_commit."
    if about["spare_connections"] < _CONNECTIONS_A_WORKER:
        yield "Postgres", "warning", "There is no room for another worker. Raise max_connections."
    if not (missing := missing_migrations(database)):
        yield "schema", "ok", "up to date"
    elif about["may_migrate"]:
        yield "schema", "ok", "`up` or any other command will bring it up to date"
    else:
        yield "schema", "warning", f"It lacks {counted(len(missing), 'migration')}. Run `copydesk migrate` on the hub."
    for channel in standing(None if missing else database, servers.settings):
        advice = f"To try it: copydesk messages test {channel.name}"
        yield f"messages {channel.name}", "failed" if channel.error else "ok", f"{channel.error or ''} {advice}".strip()


def _redis(servers: Servers) -> Findings:
    check_redis(servers.redis_url)
    url = URL(servers.redis_url)
    try:
        with Redis.from_url(servers.redis_url, socket_timeout=5) as redis:
            about = redis.info()
    except RedisError:
        yield "Redis", "warning", "It refuses INFO. Check that maxmemory-policy is noeviction."
        return
    if (policy := about.get("maxmemory_policy", "noeviction")) == "noeviction":
        yield "Redis", "ok", f"version {about['redis_version']}, evicts nothing"
    else:
        yield "Redis", "failed", f"It evicts keys ({policy}). Set maxmemory-policy noeviction."
    if _is_remote(url.host or "") and not (url.scheme == "rediss" and url.password):
        yield "Redis", "warning", "It is on another machine. Use rediss:// and a password."


def _machine(servers: Servers) -> Findings:
    settings = servers.settings
    needed, (_, allowed) = 256 + _FILES_A_SLOT * settings.concurrency, resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= allowed < needed:
        fix = "Raise `ulimit -Hn` or the service's LimitNOFILE, or lower concurrency."
        yield "open files", "failed", f"{allowed} are allowed, and {needed} are needed. {fix}"
    else:
        yield "open files", "ok", f"enough for {counted(settings.concurrency, 'job')} at once"
    free = disk.free_bytes(settings.home) / 2**30
    fix = " Free some, `delete --older-than` some days, or lower keep_checkpoints_days." * (free < _SNUG_GB)
    state = "failed" if free < _LEAST_FREE_GB else "warning" if fix else "ok"
    yield "disk", state, f"{free:.1f} GB free in {settings.home}.{fix}"


def _is_remote(host: str) -> bool:
    with suppress(ValueError):
        return not ipaddress.ip_address(host).is_loopback
    return host not in ("", "localhost") and not host.startswith("/")
