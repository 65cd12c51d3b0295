"""Whether `up` is looking after the servers of a project.

A server inherits the cgroup, limits and sandbox of the command that starts it. So when `up` runs as a service, another
command that needs a server restarted only stops it, and leaves the start to `up`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from copydesk.embedded.files import Lock

_FILE = "keeper.lock"


@contextmanager
def keeping(project: Path) -> Iterator[None]:
    with Lock(project / _FILE) as lock:
        lock.share()
        yield


def is_kept(project: Path) -> bool:
    with Lock(project / _FILE) as lock:
        return not lock.try_take()
