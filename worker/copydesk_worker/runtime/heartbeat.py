"""Keeps the worker's lease, and brings back what the ledger says about its jobs."""

import asyncio
import json
import os
import socket
from datetime import timedelta
from functools import partial
from hashlib import sha256
from importlib.metadata import version

import psutil
import structlog
from psycopg.rows import DictRow
from psycopg.types.json import Json

from copydesk_core.base.periodic import Periodic
from copydesk_core.ledger import SQL, Database
from copydesk_core.settings.loading import SHARED_BY_WORKERS, Settings
from copydesk_core.settings.prices import currencies
from copydesk_worker.execution.fit import outline
from copydesk_worker.outbound.rate_limit import Limiters
from copydesk_worker.runtime.attempt import Attempt
from copydesk_worker.runtime.consumer import Consumer
from copydesk_worker.runtime.dead_workers import ends_of
from copydesk_worker.runtime.outcomes import LOST
from copydesk_worker.runtime.runner import Runner
from copydesk_worker.services.chat.outages import Outages

log = structlog.get_logger()

# Counting the fleet and noting steps cost Postgres more than the rest of a heartbeat. A worker does so with each one,
# or as seldom as keeps the fleet to this many in a heartbeat's time.
_FULL_HEARTBEATS = 20


class Heartbeat(Periodic):
    """It has a connection to itself, so that no queue of checkpoints can make the worker look dead."""

    def __init__(
        self,
        database: Database,
        settings: Settings,
        name: str,
        runner: Runner,
        loop: asyncio.AbstractEventLoop,
        outages: Outages,
        limiters: Limiters,
        consumer: Consumer,
    ) -> None:
        # At least once a second, because a cancel arrives this way.
        super().__init__(interval=min(settings.lease_seconds / 8, 1))
        self._database = database
        self._runner = runner
        self._loop = loop
        self._outages, self._limiters = outages, limiters
        self._set_taking = consumer.set_taking
        self._models = settings.models
        self._process = psutil.Process()
        self._memory_mb, self._starved = 0, False
        self._until_full = 0
        self._steps: dict[str, str | None] = {}
        """As the ledger has them, by token."""
        workflows = runner.workflows.values()
        versions = {
            each.name: sorted(other.version for other in workflows if other.name == each.name) for each in workflows
        }
        details = {
            "settings": _digests(settings),
            "versions": versions,
            "graphs": {f"{each.name} v{each.version}": outline(each.graph) for each in workflows},
        }
        self._worker = {
            "worker": runner.worker_id,
            "name": name,
            "host": socket.gethostname(),
            "pid": os.getpid(),
            "version": version("copydesk"),
            "slots": settings.concurrency,
            "workflows": Json({name: numbers[-1] for name, numbers in versions.items()}),
            "earlier": Json([[name, number] for name, numbers in versions.items() for number in numbers[:-1]]),
            "models": Json(currencies(settings.models)),
            "notifies": settings.notify_url is not None,
            "lease": timedelta(seconds=settings.lease_seconds),
            "details": Json(details),
        }

    def once(self) -> None:
        # Taken before the query: a job claimed after it would be missing from the answer, and look lost.
        known = self._runner.attempts.copy()
        attempts = {token: attempt for token, attempt in known.items() if attempt}
        full = self._until_full <= 0
        steps = {token: _step(attempt) for token, attempt in attempts.items()} if full else self._steps
        changed = {token: step for token, step in steps.items() if step != self._steps.get(token)}
        notes = [{"job": attempts[token].job.id, "token": token, "step": changed[token]} for token in changed]
        row = self._send(notes, counts=full)
        self._steps = steps | {token: self._steps.get(token) for token in changed.keys() - row["noted"]}
        if full:
            self._limiters.fleet_size = self._until_full = row["fleet_size"]
        self._until_full -= _FULL_HEARTBEATS
        self._outages.aside = not row["taking"]
        self._set_taking(row["taking"] and not self._runner.draining)
        owned = set(row["tokens"])
        for token in attempts.keys() - owned:
            self._loop.call_soon_threadsafe(attempts[token].end, LOST)
        for token in attempts.keys() & row["paused_tokens"]:
            attempts[token].stop()
        # If such a job has only just ended, this changes nothing.
        if strays := [token for token in owned - known.keys() if token not in self._runner.attempts]:
            self._database.run(SQL["hand_back_strays"], worker=self._runner.worker_id, tokens=strays)

    def _send(self, steps: list[dict[str, str | None]], *, counts: bool) -> DictRow:
        faults = self._outages.faults.copy()
        codes = {name: fault.code for name, fault in faults.items()}
        now = {
            "worker": self._runner.worker_id,
            "lease": self._worker["lease"],
            "draining": self._runner.draining,
            "steps": Json(steps),
            "counts": counts,
            "latest": Json({"memory_mb": self._memory(), "outage_codes": codes, "in_line": self._limiters.in_line()}),
            "usable": [name for name in self._models if self._outages.stand_in(name)],
            "outages": Json({name: str(fault) for name, fault in faults.items()}),
        }
        with self._database.connection() as connection:
            run = partial(self._database.run, **ends_of(connection))
            # The ledger does not know a worker that is new, or was away for long.
            return (run(SQL["heartbeat"], **now) or run(SQL["sign_on"] + SQL["heartbeat"], **self._worker | now))[0]

    def _memory(self) -> int:
        """Reading it opens a file, which nothing else in a heartbeat does."""
        try:
            self._memory_mb, self._starved = self._process.memory_info().rss // 2**20, False
        except OSError as error:
            if not self._starved:
                fix = "raise `ulimit -Hn` or the service's LimitNOFILE, or lower concurrency"
                log.warning(f"out of file descriptors; {fix}", error=error.strerror)
            self._starved = True
        return self._memory_mb


def _step(attempt: Attempt) -> str | None:
    """Of those that are under way, the last to begin."""
    return next((name for name, _ in reversed(attempt.steps.copy().values())), None)


def _digests(settings: Settings) -> dict[str, str]:
    """Too short to test guesses at a secret with, and long enough to show that two workers differ."""
    stated = settings.model_dump(mode="json", include=set(SHARED_BY_WORKERS), exclude_defaults=True)
    return {
        name: sha256(json.dumps(stated.get(name), sort_keys=True).encode()).hexdigest()[:4]
        for name in SHARED_BY_WORKERS
    }
