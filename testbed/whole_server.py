"""`up` with its embedded servers, as on a user's machine, and what it takes of that machine's memory."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil

from testbed.fleet import Fleet, free_port
from testbed.model_server import ModelServer
from testbed.search_server import SearchServer
from testbed.servers import make_home
from testbed.waiting import until

_PARTS = {"redis-server": "Redis", "postgres": "Postgres", "multiprocessing": "the worker's subprocesses"}
_PARTS |= {"copydesk up": "up", "copydesk worker": "the worker", "copydesk serve": "the API"}


@dataclass
class WholeServer:
    fleet: Fleet
    web: SearchServer
    up: psutil.Process
    api: httpx.Client
    """It has an admin's key, and is signed in to the console."""
    flower: str


@contextmanager
def whole_server(settings: str = "", plugins: str = "") -> Iterator[WholeServer]:
    with (
        tempfile.TemporaryDirectory(prefix="copydesk-bench-") as folder,
        chdir(folder),
        ModelServer() as model,
        SearchServer() as web,
        Fleet(Path(folder), make_home(Path(folder, "home")), model=model) as fleet,
    ):
        Path("copydesk.toml").write_text(settings)
        fleet.env |= web.env | {"COPYDESK_PLUGINS": plugins, "COPYDESK_FLOWER_PASSWORD": "bench"}
        flower, port = free_port(), free_port()
        up = fleet.start("up", flower_port=flower, api_port=port)
        try:
            until(lambda: all(each in up.log for each in ("ready", "Flower is at", "The console")))
            key = fleet.run("keys", "create", "bench", "--role", "admin").out.strip()
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=600, trust_env=False) as api:
                api.post("/login", data={"key": key})
                api.headers["Authorization"] = f"Bearer {key}"
                api.headers["X-CSRF-Token"] = re.findall(r'name="csrf-token" content="(\w+)"', api.get("/").text)[0]
                yield WholeServer(fleet, web, psutil.Process(up.pid), api, f"http://copydesk:bench@127.0.0.1:{flower}")
        finally:
            fleet.desk.close()
            up.terminate()
            up.wait()


def own_memory(*roots: psutil.Process) -> dict[str, int]:
    """In bytes, by part: the proportional set size of these processes and their children, without mapped files."""
    sizes: dict[str, int] = {}
    for process in _families(roots):
        with suppress(OSError, psutil.Error):
            command, rollup = " ".join(process.cmdline()), Path(f"/proc/{process.pid}/smaps_rollup").read_text()
            part = next((name for words, name in _PARTS.items() if words in command), "other processes")
            sizes[part] = sizes.get(part, 0) + 1024 * sum(map(int, re.findall(r"Pss_(?:Anon|Shmem): +(\d+)", rollup)))
    return sizes


def mapped_files(root: psutil.Process) -> int:
    """Programs and libraries, each once. The kernel would share their pages out among other programs too."""
    files: dict[str, int] = {}
    for process in _families([root]):
        with suppress(psutil.Error):
            for each in process.memory_maps():
                if each.path.startswith("/") and not each.path.startswith(("/dev/", "/SYSV")):
                    files[each.path] = max(files.get(each.path, 0), each.rss - each.anonymous)
    return sum(files.values())


def _families(roots):
    for root in roots:
        with suppress(psutil.Error):
            yield from [root, *root.children(recursive=True)]
