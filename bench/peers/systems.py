"""Each system under test, started on a rig: one worker with so many slots, and a way to give it jobs."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import psutil
import psycopg

from copydesk_core.ledger.broker import celery_app
from testbed.fleet import free_port
from testbed.rig import Rig
from testbed.servers import REPOSITORY
from testbed.waiting import until

BUILDS = Path(__file__).with_name("builds")
TOPIC = "How matcha is made"


class System(ExitStack):
    """A job's kind is `whole` or `streamed`, which are three calls, or `article`."""

    name: str
    done: str
    """Counts the jobs that have succeeded."""
    worker: psutil.Process

    def __init__(self, rig: Rig, slots: int) -> None:
        super().__init__()
        self.rig, self.slots = rig, slots
        self.database = self.enter_context(psycopg.connect(rig.postgres.url, autocommit=True))
        try:
            self.start()
        except BaseException:
            self.close()
            raise

    def start(self) -> None:
        raise NotImplementedError

    def submit(self, count: int, kind: str) -> None:
        raise NotImplementedError

    def finished(self) -> int:
        if self.worker.status() == psutil.STATUS_ZOMBIE:
            raise SystemExit(f"The worker of {self.name} has died.")
        return self.database.execute(self.done).fetchone()[0]

    def _python(self, *arguments: object, pipes: bool = False, **variables: object) -> psutil.Popen:
        """Run the Python of this system's own environment."""
        rig = self.rig
        env = rig.fleet.env | {"PYTHONPATH": BUILDS, "DATABASE_URL": rig.postgres.url, "REDIS_URL": rig.redis.url}
        process = psutil.Popen(
            [REPOSITORY / ".cache/bench" / self.name / "bin/python", *map(str, arguments)],
            env={name: str(value) for name, value in (env | variables).items()},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE if pipes else 2,
            text=True,
            bufsize=1,
        )
        self.callback(_end, process)
        return process


class Copydesk(System):
    name = "copydesk"
    done = "select count(*) from jobs where state = 'done'"

    def start(self) -> None:
        fleet = self.rig.fleet
        fleet.env["PYTHONPATH"] += os.pathsep + str(BUILDS)
        self.worker = psutil.Process(fleet.worker(concurrency=self.slots, plugins="on_copydesk").pid)

    def submit(self, count: int, kind: str) -> None:
        job = {"topic": TOPIC} | ({"words": 1000} if kind == "article" else {"workflow": "three_calls"})
        if count == 1:
            self.rig.fleet.desk.submit(job)
        else:
            self.rig.fleet.desk.submit_batch([job] * count)


class Usual(System):
    name = "usual"
    done = "select count(*) from finished"

    def start(self) -> None:
        self._app = self.enter_context(celery_app(self.rig.redis.url))
        options = ["--concurrency", self.slots, "--without-gossip", "--without-mingle", "--loglevel", "warning"]
        self.worker = self._python("-m", "celery", "-q", "-A", "usual", "worker", *options, PYTHONWARNINGS="ignore")
        until(lambda: len(self.worker.children()) >= self.slots)

    def submit(self, count: int, kind: str) -> None:
        for _ in range(count):
            self._app.send_task("article", args=[TOPIC])


class Aegra(System):
    """Its server both takes requests and runs jobs. Here there is one for each, so the worker's CPU is its own."""

    name = "aegra"
    done = "select count(*) from runs where status = 'success'"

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
        http = httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=120, trust_env=False)

        self.callback(http.close)

        def is_up() -> bool:
            with suppress(httpx.ConnectError):
                return http.get("/live").is_success
            return False

        until(is_up)
        return process, http


class Dbos(System):
    name = "dbos"
    done = "select count(*) from dbos.workflow_status where status = 'SUCCESS'"

    def start(self) -> None:
        self.worker = self._python(BUILDS / "on_dbos.py", "work", pipes=True, SLOTS=self.slots)
        self.worker.stdout.readline()
        self._producer = self._python(BUILDS / "on_dbos.py", "submit", pipes=True)

    def submit(self, count: int, kind: str) -> None:
        print(count, kind, file=self._producer.stdin)
        self._producer.stdout.readline()


def _end(process: psutil.Popen) -> None:
    for each in [process, *process.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            each.kill()
    process.wait()
