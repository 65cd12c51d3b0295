"""The fleet's periodic tasks. Every worker does them, so there is no process of their own to keep alive."""

import math
import random
import time
from collections.abc import Callable, Mapping
from datetime import timedelta

import structlog
from celery import Celery

from copydesk_core.base.errors import Code
from copydesk_core.base.periodic import Periodic
from copydesk_core.jobs.records import State
from copydesk_core.ledger import SQL, Database, deletion
from copydesk_core.ledger.dispatch import dispatch, dispatch_declined
from copydesk_core.schedules import profiles
from copydesk_core.schedules.runs import run_due
from copydesk_core.settings.loading import Settings
from copydesk_core.store.statements import STORE_SQL
from copydesk_worker.runtime import checkpoints, dead_workers
from copydesk_worker.runtime.crash_isolation import MAX_CRASHES
from copydesk_worker.runtime.outcomes import error_record
from copydesk_worker.runtime.runner import FAILURE_STREAK

log = structlog.get_logger()

# How long jobs go on waiting for a node that has signed off: it may only be upgrading.
_NODE_RESTART_SECONDS = 300
# A dispatch costs the same for one job as for many, so slots that free up close together share one.
# A fleet of any size makes about one round in this time.
_GATHER_SECONDS = 0.1
# Some work is for one worker alone, such as a schedule's file, so even in the largest fleet each looks this often.
_LONGEST_REST = 10
# Jobs may wait for a turn or an endpoint for long, and it takes longer to see whether they can go on.
_WAITS_SECONDS = 0.5
# Looking for old jobs reads all those that are kept, and the other tasks wait while they are deleted.
_OLD_JOBS_SECONDS, _OLD_JOBS_A_ROUND = 600, 500
# How soon schedules follow an edit to a profile.
_RENEWAL_SECONDS = 10
_CRASHED = error_record(
    Code.CRASHED_WORKER,
    f"{MAX_CRASHES} workers in a row died in the same step of this job. "
    "It probably runs out of memory or crashes Python.",
)


def rescue(database: Database, worker_id: str) -> None:
    jobs = database.run(SQL["rescue"], worker=worker_id, max_crashes=MAX_CRASHES, error=_CRASHED)
    if jobs:
        log.warning("took jobs from a lost worker", jobs=len(jobs))
    for job in jobs:
        if job["state"] == State.FAILED and job["batch_id"]:
            database.run(SQL["pause_failing_batch"], batch=job["batch_id"], streak=FAILURE_STREAK)


class Dispatcher(Periodic):
    """Asks in one cheap statement what is due, does what moves jobs along, and wakes the threads that do the rest.

    It is also woken whenever a slot frees up.
    """

    def __init__(
        self,
        database: Database,
        redis_url: str,
        app: Celery,
        worker_id: str,
        fleet_size: Callable[[], int],
        others: Mapping[str, Periodic],
    ) -> None:
        super().__init__(interval=0.25)
        self._database, self._redis_url, self._app, self._worker_id = database, redis_url, app, worker_id
        self._fleet_size, self._others = fleet_size, others
        self._next_waits = 0.0

    def once(self) -> None:
        sent = False
        try:
            if sent := self._round():
                self.wake()
        finally:
            # Uneven, so that workers which started together spread out.
            for_the_others = min(_GATHER_SECONDS * (self._fleet_size() - 1), _LONGEST_REST) * random.uniform(0.5, 1.5)
            self._told_to_stop.wait(for_the_others + _GATHER_SECONDS * sent)

    def _round(self) -> bool:
        database = self._database
        (due,) = database.run(SQL["tasks_due"])
        for name, task in self._others.items():
            if due[name]:
                task.wake()
        ready = due["ready"]
        died = due["disconnected"] and dead_workers.end_leases(database, self._redis_url, due["disconnected"])
        if died or due["lost"]:
            rescue(database, self._worker_id)
            ready = True
        if (due["waits"] or due["turns"]) and time.monotonic() >= self._next_waits:
            self._next_waits, ready = time.monotonic() + _WAITS_SECONDS, True
            if due["waits"]:
                database.run(SQL["end_waits"])
            if due["turns"]:
                database.run(SQL["give_turns"])
        if due["declined"]:
            dispatch_declined(database, self._app, self._worker_id)
        return bool(ready and dispatch(database, self._app))


class Scheduler(Periodic):
    """Woken when a schedule is due. Apart from the others, since it may wait for a watched sheet to download."""

    def __init__(self, database: Database, settings: Settings, worker_id: str, dispatch: Callable[[], None]) -> None:
        super().__init__(interval=_RENEWAL_SECONDS)
        self._database, self._settings, self._worker_id, self._dispatch = database, settings, worker_id, dispatch
        self._next_renewal = 0.0

    def once(self) -> None:
        if time.monotonic() >= self._next_renewal:
            self._next_renewal = time.monotonic() + _RENEWAL_SECONDS
            profiles.renew(self._database)
        while run_due(self._database, self._settings, self._worker_id):
            self._dispatch()


class Pruner(Periodic):
    """Apart from the dispatcher, so that a job waits for one deletion at most."""

    def __init__(self, database: Database, settings: Settings, fleet_size: Callable[[], int] = lambda: 1) -> None:
        super().__init__(2, lambda: 1 if self._behind else fleet_size())
        self._behind = False
        self._database = database
        self._keep = timedelta(days=settings.keep_checkpoints_days)
        self._keep_cached = timedelta(hours=settings.web_cache_hours)
        self._keep_jobs = settings.keep_jobs_days
        self._next_deletion = 0.0
        self._give_up_at = math.inf

    def once(self) -> None:
        give_up = time.monotonic() > self._give_up_at
        if self._database.run(SQL["end_waits_for_nodes"], give_up=give_up)[0]["some_gone"] and not give_up:
            self._give_up_at = min(self._give_up_at, time.monotonic() + _NODE_RESTART_SECONDS)
        else:
            self._give_up_at = math.inf
        self._database.run(SQL["forget_workers"])
        self._database.run(SQL["sweep_cache"], keep=self._keep_cached)
        for thread in self._database.run(STORE_SQL["delete_expired"] + SQL["expired_threads"]):
            self._database.run(SQL["delete_thread"], id=thread["id"], if_expired=True)
        self.delete_old_jobs()
        self._behind = checkpoints.prune(self._database, self._keep)

    def delete_old_jobs(self) -> None:
        if self._keep_jobs is None or time.monotonic() < self._next_deletion:
            return
        jobs = deletion.delete_old(self._database, timedelta(days=self._keep_jobs), most=_OLD_JOBS_A_ROUND).jobs
        if jobs:
            log.info("deleted old jobs", jobs=jobs, keep_jobs_days=self._keep_jobs)
        if jobs < _OLD_JOBS_A_ROUND:
            self._next_deletion = time.monotonic() + _OLD_JOBS_SECONDS
