import json
import os
import signal
import stat
from contextlib import chdir

import psutil
import psycopg
import pytest
from dotenv import dotenv_values
from kombu.exceptions import OperationalError
from psycopg.conninfo import conninfo_to_dict
from redis import Redis, RedisError

from copydesk import BadInput
from copydesk.embedded import certificates
from copydesk.hosting.fleet import invitations
from copydesk_core.ledger.broker import celery_app
from copydesk_core.settings.loading import load_settings
from testbed.fleet import KEY, free_port
from testbed.waiting import until

ADDRESS = "127.0.0.2"


def server(hub, name):
    (record,) = hub.folder.glob(f"home/projects/*/{name}/server.json")
    return psutil.Process(json.loads(record.read_text())["pid"])


def addresses(hub):
    listening = (each for name in ("postgres", "redis") for each in server(hub, name).net_connections())
    return {each.laddr.ip for each in listening if each.status == "LISTEN"}


def reaches_redis(url):
    try:
        celery_app(url).connection().ensure_connection(max_retries=0)
    except (OperationalError, RedisError):
        return False
    return True


def test_a_running_hub_is_opened_to_a_node_kept_alive_and_closed(machine, model, tmp_path):
    hub, node = machine("hub", model), machine("node")
    up = hub.start("up", flower_port=free_port(), api_port=free_port(), workflows="sync_calls")
    until(lambda: "ready" in up.log)
    (hub.folder / "jobs.jsonl").write_text('{"workflow": "sync_calls"}')
    assert (hub.run("submit", "jobs.jsonl", "--wait").returncode, addresses(hub)) == (0, {"127.0.0.1"})

    invitation = hub.run("node", "invite", ADDRESS, webhook_secret="whsec_" + "a" * 32).out
    assert addresses(hub) == {"127.0.0.1", ADDRESS}
    # So they are still in the cgroup of its service.
    assert all(psutil.Process(up.pid) in server(hub, name).parents() for name in ("postgres", "redis"))
    (node.folder / "invitation").write_text(f'"{invitation[:70]}\r\n{invitation[70:]}"')
    joined = node.run("node", "join", "invitation", plugins="testbed.absent")
    assert (joined.returncode, "lacks the plug-ins testbed.absent." in joined.log) == (0, True)
    env = dotenv_values(node.folder / ".env")
    assert (env["OPENAI_API_KEY"], stat.S_IMODE((node.folder / ".env").stat().st_mode)) == (KEY, 0o600)
    assert (KEY in (text := (node.folder / "copydesk.toml").read_text()), "whsec" in text) == (False, False)
    worker = node.worker(workflows="three_calls")
    (hub.folder / "jobs.jsonl").write_text('{"workflow": "sync_calls", "n": 2}\n{"workflow": "three_calls"}')
    assert hub.run("submit", "jobs.jsonl", "--wait").returncode == 0
    assert hub.run("status", "--json").json()["counts"]["done"] == 3
    worker.terminate()

    database, redis = env["COPYDESK_DATABASE_URL"], env["COPYDESK_REDIS_URL"]
    certificates.provide(tmp_path / "other", [ADDRESS])
    stranger = str(tmp_path / "other/ca.pem")
    for wrong in ({"sslmode": "disable"}, {"sslrootcert": stranger}, {"password": "wrong"}):
        with pytest.raises(psycopg.OperationalError):
            psycopg.connect(database, **wrong)
    with psycopg.connect(database) as connection, pytest.raises(psycopg.errors.InsufficientPrivilege):
        connection.execute("create table mine ()")
    bare = redis.partition("?")[0]
    assert [reaches_redis(url) for url in (redis, bare, f"{bare}?ssl_ca_certs={stranger}")] == [True, False, False]
    with pytest.raises(RedisError):
        Redis.from_url(bare.replace("rediss", "redis"), socket_timeout=5).ping()

    # Each part has a session of its own, as each server does.
    parts = {each for each in psutil.Process(up.pid).children() if os.getsid(each.pid) == each.pid}
    parts -= {server(hub, "postgres"), server(hub, "redis")}
    assert len(parts) == 2
    for part in [*parts, server(hub, "postgres"), server(hub, "redis")]:
        part.kill()
    until(lambda: up.log.count("Flower is at") == up.log.count("the API are at") >= 3 and reaches_redis(redis))
    (hub.folder / "jobs.jsonl").write_text('{"workflow": "sync_calls", "n": 3}')
    assert hub.run("submit", "jobs.jsonl", "--wait").returncode == 0

    assert (hub.run("node", "close").returncode, addresses(hub)) == (0, {"127.0.0.1"})
    postgres = server(hub, "postgres")
    os.kill(up.pid, signal.SIGTERM)
    assert (up.wait(120), postgres.is_running() and postgres.status() != psutil.STATUS_ZOMBIE) == (0, False)


def test_servers_of_ones_own_are_shared_only_with_verified_tls(tmp_path):
    certificates.provide(tmp_path, ["hub.example", "postgres"])
    first = (tmp_path / "ca.pem").read_text()
    certificates.provide(tmp_path, ["postgres", "hub.example"])
    database = f"postgresql://u:p%2Bq@postgres/db?sslmode=verify-full&sslrootcert={tmp_path}/ca.pem"
    redis = f"rediss://:p@redis/0?ssl_ca_certs={tmp_path}/ca.pem"
    invitation = invitations.to_own_servers(load_settings(database_url=database, redis_url=redis), "hub.example")
    assert (invitations.read(str(invitation)).authority, "@hub.example/db" in invitation.database_url) == (
        first.strip(),
        True,
    )
    for urls in ((database.replace("verify-full", "require"), redis), (database, "redis://:p@redis/0")):
        with pytest.raises(BadInput, match="verified TLS"):
            invitations.to_own_servers(load_settings(database_url=urls[0], redis_url=urls[1]), "hub.example")
    node = tmp_path / "my node"
    node.mkdir()
    (node / ".env").write_text("COPYDESK_MODEL=old\nMINE=1")
    assert invitations.would_replace(invitation, node) == "COPYDESK_MODEL of .env"
    (node / "copydesk.toml").write_text('concurrency = 7\nplugins = ["old"]')
    invitations.accept(invitation, node)
    with chdir(node):
        joined, variables = load_settings(), dotenv_values(".env")
    options = conninfo_to_dict(joined.database_url)
    assert (options["password"], options["sslrootcert"]) == ("p+q", str(node / "hub-ca.pem"))
    assert (joined.concurrency, joined.plugins, joined.models, variables["MINE"]) == (7, [], {}, "1")
    with pytest.raises(BadInput, match="not a whole invitation"):
        invitations.read(str(invitation)[:-40])


@pytest.mark.parametrize("address", ["0.0.0.0", "http://hub.example", "hub.example:5432", "10.0.0..1", "10.0.0.1111"])
def test_what_is_no_address_of_a_hub(address):
    with pytest.raises(BadInput, match="no scheme and no port"):
        certificates.general_name(address)
