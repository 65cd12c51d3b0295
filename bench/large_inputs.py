"""The peak memory of a whole server, `up` and the command together, under the largest inputs."""

import argparse
import csv
import json
import random
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import repeat
from pathlib import Path

import openpyxl
import psutil

from bench.batches import SENTENCE
from testbed.model_server import Raw, chunk, events
from testbed.waiting import until
from testbed.whole_server import WholeServer, mapped_files, own_memory, whole_server

LIMIT_MB = 1024
SLOTS = 50
LATER = "2099-01-01T00:00:00+00:00"
RESULTS = """
    update jobs set state = 'running', reason = null, token = gen_random_uuid(), worker_id = 'bench'
    where batch_id = %(batch)s;
    update jobs set state = 'done', result = json_build_object(
        'title', input ->> 'topic', 'markdown', repeat(%(sentence)s || E'\\n\\n', %(times)s), 'sources', '[]'::json
    ) where batch_id = %(batch)s
"""


class Trials:
    def __init__(self, server: WholeServer) -> None:
        self.server, self.highest = server, 0
        self._commands: list[psutil.Process] = []

    def command(self, label: str, *arguments: object) -> str:
        with self._watched(label):
            command = self.server.fleet.start(*arguments)
            self._commands = [psutil.Process(command.pid)]
            assert command.wait() == 0, command.log
        return command.name

    def request(self, label: str, status: int, method: str, path: str, **given: object) -> None:
        with self._watched(f"{label} ({status})"), self.server.api.stream(method, path, **given) as reply:
            assert reply.status_code == status, reply.read()[:1000]
            for _ in reply.iter_bytes():
                pass

    def job(self, label: str, state: str, **fields: object) -> None:
        with self._watched(f"{label} ({state})"):
            id = self.server.api.post("/v1/jobs", json=fields).raise_for_status().json()["id"]
            job = self.server.api.get(f"/v1/jobs/{id}?wait=120").json()
            assert job["state"] == state, job["error"]

    def remote(self, label: str, *arguments: object) -> None:
        """The command is on another machine, so its own memory does not count."""
        api = self.server.api
        with self._watched(label):
            key = api.headers["Authorization"].removeprefix("Bearer ")
            command = self.server.fleet.run(*arguments, timeout=600, url=api.base_url, api_key=key)
            assert command.returncode == 0, command.log

    def answered(self, label: str, state: str, reply: Callable[[], Raw]) -> None:
        """A job in each of the 50 slots gets this reply, and all at once."""
        api, model = self.server.api, self.server.fleet.model
        model.answer = lambda call: reply() if "tea" in call.prompt else "Hello."
        model.calls.clear()
        model.hold()
        with self._watched(f"{label} ({state})"):
            id = api.post("/v1/batches", json=[{"workflow": "chain", "word": "tea"}] * SLOTS).json()["id"]
            until(lambda: len(model.calls) == SLOTS)
            model.release()
            counts = api.get(f"/v1/batches/{id}?wait=300").raise_for_status().json()["counts"]
            assert counts[state] == SLOTS, counts

    @contextmanager
    def _watched(self, label: str) -> Iterator[None]:
        # What the last one left behind is given back first.
        time.sleep(2.5)
        began, over, peak = time.monotonic(), threading.Event(), dict[str, int]()

        def watch() -> None:
            nonlocal peak
            while True:
                peak = max(peak, own_memory(self.server.up, *self._commands), key=lambda each: sum(each.values()))
                if over.wait(0.1):
                    return

        (watcher := threading.Thread(target=watch)).start()
        try:
            yield
        finally:
            over.set()
            watcher.join()
        total = (sum(peak.values()) + mapped_files(self.server.up)) >> 20
        self.highest = max(self.highest, total)
        parts = ", ".join(f"{part} {size >> 20}" for part, size in peak.items() if size > 120 * 2**20)
        print(f"{label:58}{total:6} MB{time.monotonic() - began:7.1f} s  {parts}", flush=True)


def rows() -> Iterator[list[str]]:
    """91 MB of text that compresses no better than prose, with some Chinese in each row and an emoji in one."""
    chance = random.Random(1)
    words = ["".join(chance.choices("etaoinshrdlu", k=chance.randint(2, 9))) for _ in range(5000)]
    text = " ".join(chance.choices(words, k=200_000))
    yield ["topic", "run_after", "brief"]
    for n in range(50_000):
        start = chance.randrange(len(text) - 2000)
        yield [f"乌龙茶 {n}" + "🍵" * (n == 7), LATER, "焙火，" + text[start : start + 1860]]


def saved_sheet() -> Path:
    with (path := Path("plan.csv")).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows())
    return path


def sheet(trials: Trials) -> None:
    path = saved_sheet()
    size = f"50,000 rows and {path.stat().st_size >> 20} MB"
    trials.command(f"submit a sheet of {size}", "submit", path)
    trials.command("  again, as a dry run", "submit", path, "--dry-run")
    for route, status in (("/v1/batches", 201), ("/v1/dry-run", 200), ("/new/preview", 200)):
        with path.open("rb") as file:
            trials.request(f"  to {route}", status, "POST", route, files={"file": file}, data={"again": "true"})


def remote(trials: Trials) -> None:
    path = saved_sheet()
    trials.remote("submit that sheet from another machine", "submit", path)
    trials.remote("  again, as a dry run", "submit", path, "--dry-run")


def other_formats(trials: Trials) -> None:
    header, *body = rows()
    data = json.dumps([dict(zip(header, row, strict=True)) for row in body], ensure_ascii=False).encode()
    (path := Path("plan.json")).write_bytes(data)
    trials.command("submit those rows as a JSON file", "submit", path, "--again")
    data = data.replace(b'"brief": ', b'"metadata": {"brief": ').replace(b'"}', b'"}}')
    trials.request("  as a body", 201, "POST", "/v1/batches", content=data, headers={"Idempotency-Key": "once"})
    workbook = openpyxl.Workbook(write_only=True)
    table = workbook.create_sheet()
    for row in [header, *body]:
        table.append(row)
    workbook.save("plan.xlsx")
    trials.command("  as a workbook", "submit", "plan.xlsx", "--again")


def bodies(trials: Trials) -> None:
    def listing(item: bytes, count: int, key: bytes = b"jobs") -> bytes:
        return b'{"%s": [%s]}' % (key, b",".join([item] * count))

    empty = listing(b"{}", 10_000_000)
    for route in ("/v1/batches", "/v1/dry-run", "/v1/schedules", "/v1/library/documents", "/v1/jobs"):
        trials.request(f"30 MB of empty objects to {route}", 413, "POST", route, content=empty)
    trials.request("  to /langgraph/runs/batch", 413, "POST", "/langgraph/runs/batch", content=empty)
    trials.request("  to the console, as a file", 422, "POST", "/new/preview", files={"file": ("a.json", empty)})
    # The most that is parsed.
    most = listing(b"{}", 999_000, b"documents")
    trials.request("999,000 empty documents", 422, "POST", "/v1/library/documents", content=most)
    trials.request("2,990,000 short texts as jobs", 422, "POST", "/v1/batches", content=listing(b'"ab"', 2_990_000))
    runs = b"[%s]" % b",".join([b"{}"] * 99_000)
    trials.request("99,000 empty runs", 422, "POST", "/langgraph/runs/batch", content=runs)


def results(trials: Trials) -> None:
    api, database = trials.server.api, trials.server.fleet.desk._servers.database
    for count, kilobytes in ((20_000, 34), (300, 2000)):
        jobs = [{"topic": f"Oolong {n}", "run_after": LATER} for n in range(count)]
        id = api.post("/v1/batches", json=jobs).raise_for_status().json()["id"]
        database.run(RESULTS, batch=id, sentence=SENTENCE, times=kilobytes * 1000 // len(SENTENCE.encode()))
        trials.command(f"list {count:,} jobs with results of {kilobytes:,} kB", "jobs", "--batch", id)
        Path(trials.command("  as JSON", "jobs", "--batch", id, "--json") + ".out").unlink()
        trials.command("  export them", "export", id, "-o", "/dev/null", "--format", "csv", "--force")
        get = partial(trials.request, status=200, method="GET")
        get("  a page of the API", path=f"/v1/jobs?batch={id}&limit=200")
        get("  the batch's results", path=f"/v1/batches/{id}/results")
        get("  the console's download", path=f"/batches/{id}/export?format=md")
        trials.request("  publish them", 201, "POST", f"/v1/batches/{id}/publish", json={"site": "none"})


def state(trials: Trials) -> None:
    trials.job("15 MB of graph state", "done", workflow="hoard", megabytes=[15])
    trials.job("50 MB of graph state", "failed", workflow="hoard", megabytes=[1, 50])


def replies(trials: Trials) -> None:
    words = events(*[chunk(content="tea " * 250)] * 64, done=False).body.encode()
    end = events(chunk("stop", content="🍵")).body.encode()

    def stream(pieces: Iterable[bytes]) -> Raw:
        return Raw(200, pieces, "text/event-stream")

    trials.answered("50 streams that never end", "failed", lambda: stream(repeat(words)))
    trials.answered("50 lines that never end", "failed", lambda: Raw(200, repeat(b"x" * 2**16)))
    trials.answered("50 replies of 128,000 words and an emoji", "done", lambda: stream([*[words] * 8, end]))


if __name__ == "__main__":
    parts: dict[str, Callable[[Trials], None]] = {
        each.__name__: each for each in (bodies, state, replies, results, sheet, remote, other_formats)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="*", choices=parts, default=list(parts))
    chosen, highest = parser.parse_args().only, 0
    for name in chosen:
        with whole_server(plugins="testbed.workflows") as server:
            parts[name](trials := Trials(server))
            highest = max(highest, trials.highest)
    print(f"The highest peak was {highest} MB of PSS. The limit is {LIMIT_MB} MB.")
    sys.exit(highest > LIMIT_MB)
