"""What `up` does once all is started: it starts again whatever dies."""

import time
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from functools import partial
from typing import Self

import typer

from copydesk.embedded import disk
from copydesk.embedded.servers import Servers
from copydesk.embedded.shared_server import keeping
from copydesk.hosting.children import Child
from copydesk.hosting.default_model import needs_the_local_model
from copydesk.hosting.settings_watch import SettingsWatch
from copydesk.terminal import say
from copydesk_core.base.errors import DiskFull, Unavailable

_ROUND = 1
# A part that has run this long was set up well, and its next death starts the pauses afresh.
_STEADY = 30
_LONGEST_PAUSE = 60


class _Part:
    def __init__(self, arguments: Sequence[str]) -> None:
        self._arguments = arguments
        self._pause, self._due = 0.0, 0.0
        self._start()
        self._first = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.child.__exit__()

    def look_after(self) -> None:
        if (status := self.child.exit_status) is None:
            return
        if not self._due and not self.child.asked_to_stop:
            early = time.monotonic() - self._started < _STEADY
            if self._first and early and status == 2:
                # Its settings are wrong, and it has said how.
                raise typer.Exit(2)
            self._pause = min(max(2 * self._pause, 1), _LONGEST_PAUSE) if early else 0
            self._due = time.monotonic() + self._pause
            say(
                f"`copydesk {self._arguments[0]}` has stopped ({status}). It starts again in {self._pause:g} s.",
                "yellow",
            )
        if self.child.asked_to_stop or time.monotonic() >= self._due:
            self._start()

    def _start(self) -> None:
        self.child, self._started, self._due, self._first = Child(*self._arguments), time.monotonic(), 0, False


class _DiskWatch:
    def __init__(self, servers: Servers) -> None:
        self._servers, self._was_full = servers, False
        self._was_short: bool | None = None

    def look(self) -> None:
        servers = self._servers
        if servers.settings.database_url:
            return
        is_full, is_short = servers.disk_is_full, disk.is_short(servers.settings.home)
        if is_full != self._was_full:
            say(*((DiskFull(), "red") if is_full else ("The disk has room again.", None)))
        self._was_full = is_full
        disk.keep_reserve(servers.project.data)
        if is_short != self._was_short:
            with suppress(Unavailable):
                disk.set_thrifty(servers.database, is_short)
                self._was_short = is_short


def supervise(servers: Servers, worker_options: Sequence[str]) -> None:
    """Until interrupted. The worker is stopped first, so that it can be watched while it drains."""
    settings = servers.settings
    watch, disk_watch = SettingsWatch(settings), _DiskWatch(servers)
    revived = partial(_revived, servers, needs_the_local_model(settings))
    with nullcontext() if settings.database_url and settings.redis_url else keeping(servers.project.data):
        while True:
            addresses = revived()
            with _Part(["serve"]) as api, _Part(["worker", *worker_options]) as worker:
                parts = (worker, api)
                while (now := revived()) in (addresses, None):
                    # With no servers, their failure has named it.
                    if now:
                        disk_watch.look()
                    if watch.changed():
                        worker.child.ask_to_stop()
                    for part in parts:
                        part.look_after()
                    time.sleep(_ROUND)
                say("The servers' addresses have changed, so everything starts again.")
                for part in parts:
                    part.child.ask_to_stop()
                # A worker cannot save its steps in hand without the servers.
                while any(part.child.exit_status is None for part in parts):
                    revived()
                    time.sleep(_ROUND)


def _revived(held: Servers, local_model: bool) -> tuple[str, ...] | None:
    """Asking for an embedded server starts it if it is not running."""
    try:
        with Servers(held.settings, held.project, quiet=True) as servers:
            model = servers.local_model.base_url if local_model else ""
            return servers.database_url, servers.redis_url, model
    except Unavailable as error:
        say(error, "red")
        time.sleep(5 * _ROUND)
        return None
