"""Each system under test, started on a rig: one worker with so many slots, and a way to give it jobs."""

import json
import os
import select
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import psutil
import psycopg

from copydesk_core.ledger.broker import celery_app
from testbed.fleet import free_port
from testbed.rig import Rig
from testbed.waiting import until

BUILDS = Path(__file__).with_name("builds")
TOPIC = "How matcha is made"
PATIENCE_SECONDS = 60


class Failure(Exception):
    """The system did not do its jobs."""


class System(ExitStack):
    """A job's kind is `whole` or `streamed`, which are three calls, or `article`."""

    kinds = ("whole", "streamed")
    done: str
    """Counts the jobs that have succeeded."""
    errors: str | None = None
    """Selects the error of each job that has failed."""
    worker: psutil.Process
    _producer: psutil.Popen

    def __init__(self, rig: Rig, slots: int, python: Path | str = sys.executable) -> None:
        super().__init__()
        self.rig, self.slots, self._executable = rig, slots, python
        self._log = rig.fleet.folder / "system.log"
        self._processes: list[psutil.Popen] = []
        self.database = self.enter_context(psycopg.connect(rig.postgres.url, autocommit=True))
        try:
            self.start()
        except BaseException:
            self.close()
            raise

    @property
    def servers(self) -> list[psutil.Process]:
        """Those that it needs."""
        return [self.rig.postgres.process, self.rig.redis.process]

    def start(self) -> None:
        raise NotImplementedError

    def submit(self, count: int, kind: str) -> None:
        print(count, kind, TOPIC, file=self._producer.stdin)
        self._read_line(self._producer)

    def finished(self) -> int:
        return self.database.execute(self.done).fetchone()[0]

    def check(self) -> None:
        """Raise if a process has died or a job has failed."""
        self._check_processes()
        if self.errors and (errors := self.database.execute(self.errors).fetchall()):
            raise Failure(f"{len(errors)} jobs have failed, the first with: {errors[0][0]}")

    def failure(self, what: str) -> Failure:
        lines = self._log.read_text().strip().splitlines()
        return Failure(f"{what} Its log ends: {lines[-1]}" if lines else what)

    def _check_processes(self) -> None:
        if any(process.poll() is not None for process in self._processes):
            raise self.failure("A process has died.")

    def _wait_for(self, condition: Callable[[], object]) -> None:
        until(lambda: self._check_processes() or condition())

    def _read_line(self, process: psutil.Popen) -> None:
        if not (select.select([process.stdout], [], [], PATIENCE_SECONDS)[0] and process.stdout.readline()):
            raise self.failure("A process does not answer.")

    def _python(self, *arguments: object, **variables: object) -> psutil.Popen:
        """Run the Python of this system's own environment."""
        rig = self.rig
        env = rig.fleet.env | {"PYTHONPATH": BUILDS, "DATABASE_URL": rig.postgres.url, "REDIS_URL": rig.redis.url}
        with self._log.open("a") as log:
            process = psutil.Popen(
                [self._executable, *map(str, arguments)],
                cwd=rig.fleet.folder,
                env={name: str(value) for name, value in (env | variables).items()},
                stdin=subprocess.PIPE,
                # Only the builds' own scripts answer there.
                stdout=subprocess.PIPE if isinstance(arguments[0], Path) else log,
                stderr=log,
                text=True,
                bufsize=1,
            )
        self._processes.append(process)
        self.callback(_end, process)
        return process


Start = Callable[[Rig, int], System]


class Copydesk(System):
    """`code` is a folder that a copy of it is installed in, to be used in place of the environment's."""

    kinds = (*System.kinds, "article")
    done = "select count(*) from jobs where state = 'done'"
    errors = "select error from jobs where state = 'failed'"

    def __init__(self, *arguments, code: Path = BUILDS, **options) -> None:
        self._variables = {"PYTHONPATH": f"{code}{os.pathsep}{BUILDS}", "COPYDESK_PLUGINS": "on_copydesk"}
        super().__init__(*arguments, **options)

    def start(self) -> None:
        self.worker = self._python("-P", "-m", "copydesk", "worker", "--concurrency", self.slots, **self._variables)
        self._wait_for(lambda: "ready" in self._log.read_text())
        self._producer = self._python(BUILDS / "to_copydesk.py", **self._variables)

    def add_sources(self, folder: Path) -> None:
        command = self._python("-P", "-m", "copydesk", "library", "add", folder, **self._variables)
        if command.wait():
            raise self.failure("The sources were not added.")
        self._processes.remove(command)


class Usual(System):
    kinds = ("article",)
    done = "select count(*) from finished"

    def start(self) -> None:
        self._app = self.enter_context(celery_app(self.rig.redis.url))
        options = ["--concurrency", self.slots, "--without-gossip", "--without-mingle", "--loglevel", "warning"]
        self.worker = self._python("-m", "celery", "-q", "-A", "usual", "worker", *options, PYTHONWARNINGS="ignore")
        self._wait_for(lambda: len(self.worker.children()) >= self.slots)

    def submit(self, count: int, kind: str) -> None:
        for _ in range(count):
            self._app.send_task("article", args=[TOPIC])


class Aegra(System):
    """Its server both takes requests and runs jobs. Here there is one for each, so the worker's CPU is its own."""

    done = "select count(*) from runs where status = 'success'"
    errors = "select error_message from runs where status in ('error', 'timeout')"

    def start(self) -> None:
        _, self._http = self._server(WORKER_COUNT=0, SQLALCHEMY_MAX_OVERFLOW=0, LANGGRAPH_MIN_POOL_SIZE=1)
        self.worker, _ = self._server(WORKER_COUNT=2, N_JOBS_PER_WORKER=self.slots // 2)

    def submit(self, count: int, kind: str) -> None:
        run = json.dumps({"assistant_id": kind, "input": {"topic": TOPIC}, "on_completion": "keep"})
        with ThreadPoolExecutor(4) as threads:
            for response in threads.map(lambda _: self._http.post("/runs", content=run), range(count)):
                response.raise_for_status()

    def _server(self, **variables: object) -> tuple[psutil.Process, httpx.Client]:
        port = free_port()
        process = self._python(
            *("-m", "uvicorn", "aegra_api.main:app", "--port", port, "--no-access-log", "--log-level", "error"),
            AEGRA_CONFIG=BUILDS / "aegra.json",
            # Without the broker it does not recover the jobs of a worker that dies.
            REDIS_BROKER_ENABLED=True,
            REDIS_MAX_CONNECTIONS=4000,
            CRON_ENABLED=False,
            ENV_MODE="PRODUCTION",
            LOG_LEVEL="ERROR",
            **variables,
        )
        headers = {"Content-Type": "application/json"}
        http = httpx.Client(
            base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=PATIENCE_SECONDS, trust_env=False
        )
        self.callback(http.close)

        def is_up() -> bool:
            with suppress(httpx.ConnectError):
                return http.get("/live").is_success
            return False

        self._wait_for(is_up)
        return process, http


class Dbos(System):
    done = "select count(*) from dbos.workflow_status where status = 'SUCCESS'"
    errors = "select name from dbos.workflow_status where status = 'ERROR'"

    @property
    def servers(self) -> list[psutil.Process]:
        return [self.rig.postgres.process]

    def start(self) -> None:
        self.worker = self._python(BUILDS / "on_dbos.py", "work", SLOTS=self.slots)
        self._read_line(self.worker)
        self._producer = self._python(BUILDS / "on_dbos.py", "submit")


def _end(process: psutil.Popen) -> None:
    with suppress(psutil.NoSuchProcess):
        for each in [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                each.kill()
    process.wait()
