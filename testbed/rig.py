"""A throwaway system for one measurement: its own Postgres, Redis and model server."""

import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from copydesk import embedded
from testbed.fleet import Fleet
from testbed.model_server import ModelServer
from testbed.servers import Restartable, make_home


@dataclass
class Rig:
    fleet: Fleet
    model: ModelServer
    postgres: Restartable
    redis: Restartable


def megabytes(*roots: psutil.Process) -> int:
    """Proportional set size, which counts shared pages once."""
    processes = {each for root in roots for each in [root, *root.children(recursive=True)]}
    return sum(each.memory_full_info().pss for each in processes) // 2**20


def cpu_seconds(*roots: psutil.Process) -> float:
    """With that of their children, living or ended."""
    total = 0.0
    for process in [each for root in roots for each in [root, *root.children(recursive=True)]]:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


@contextmanager
def rig() -> Iterator[Rig]:
    # In a folder of its own, so that no copydesk.toml or .env of the developer's is read.
    with tempfile.TemporaryDirectory(prefix="copydesk-bench-") as folder, chdir(folder):
        home = make_home(Path(folder, "home"))
        with (
            Restartable(embedded.postgres, home) as postgres,
            Restartable(embedded.redis, home) as redis,
            ModelServer() as model,
            Fleet(Path(folder), home, postgres.url, redis.url, model) as fleet,
        ):
            yield Rig(fleet, model, postgres, redis)
