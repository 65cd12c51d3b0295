"""Celery's worker on a thread of its own, with other answers to some of its remote commands."""

from collections.abc import Callable
from typing import Any

from celery.apps.worker import Worker
from celery.worker import state
from celery.worker.control import control_command, nok, ok

__all__ = ["ThreadWorker", "active_task_ids", "nok", "ok", "replace_command"]


class ThreadWorker(Worker):  # type: ignore[misc]
    def install_platform_tweaks(self, worker: Worker) -> None:
        """Signals are the main thread's business: Celery's own shutdown would wait for whole jobs."""

    def set_consuming(self, queue: str, consuming: bool) -> None:
        """From any thread."""
        consumer = self.consumer
        consumer.call_soon(consumer.add_task_queue if consuming else consumer.cancel_task_queue, queue)

    def stop_soon(self) -> None:
        state.should_stop = 0  # The exit status; Celery stops once it is not None.


def replace_command(name: str, answer: Callable[..., Any]) -> None:
    control_command(name=name)(answer)


def active_task_ids() -> set[str]:
    return {request.id for request in list(state.active_requests)}
