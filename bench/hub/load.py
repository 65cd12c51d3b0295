"""What nodes cost their hub, while each writes articles from a long queue.

The hub is the embedded Postgres and Redis, opened with `node invite` and so behind TLS, and held to one core. Unless
they are `--real`, the nodes are stand-ins, which replay what a real worker sent for one article.
`--compare` runs both kinds at once, each on a hub of its own, so that they meet the same noise.
"""

import argparse
import json
import math
import multiprocessing
import os
import random
import resource
import signal
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, chdir, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from unittest.mock import patch

import psutil
from redis import Redis

from bench.article_cpu import HEADINGS, MANUAL, TOPIC, WORDS, draft
from bench.hub import recording, stand_ins
from copydesk_core.settings.loading import load_settings
from testbed.fleet import Fleet
from testbed.model_server import ModelServer
from testbed.rig import cpu_seconds, megabytes
from testbed.servers import REPOSITORY, make_home
from testbed.team import PLAN, revise, team
from testbed.waiting import until


@dataclass(frozen=True)
class Article:
    sources: list[Path]
    job: dict
    answers: dict


ARTICLES = {
    # From a full dossier. The reviewer is never content, so it is revised once.
    "long": Article(
        MANUAL,
        {"topic": TOPIC, "words": WORDS},
        {
            "researcher": [json.dumps({"language": "en", "queries": HEADINGS})],
            "planner": [json.dumps(PLAN | {"sections": [{"heading": each, "queries": [each]} for each in HEADINGS]})],
            "writer": [draft],
            "reviewer": [revise("Say more of budgets.")],
        },
    ),
    # From three short sources, and approved first time.
    "short": Article([REPOSITORY / "examples/demo/sources"], {"topic": "How matcha is made"}, {}),
}
ARTICLES_A_MINUTE = 15
# After the last node has started, since a new connection has its plans to make.
SETTLE_SECONDS = 10
SPAWN = multiprocessing.get_context("spawn")
WORKER = {"plugins": "", "models__default__context": 64_000}
_COUNTS = """
    select (select count(*) from events where kind = 'step') as steps,
           pg_current_wal_insert_lsn() - '0/0' as wal_bytes,
           (select sum(xact_commit + xact_rollback) from pg_stat_database) as transactions,
           (select count(*) from pg_stat_activity where usename = 'node') as connections,
           (select count(*) from jobs where state = 'failed' or crashes > 0) as mishaps
"""


class Hub(ExitStack):
    def start(self, folder: Path, article: Article) -> None:
        self._article = article
        self.model = self.enter_context(ModelServer())
        home, self.node_folder = make_home(folder / "home"), folder / "node"
        own = self.enter_context(Fleet(folder, home))
        own.run("migrate")
        self.node_folder.mkdir()
        (self.node_folder / "invitation").write_text(own.run("node", "invite", "127.0.0.1").out)
        self.desk = own.client(profiles={"default": {"max_revisions": 1}})
        for sources in article.sources:
            self.desk.library.add(sources)
        self.sql, self.redis = self.desk._servers.database.run, Redis.from_url(self.desk._servers.redis_url)
        self.nodes = self.enter_context(Fleet(self.node_folder, self.node_folder / "home", model=self.model))
        joined = self.nodes.run("node", "join", "invitation")
        assert joined.returncode == 0, joined.log
        self.servers = [psutil.Process(json.loads(file.read_text())["pid"]) for file in home.rglob("server.json")]
        assert len(self.servers) == 2

    def answer_after(self, seconds) -> None:
        answer = team(**self._article.answers)
        self.model.answer = lambda call: time.sleep(seconds()) or answer(call)

    def submit(self, size: int) -> str:
        return self.desk.submit_batch([self._article.job] * size).id

    def record(self) -> None:
        """The fourth article. By then a worker has done what it does only once, and books calls with its saves."""
        file = self.node_folder / recording.FILE
        worker = self.nodes.worker(**WORKER | {"plugins": "bench.hub.recorder"})
        for seconds in (0, 0, 0, recording.CALL_SECONDS):
            file.unlink(missing_ok=True)
            self.model.calls.clear()
            self.answer_after(lambda seconds=seconds: seconds)
            (job,) = self.desk.jobs(batch=self.desk.wait(self.submit(1)).id)
            assert job.result, job.error
        steps = len(self.sql("select task_id from events where job_id = %(job)s and kind = 'step'", job=job.id))
        (row,) = self.sql("select id, workflows from workers")
        token = self.sql("select attempt::text from calls where job_id = %(job)s", job=job.id)[0]["attempt"]
        worker.terminate()
        worker.wait()
        self.recording = recording.Recording(
            recording.read_messages(file), job.id, job.batch_id, row["id"], token, steps
        )
        self.workflows = row["workflows"]
        assert self.recording.waits == len(self.model.calls)

    def counts(self) -> dict[str, float]:
        postgres, redis = sorted(self.servers, key=lambda each: each.name())
        return {name: float(value) for name, value in self.sql(_COUNTS)[0].items()} | {
            "seconds": time.monotonic(),
            "postgres": cpu_seconds(postgres),
            "redis": cpu_seconds(redis),
            "commands": self.redis.info("stats")["total_commands_processed"],
        }


@contextmanager
def nodes_at_work(hub: Hub, given: argparse.Namespace, real: bool) -> Iterator[psutil.Process]:
    """They have been starting for an article's time. Gives the process that they are in, or under."""
    # One more than the pace needs, since a job takes a little longer than its calls.
    slots = math.ceil(ARTICLES_A_MINUTE * given.article_seconds / 60) + 1
    rounds = (SETTLE_SECONDS + given.seconds) / given.article_seconds + 3
    batch = "" if given.idle else hub.submit(math.ceil(given.nodes * slots * rounds))
    if real:
        hub.answer_after(lambda: given.article_seconds / hub.recording.waits * random.uniform(0.5, 1.5))
        hub.nodes.workers(given.nodes, concurrency=slots, **WORKER)
        time.sleep(given.article_seconds)
        yield psutil.Process()
        return
    with chdir(hub.node_folder), patch.dict(os.environ, hub.nodes.env, clear=True):
        settings = load_settings(concurrency=slots)
    arguments = given.nodes, settings, hub.workflows, hub.recording, batch, given.article_seconds
    process = SPAWN.Process(target=stand_ins.serve, args=arguments)
    process.start()
    try:
        time.sleep(given.article_seconds)
        until(lambda: len(hub.sql("select id from live_workers")) == given.nodes or not process.is_alive())
        yield psutil.Process(process.pid)
        assert process.is_alive(), "The stand-ins have stopped."
    finally:
        process.kill()


def measure(given: argparse.Namespace, real: bool) -> float:
    """Prints the figures, and returns the hub's CPU for an article or, if the nodes are idle, for a second."""
    # So that the servers are stopped.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory(prefix="copydesk-bench-") as folder, chdir(folder), Hub() as hub:
        hub.start(Path(folder), ARTICLES[given.article])
        hub.record()
        first, *others = sorted(os.sched_getaffinity(0))
        for process in (each for server in hub.servers for each in [server, *server.children()]):
            with suppress(psutil.NoSuchProcess):
                process.cpu_affinity([first])
        for thread in psutil.Process().threads():
            with suppress(ProcessLookupError):
                os.sched_setaffinity(thread.id, others or [first])
        with nodes_at_work(hub, given, real) as nodes:
            time.sleep(SETTLE_SECONDS)
            before = hub.counts() | {"nodes": cpu_seconds(nodes)}
            time.sleep(given.seconds)
            after, memory = hub.counts() | {"nodes": cpu_seconds(nodes)}, megabytes(*hub.servers)
    rate = {name: (after[name] - before[name]) / (after["seconds"] - before["seconds"]) for name in after}
    # By their steps, so that those under way at either end count in part.
    cpu, articles = rate["postgres"] + rate["redis"], rate["steps"] / hub.recording.steps
    for_each = f"; {cpu / articles * 1000:.1f} ms for an article" if articles else ""
    carried = f"\n  at that cost, one core carries {articles / cpu * 60 / ARTICLES_A_MINUTE:.0f} nodes; the aim is 100"
    size = sum(message.size for message in hub.recording.messages)
    print(
        f"{given.nodes} {'real' if real else 'simulated'} nodes, "
        f"each finishing {articles * 60 / given.nodes:.1f} articles a minute; "
        f"{after['mishaps']:.0f} jobs failed or were taken from a node\n"
        f"  an article: {hub.recording.waits} calls; {len(hub.recording.messages)} messages, of {size // 1000} kB\n"
        f"  the hub's CPU, of one core: {cpu:.1%}, of which Redis {rate['redis']:.1%}{for_each}\n"
        f"  a second: {rate['transactions']:.0f} transactions, {rate['wal_bytes'] / 1000:.0f} kB of WAL, "
        f"{rate['commands']:.0f} commands to Redis\n"
        f"  {after['connections']:.0f} connections to Postgres, and {memory} MB in both servers"
        # A few nodes do nearly as much housekeeping as a hundred.
        + carried * bool(articles and given.nodes >= 40)
        + ("" if real else f"\n  the stand-ins' CPU, of one core: {rate['nodes']:.0%}"),
        flush=True,
    )
    return cpu / (articles or 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--nodes", type=int, help="100 or, if any are real, 4")
    parser.add_argument("--article", choices=ARTICLES, default="long")
    parser.add_argument("--real", action="store_true", help="real workers, of about 250 MB each")
    parser.add_argument("--compare", action="store_true", help="stand-ins beside real workers")
    parser.add_argument("--idle", action="store_true", help="with no jobs")
    parser.add_argument("--article-seconds", type=float, default=60, help="that an article's calls take")
    parser.add_argument("--seconds", type=float, default=120, help="to measure for, once all have started")
    given = parser.parse_args()
    given.nodes = given.nodes or (4 if given.real or given.compare else 100)
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    if not given.compare:
        measure(given, given.real)
        return
    with ProcessPoolExecutor(2, SPAWN, max_tasks_per_child=1) as pool:
        simulated, real = pool.map(partial(measure, given), (False, True))
    print(f"The hub's CPU with stand-ins, over that with real nodes: {simulated / real:.2f}")
