"""Celery's side of the worker: a task for each workflow, which runs a job on the event loop."""

import asyncio
import os
import signal
import threading
import warnings
from collections.abc import Callable, Collection
from typing import Any

from celery import Celery, signals
from celery.exceptions import SecurityWarning

from copydesk_core.ledger.dispatch import job_of, own_queue
from copydesk_worker.plugins.registry import Workflow
from copydesk_worker.runtime.loop import JobLoop
from copydesk_worker.runtime.runner import Runner
from copydesk_worker.upstream.celery import ThreadWorker, active_task_ids, nok, ok, replace_command


def _shut_down(_panel: Any, **_: Any) -> None:
    """Flower's Shut Down takes the same road as SIGTERM."""
    os.kill(os.getpid(), signal.SIGTERM)


def _refuse_events(_panel: Any, **_: Any) -> Any:
    """Any monitor may ask for them, and would show a job that failed or waits as a success."""
    return nok("A message's events do not tell how its job stands. Use `copydesk flower`.")


class Consumer:
    def __init__(
        self,
        app: Celery,
        name: str,
        slots: int,
        workflows: Collection[Workflow],
        runner: Runner,
        loop: JobLoop,
        on_free_slot: Callable[[], None],
    ) -> None:
        self.ready = threading.Event()
        self._taking = True
        self._changing = threading.Lock()
        self._runner = runner
        self._loop = loop
        self._queues = [f"copydesk.{workflow.name}.v{workflow.version}" for workflow in workflows]
        self._queues.append(own_queue(runner.worker_id))

        def add_task(workflow: str) -> None:
            async def run(job_id: str) -> str:
                try:
                    return (await runner.run(job_id, workflow)).summary
                finally:
                    on_free_slot()

            app.task(name=workflow, shared=False)(run)

        # The versions of a workflow share a task, since the ledger says which one a job has.
        for task_name in {workflow.name for workflow in workflows}:
            add_task(task_name)
        replace_command("enable_events", _refuse_events)
        replace_command("revoke", self._revoke)
        replace_command("shutdown", _shut_down)
        signals.worker_ready.connect(lambda **_: self.ready.set(), weak=False)
        # Any receiver of this signal keeps Celery from taking over the logging.
        signals.setup_logging.connect(lambda **_: None, weak=False)
        # Celery objects to root because of pickled messages, which it is not set to accept.
        warnings.simplefilter("ignore", SecurityWarning)

        self._worker = ThreadWorker(
            loop.loop,
            app=app,
            hostname=name,
            concurrency=slots,
            queues=self._queues,
            without_gossip=True,
            without_mingle=True,
            redirect_stdouts=False,
            quiet=True,
        )
        self.thread = threading.Thread(target=self._worker.start, name="celery", daemon=True)

    def set_taking(self, taking: bool) -> None:
        """A worker that will not claim jobs must leave their messages to those that will."""
        with self._changing:
            if taking != self._taking:
                self._taking = taking
                for queue in self._queues:
                    self._worker.set_consuming(queue, taking)

    def stop(self, timeout: float) -> None:
        self._worker.stop_soon()
        self.thread.join(timeout)

    def _revoke(self, _panel: Any, task_id: str | list[str], **_: Any) -> Any:
        """Celery's own version would leave the ledger as it was. Only a run that is under way here is cancelled."""
        named = {task_id} if isinstance(task_id, str) else set(task_id)
        jobs = set(map(job_of, named & active_task_ids()))
        attempts = [attempt for attempt in self._runner.running() if attempt.job.id in jobs]
        for attempt in attempts:
            asyncio.run_coroutine_threadsafe(self._runner.pool.run(attempt.statement("revoke")), self._loop.loop)
        return ok(f"cancelling {len(attempts)} jobs")
