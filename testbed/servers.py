"""Real Postgres and Redis, which a test can stop and start."""

import hashlib
import json
import stat
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
from redis import Redis

from copydesk.embedded.accounts import is_root, open_to_all

REPOSITORY = Path(__file__).parents[1]


def shared_programs():
    """In the checkout, unless that is closed to `nobody`, who runs root's servers."""
    folder = REPOSITORY / ".cache" / "programs"
    folder.mkdir(parents=True, exist_ok=True)
    if not is_root() or open_to_all(folder):
        return folder
    folder = Path("/tmp", f"copydesk-test-programs-{hashlib.sha256(bytes(REPOSITORY)).hexdigest()[:8]}")
    folder.mkdir(exist_ok=True)
    assert (folder.lstat().st_uid, stat.S_ISDIR(folder.lstat().st_mode)) == (0, True), f"{folder} is not root's own"
    folder.chmod(0o755)
    return folder


def make_home(folder):
    """An empty COPYDESK_HOME, except that its downloads are shared by all tests."""
    folder.mkdir(parents=True)
    (REPOSITORY / ".cache" / "models").mkdir(parents=True, exist_ok=True)
    (folder / "models").symlink_to(REPOSITORY / ".cache" / "models")
    (folder / "programs").symlink_to(shared_programs())
    return folder


class Restartable(ExitStack):
    """`server` is `embedded.postgres` or `embedded.redis`. It comes back at the same address."""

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
            # One of them may be ending just now.
            for process in processes[1:]:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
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
