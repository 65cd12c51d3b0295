import json
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
import pytest


@pytest.fixture
def until() -> Callable[[Callable[[], object]], None]:
    def wait(condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "the condition never came true"
            time.sleep(0.005)

    return wait


@pytest.fixture
def process_of(home: Path) -> Callable[[str], psutil.Process]:
    """The process last started in the folder of home that matches a pattern."""

    def find(pattern: str) -> psutil.Process:
        (record,) = home.glob(f"{pattern}/server.json")
        return psutil.Process(json.loads(record.read_text())["pid"])

    return find


@pytest.fixture
def command() -> Iterator[Callable[..., subprocess.Popen[str]]]:
    """Run Python code as a command of its own, with `local` imported and its argument in `home`."""
    started: list[subprocess.Popen[str]] = []

    def start(code: str, home: Path) -> subprocess.Popen[str]:
        prelude = (
            "import pathlib, signal, sys\n"
            "from copydesk import embedded\n"
            # A shell's background job starts with SIGINT ignored.
            "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
            "home = pathlib.Path(sys.argv[1])\n"
        )
        pipe = subprocess.PIPE
        arguments = [sys.executable, "-c", prelude + code, str(home)]
        started.append(
            subprocess.Popen(arguments, stdin=pipe, stdout=pipe, stderr=pipe, text=True, start_new_session=True)
        )
        return started[-1]

    yield start
    for process in started:
        with process:
            process.send_signal(signal.SIGINT)


@pytest.fixture
def no_network(monkeypatch: pytest.MonkeyPatch) -> Iterator[None]:
    """Send every download to a proxy that refuses connections."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
            value = "" if name == "no_proxy" else f"http://127.0.0.1:{closed.getsockname()[1]}"
            monkeypatch.setenv(name, value)
            monkeypatch.setenv(name.upper(), value)
        yield


@pytest.fixture
def hub(monkeypatch: pytest.MonkeyPatch) -> Iterator[dict[str, bytes]]:
    """A stand-in for Hugging Face with one repository, tea/model, whose files the test supplies."""
    files: dict[str, bytes] = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            body = files.get(self.path.rpartition("/")[2])
            self.send_response(404 if body is None else 200)
            if body is None:
                self.send_header("X-Error-Code", "EntryNotFound" if files else "RepoNotFound")
            self.send_header("X-Repo-Commit", "0" * 40)
            self.send_header("ETag", '"1"')
            self.send_header("Content-Length", str(len(body or b"")))
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body or b"")

        do_HEAD = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield files
        server.shutdown()
