import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import psycopg
import pytest
from redis import Redis, RedisError

from copydesk.embedded import programs
from copydesk.embedded.accounts import unprivileged
from copydesk.embedded.downloads import fetched
from copydesk_core.settings.loading import Settings
from testbed.fleet import free_port
from testbed.servers import REPOSITORY
from testbed.waiting import until

CREATE = "create database copydesk\n"
REQUIRED = {
    "hub": {"POSTGRES_PASSWORD": "pg-secret", "REDIS_PASSWORD": "redis-secret", "COPYDESK_FLOWER_PASSWORD": "flower"},
    "node": {"NODE_NAME": "node1"},
}


@pytest.fixture
def compose(deploy, tool):
    folder = fetched(REPOSITORY / ".cache/programs/compose-5", "Docker Compose", programs.FETCHER, "docker-compose=5")

    def config(project, fails=False, **variables):
        lines = [f"{name}={value}\n" for name, value in (REQUIRED[project] | variables).items()]
        (deploy / "compose" / project / ".env").write_text("".join(lines))
        command = folder / "bin/docker-compose", "config", "--format=json"
        said = tool(*command, cwd=deploy / "compose" / project, env={}, fails=fails)
        return said if fails else json.loads(said.replace("$$", "$"))["services"]

    return config


def published(services):
    return {(name, port.get("host_ip")) for name, each in services.items() for port in each.get("ports", [])}


@pytest.mark.parametrize("project", REQUIRED)
def test_every_service_is_confined_limited_and_watched(compose, project):
    services = compose(project)
    for name, each in services.items():
        assert (each["user"], each["read_only"], each["cap_drop"]) == ("999:999", True, ["ALL"])
        assert int(each["mem_limit"]) > 0
        assert name == "certificates" or (each["healthcheck"]["test"] and each["restart"] == "unless-stopped")
    minutes, seconds = re.fullmatch(r"(\d+)m(\d+)s", services["worker"]["stop_grace_period"]).groups()
    assert 60 * int(minutes) + int(seconds) > Settings().drain_seconds + 15


@pytest.mark.parametrize("project", REQUIRED)
def test_compose_refuses_a_misspelt_key(compose, deploy, spoil, project):
    spoil(deploy / "compose" / project / "compose.yaml", "hostname:", "host_name:")
    assert "host_name" in compose(project, fails=True)


@pytest.mark.parametrize("name", REQUIRED["hub"])
def test_no_password_has_a_default(compose, name):
    assert name in compose("hub", fails=True, **{name: ""})


def test_only_the_locked_servers_leave_loopback_and_only_when_asked(compose):
    assert published(compose("node")) == set()
    assert {address for _, address in published(compose("hub", HUB_ADDRESS="192.0.2.10"))} == {"127.0.0.1"}
    opened = published(compose("hub", HUB_LISTEN="192.0.2.10"))
    assert {name for name, address in opened if address != "127.0.0.1"} == {"postgres", "redis"}


@pytest.fixture
def volumes():
    """Where any user can reach them, as in a container."""
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        yield Path(name)


def test_the_hubs_commands_give_servers_that_need_tls_and_that_a_node_can_join(
    compose, deploy, tool, home, volumes, tmp_path
):
    """Outside containers: the same commands and variables, with this machine's paths, ports and programs."""
    binaries, folder = programs.databases(home), volumes
    account, ports = unprivileged(folder, binaries / "postgres"), (free_port(), free_port())
    text = json.dumps(compose("hub")).replace(
        "/etc/pg_hba.conf", shutil.copy(deploy / "compose/hub/pg_hba.conf", folder)
    )
    text = re.sub(r"(?<!tls)(?<!/ca)/(tls|ca)\b", rf"{folder}/\1", text).replace("@postgres:", "@127.0.0.1:")
    text = text.replace("@redis:", "@127.0.0.1:").replace("port 0", r"port 0\nbind 127.0.0.1")
    services = json.loads(re.sub(r"(?<=[: \"])(5432|6379)\b", lambda port: str(ports[port[0] == "6379"]), text))
    path = {"PATH": os.pathsep.join(map(str, [Path(sys.executable).parent, binaries, os.defpath]))}

    def env(name):
        return path | services[name].get("environment", {}) | {"COPYDESK_HOME": str(home)}

    (folder / "ca").mkdir()
    tool(*services["certificates"]["entrypoint"], *services["certificates"]["command"], env=path)
    (folder / "password").write_text(env("postgres")["POSTGRES_PASSWORD"])
    for each in (folder, *folder.rglob("*")):
        account.give(each)
    data, options = folder / "data", env("postgres")["POSTGRES_INITDB_ARGS"].split()
    with ExitStack() as stack:
        log = stack.enter_context((tmp_path / "servers.log").open("w"))
        initdb = [binaries / "initdb", data, "--no-sync", "--username=copydesk", "--pwfile=password", *options]
        assert account.run(initdb, folder, log)
        assert account.run([binaries / "postgres", "--single", "-D", data, "postgres"], folder, log, CREATE)
        here = ["-D", data, "-h", "127.0.0.1", "-p", str(ports[0]), "-k", ""]
        postgres = account.spawn([binaries / "postgres", *services["postgres"]["command"][1:], *here], folder, log)
        stack.enter_context(postgres)
        stack.callback(postgres.terminate)
        redis = stack.enter_context(subprocess.Popen(services["redis"]["entrypoint"], env=env("redis"), stdout=log))
        stack.callback(redis.terminate)

        def healthy():
            assert (postgres.poll(), redis.poll()) == (None, None), Path(log.name).read_text()
            first = subprocess.call(services["postgres"]["healthcheck"]["test"][1:], env=path | {"PGPORT": here[5]})
            return not first and not subprocess.call(
                services["redis"]["healthcheck"]["test"][1], shell=True, env=env("redis")
            )

        until(healthy)
        database_url, redis_url = env("worker")["COPYDESK_DATABASE_URL"], env("worker")["COPYDESK_REDIS_URL"]
        with pytest.raises(psycopg.OperationalError, match="no encryption"):
            psycopg.connect(database_url, sslmode="disable")
        with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
            psycopg.connect(database_url, password="wrong")
        for url in (redis_url.replace("rediss", "redis").partition("?")[0], redis_url.replace(":redis-secret@", "")):
            with Redis.from_url(url) as client, pytest.raises(RedisError):
                client.ping()
        with Redis.from_url(redis_url) as client:
            assert client.config_get("maxmemory-policy") == {"maxmemory-policy": "noeviction"}
        tool("sh", "-c", "copydesk node invite 127.0.0.1 > invitation", env=env("api"))
        assert "Joined" in tool("copydesk", "node", "join", "invitation", env=env("certificates"))
