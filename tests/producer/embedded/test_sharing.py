"""The life of a shared server. Redis stands for all three, as it is the quickest to start."""

import json
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import psutil
import pytest
from redis import AuthenticationError, Redis

from copydesk import embedded
from copydesk.embedded.redis_server import Redis as RedisServer
from copydesk.embedded.shared_server import birth
from copydesk_core.base.errors import Unavailable

HOLD = "with embedded.redis(home) as url:\n    print(url, flush=True)\n    sys.stdin.readline()"


def run_id(url):
    with Redis.from_url(url) as client:
        return client.info("server")["run_id"]


def gone(process):
    return birth(process.pid) is None


def test_redis_is_private_and_keeps_nothing(home, process_of):
    with embedded.redis(home) as url, Redis.from_url(url, decode_responses=True) as client:
        assert client.config_get("bind", "save", "appendonly", "maxmemory-policy") == {
            "bind": "127.0.0.1",
            "save": "",
            "appendonly": "no",
            "maxmemory-policy": "noeviction",
        }
        with pytest.raises(AuthenticationError), Redis.from_url(f"redis://{url.split('@')[1]}") as stranger:
            stranger.ping()
        assert urlsplit(url).password not in " ".join(process_of("redis").cmdline())
    assert {file.stat().st_mode & 0o777 for file in (home / "redis").iterdir()} == {0o600}


def test_nested_users_share_one_server_and_the_last_stops_it(home, process_of):
    with embedded.redis(home) as url:
        first, server = run_id(url), process_of("redis")
        with embedded.redis(home) as inner:
            assert inner == url
        assert run_id(url) == first
    assert gone(server)


def test_the_users_own_error_passes_through_and_stops_the_server(home):
    with pytest.raises(FileNotFoundError), embedded.redis(home):
        (home / "missing").read_text()
    assert gone(RedisServer(home, "redis").record())


def test_ctrl_c_in_the_starter_spares_a_server_that_another_uses(home, command, process_of):
    starter = command(HOLD, home)
    url = starter.stdout.readline().strip()
    first, server = run_id(url), process_of("redis")
    with embedded.redis(home):
        os.killpg(starter.pid, signal.SIGINT)
        starter.wait()
        assert run_id(url) == first
    assert gone(server)


def test_a_killed_commands_server_is_adopted_then_stopped(home, command, process_of):
    starter = command(HOLD, home)
    url = starter.stdout.readline().strip()
    first, server = run_id(url), process_of("redis")
    starter.kill()
    starter.wait()
    with embedded.redis(home) as adopted:
        assert (adopted, run_id(adopted)) == (url, first)
    assert gone(server)


def test_a_dead_server_comes_back_at_the_same_url(home, process_of, until):
    with embedded.redis(home) as url:
        first, server = run_id(url), process_of("redis")
        server.kill()
        until(lambda: gone(server))
        with embedded.redis(home) as again:
            assert again == url
        assert run_id(url) != first


def test_a_taken_port_is_given_up(home):
    with embedded.redis(home) as url:
        port = urlsplit(url).port
    with socket.create_server(("127.0.0.1", port)), embedded.redis(home) as moved:
        assert urlsplit(moved).port != port
        assert run_id(moved)


def test_a_reused_pid_is_neither_trusted_nor_signalled(home):
    with embedded.redis(home):
        pass
    record = home / "redis" / "server.json"
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        record.write_text(json.dumps(json.loads(record.read_text()) | {"pid": bystander.pid, "ready": True}))
        with embedded.redis(home) as url:
            assert run_id(url)
        assert bystander.poll() is None


def test_a_crowd_never_loses_the_server_and_leaves_none_behind(home):
    def visit(_):
        with embedded.redis(home) as url, Redis.from_url(url) as client:
            return {client.info("server")["process_id"] for _ in range(3)}

    with ThreadPoolExecutor(3) as pool:
        visits = [pids for _ in range(8) for pids in pool.map(visit, range(5))]
    assert all(len(pids) == 1 for pids in visits)
    assert all(birth(pid) is None for pid in set().union(*visits))


def test_ctrl_c_during_start_up_leaves_nothing_running(home, monkeypatch):
    def interrupt(self, port):
        started.append(psutil.Process(self.record().pid))
        raise KeyboardInterrupt

    started = []
    monkeypatch.setattr(RedisServer, "answers", interrupt)
    with pytest.raises(KeyboardInterrupt), embedded.redis(home):
        pass
    assert [gone(process) for process in started] == [True]


def test_an_unusable_home_names_the_fix(tmp_path):
    (tmp_path / "file").touch()
    with (
        pytest.raises(Unavailable, match=r"COPYDESK_HOME.*redis_url"),
        embedded.redis(tmp_path / "file" / "home"),
    ):
        pass


def test_windows_is_told_what_to_do(home, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(Unavailable, match=r"WSL.*redis_url"), embedded.redis(home):
        pass
