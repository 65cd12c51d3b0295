"""Every hog here ends by itself, so that a broken cap fails a test and does no more."""

import asyncio
import os
import pickle
import secrets
import socket
import subprocess
import sys
import time
import venv
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import PIPE
from textwrap import dedent

import psutil
import pytest

from copydesk_core.settings.python import PythonSettings
from copydesk_worker.skills.sandbox import NoSandbox, Sandbox

system = pytest.mark.system

# Root's own Python may be closed to other users, so everything is imported first and the code gets the system's.
WORKER = """
import asyncio, concurrent.futures.thread, os, pickle, sys
from copydesk_core.settings.python import PythonSettings
from copydesk_worker.skills.sandbox import Sandbox
PythonSettings()
if os.getuid() == 0 and "ordinary" in sys.argv:
    os.setgroups([]); os.setgid(54321); os.setuid(54321)
while sys.stdin.buffer.peek():
    code, settings = pickle.load(sys.stdin.buffer)
    sandbox = Sandbox(PythonSettings(interpreter="/usr/bin/python3", **settings))
    pickle.dump(asyncio.run(sandbox.run(code)), sys.stdout.buffer)
    sys.stdout.flush()
"""


def run_here(code, **settings):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, Sandbox(PythonSettings(**settings)).run(dedent(code))).result()


@pytest.fixture(scope="module")
def run_as_ordinary_user():
    with subprocess.Popen([sys.executable, "-c", WORKER, "ordinary"], stdin=PIPE, stdout=PIPE, cwd="/") as worker:

        def run(code, **settings):
            pickle.dump((dedent(code), settings), worker.stdin)
            worker.stdin.flush()
            return pickle.load(worker.stdout)

        yield run


@pytest.fixture(params=["this user", "ordinary user"])
def run(request):
    return run_here if request.param == "this user" else request.getfixturevalue("run_as_ordinary_user")


@pytest.fixture
def name():
    return secrets.token_hex(6)


def lingering(name):
    """Code that leaves two processes of this name, one of them in a session of its own."""
    return dedent(f"""
        import os, time
        open("/proc/self/comm", "w").write("{name}")
        if not os.fork():
            os.setsid()
        time.sleep(60)
    """)


def named(name):
    return [
        p for p in psutil.process_iter(["name", "status"]) if p.info["name"] == name and p.info["status"] != "zombie"
    ]


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


def test_without_bubblewrap_the_code_is_not_run(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(NoSandbox, match="apt install bubblewrap"):
        run_here(f"open('{tmp_path}/ran', 'w')")
    assert not (tmp_path / "ran").exists()


@pytest.fixture
def refusing_bwrap(monkeypatch, tmp_path):
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2\nexit 1\n")
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))


def test_without_namespaces_the_refusal_gives_the_cause_and_the_fix(refusing_bwrap):
    with pytest.raises(NoSandbox, match=r"No permissions to create new namespace.*must let the worker's user"):
        run_here("print(1)")


def test_a_missing_interpreter_is_named(refusing_bwrap, tmp_path):
    with pytest.raises(NoSandbox, match=r"no-python.*python\.interpreter"):
        run_here("print(1)", interpreter=tmp_path / "no-python")


@system
def test_output_and_files_come_back(run):
    outcome = run("import sys; print('你好'); print('err', file=sys.stderr); open('a.csv', 'w').write('1,2')")
    assert (outcome.ok, outcome.output, outcome.files) == (True, "你好\nerr\n", {"a.csv": b"1,2"})


@system
def test_matplotlib_draws_with_no_set_up():
    outcome = run_here("import matplotlib.pyplot as plt; plt.plot([1, 3, 2]); plt.savefig('chart.png')")
    assert outcome.ok, outcome.output
    assert list(outcome.files) == ["chart.png"]
    assert outcome.files["chart.png"].startswith(b"\x89PNG")


@system
def test_a_planted_secret_is_out_of_reach(run, monkeypatch, tmp_path):
    monkeypatch.setenv("PLANTED_KEY", "hunter2")
    (tmp_path / "secret").write_text("hunter2")
    outcome = run(f"""
        import os
        print(os.environ)
        for path in ("{tmp_path}/secret", "{__file__}", "/usr/local/etc", "/proc/{os.getpid()}/environ"):
            assert not os.path.lexists(path), path
    """)
    assert outcome.ok, outcome.output
    assert "hunter2" not in outcome.output


@system
def test_a_venv_gives_its_packages_read_only_and_nothing_of_the_project_around_it(tmp_path):
    project = tmp_path / "project"
    venv.create(project, symlinks=True)
    packages = next(project.glob("lib/*/site-packages"))
    packages.chmod(0o777)
    (packages / "installed.py").write_text("")
    (packages / "editable.pth").write_text(str(project))
    (project / ".env").write_text("KEY=hunter2")
    code = f"import installed, os; print(os.path.exists('{project}/.env')); open('{packages}/new.py', 'w')"
    output = run_here(code, interpreter=project / "bin/python").output
    assert output.startswith("False\n")
    assert "Read-only file system" in output


@system
def test_the_loopback_server_is_out_of_reach(run):
    with socket.create_server(("127.0.0.1", 0)) as server:
        outcome = run(f"""
            import os, socket
            print(os.readlink("/proc/self/ns/net") != "{os.path.realpath("/proc/self/ns/net").rpartition("/")[2]}")
            socket.create_connection({server.getsockname()}, timeout=5)
        """)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert outcome.output.startswith("True\n")
    assert "PermissionError" in outcome.output


@system
def test_an_endless_loop_is_stopped(run):
    outcome = run("import signal; signal.alarm(30)\nwhile True: print('x' * 1000)", timeout=1)
    assert not outcome.ok
    assert outcome.output.endswith("\nThe code was stopped at its limit of 1 s.")
    assert len(outcome.output) < 8200


HOGS = {
    "one process": "hog = b'x' * 200 * MB",
    "several processes": "os.fork(); os.fork(); hog = b'x' * 30 * MB",
    "files and a process": "for p in ('a', '/tmp/b'): open(p, 'wb').write(b'x' * 22 * MB)\nhog = b'x' * 22 * MB",
    "one file": "f = open('/dev/shm/a', 'wb')\nfor _ in range(200): f.write(b'x' * MB)",
    "empty files": "for n in range(50_000): open(f'/tmp/{n}', 'w').close()",
}


@system
@pytest.mark.parametrize("hog", HOGS)
def test_a_memory_hog_is_stopped(run, hog):
    outcome = run(f"import os, time\nMB = 2**20\n{HOGS[hog]}\ntime.sleep(20)", memory_mb=64)
    assert not outcome.ok
    assert outcome.output.endswith("The code was stopped at its limit of 64 MB of memory, which includes its files.")


@system
@pytest.mark.parametrize(
    "start", ["os.fork() or (time.sleep(20), os._exit(0))", "_thread.start_new(time.sleep, (20,))"]
)
def test_processes_and_threads_are_capped(run, start):
    outcome = run(f"import _thread, os, time\nfor n in range(30):\n {start}\n print(n)", processes=4)
    assert outcome.output.startswith("0\n1\n2\nTraceback")
    assert outcome.output.endswith("The code was stopped at its limit of 4 processes and threads.")


@system
def test_the_code_cannot_lift_its_caps_or_hold_memory_that_is_not_counted(run):
    outcome = run("""
        import ctypes, mmap, os, resource, signal
        for attempt in (
            "resource.setrlimit(resource.RLIMIT_DATA, (-1, -1))",
            "resource.setrlimit(resource.RLIMIT_NPROC, (99, 99))",
            "os.setuid(0)",
            "os.memfd_create('a')",
            "mmap.mmap(-1, 4096)",
            "open('/a', 'w')",
            "open('/dev/a', 'w')",
            "open('/proc/1/fd/1', 'w')",
        ):
            try:
                eval(attempt)
            except (OSError, ValueError):
                continue
            print(attempt)
        CLONE_NEWUSER, CLONE_NEWNS = 0x10000000, 0x20000
        libc = ctypes.CDLL(None)
        assert libc.unshare(CLONE_NEWUSER) == libc.unshare(CLONE_NEWNS) == libc.shmget(0, 4096, 0o600) == -1
        assert os.getppid() == 1
        for number in (signal.SIGINT, signal.SIGSTOP, signal.SIGKILL):
            try:
                os.kill(1, number)
            except PermissionError:
                pass
    """)
    assert (outcome.ok, outcome.output) == (True, "")


@system
def test_long_output_keeps_its_start_and_the_traceback():
    outcome = run_here("print('first', 'x' * 1_000_000); 1 / 0")
    assert not outcome.ok
    assert outcome.output.startswith("first")
    assert outcome.output.endswith("ZeroDivisionError: division by zero\nThe code ended with exit status 1.")
    assert len(outcome.output) < 8200


@system
def test_only_regular_files_come_back_under_flat_names(run):
    outcome = run(r"""
        import os, sys
        os.symlink(sys.executable, "link"); os.symlink("/tmp", "folder"); os.mkfifo("fifo"); os.mkdir("a")
        for path in ("a_b", "a/b", "图.png", ".hidden", "x\n..\\y", b"\xff"):
            open(path, "w").write("1")
    """)
    assert outcome.files == dict.fromkeys(["a_b", "2_a_b", "图.png", "hidden", "x__._y", "_"], b"1")


@system
def test_files_past_the_caps_are_left_out_and_counted():
    outcome = run_here("""
        sizes = {"a": 15 * 2**20, "b": 15 * 2**20, "c": 2**30} | {f"d{n:02}": 1 for n in range(25)}
        for name, size in sizes.items():
            open(name, "w").truncate(size)
    """)
    assert list(outcome.files) == ["a", *(f"d{n:02}" for n in range(19))]
    assert outcome.output == "Files not kept: 8. A run may leave 20 files and 20 MB in all."


@system
def test_nothing_outlives_the_code(run, name):
    assert run(lingering(name).replace("time.sleep(60)", "    time.sleep(60)")).ok
    assert not named(name)


@system
def test_runs_take_turns_and_cancelling_one_kills_all_of_it(name):
    async def scenario():
        sandbox = Sandbox(PythonSettings(max_concurrent=1, timeout=90))
        first = asyncio.create_task(sandbox.run(lingering(name)))
        second = asyncio.create_task(sandbox.run("import time; print(time.time())"))
        await until(lambda: len(named(name)) == 2)
        cancelled_at = time.time()
        first.cancel()
        await until(lambda: first.cancelled() and not named(name))
        assert float((await second).output) > cancelled_at

    asyncio.run(scenario())


@system
def test_cancelling_while_the_sandbox_starts_leaves_nothing():
    async def scenario():
        sandbox = Sandbox(PythonSettings(memory_mb=123))
        await sandbox.run("")
        for turns in range(20):
            task = asyncio.create_task(sandbox.run("import time; time.sleep(60)"))
            for _ in range(turns):
                await asyncio.sleep(0)
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task
        size = str(123 * 2**20)
        await until(lambda: not any(size in (p.info["cmdline"] or ()) for p in psutil.process_iter(["cmdline"])))

    asyncio.run(scenario())


@system
def test_the_sandbox_dies_with_a_killed_worker(name):
    with subprocess.Popen([sys.executable, "-c", WORKER], stdin=PIPE) as worker:
        try:
            with worker.stdin:
                pickle.dump((lingering(name), {"timeout": 90}), worker.stdin)
            asyncio.run(until(lambda: len(named(name)) == 2))
        finally:
            worker.kill()
    asyncio.run(until(lambda: not named(name)))
