"""Real Postgres and Redis, which a test can stop and start."""

import json
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
from redis import Redis

REPOSITORY = Path(__file__).parents[2]


def make_home(folder):
    """An empty COPYDESK_HOME, except that its downloads are shared by all tests."""
    folder.mkdir(parents=True)
    for name in ("programs", "models"):
        (REPOSITORY / ".cache" / name).mkdir(parents=True, exist_ok=True)
        (folder / name).symlink_to(REPOSITORY / ".cache" / name)
    return folder


class Restartable(ExitStack):
    """`server` is `local.postgres` or `local.redis`. It comes back at the same address."""

    def __init__(self, server, home):
        super().__init__()
        self._server, self._home = server, home
        self.start()

    def start(self):
        self.url = self.enter_context(self._server(self._home))

    @property
    def process(self):
        record = json.loads((self._home / self._server.__name__ / "server.json").read_text())
        return psutil.Process(record["pid"])

    @contextmanager
    def stopped(self):
        self.close()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def silent(self):
        """Connections stay open and nothing answers, as when a network or a host hangs."""
        main = self.process
        main.suspend()
        processes = [main, *main.children()]
        try:
            for process in processes[1:]:
                process.suspend()
            yield
        finally:
            for process in processes:
                process.resume()


@contextmanager
def flushed(redis):
    yield
    with Redis.from_url(redis.url) as connection:
        connection.flushall()


@contextmanager
def full(redis):
    with Redis.from_url(redis.url) as connection:
        connection.config_set("maxmemory", 1)
        yield
        connection.config_set("maxmemory", 0)
