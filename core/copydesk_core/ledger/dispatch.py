"""Feeds due jobs from the ledger into Redis, no faster than workers can take them."""

import secrets
from datetime import timedelta
from typing import Any

from celery import Celery
from kombu.exceptions import KombuError
from redis import RedisError

from copydesk_core.base.errors import Unavailable
from copydesk_core.ledger import SQL, Database

# A job that has not been claimed this long after its message is sent again.
STAMP = timedelta(seconds=5)
# For each worker, however many slots it has: more could not be claimed in that time, and would all be sent twice.
MOST_ON_THEIR_WAY = 100


def dispatch(database: Database, app: Celery) -> int:
    """Send what there is room for, and return how many. A failure loses nothing: the stamps expire."""
    jobs = database.run(SQL["dispatch"], stamp=STAMP, most=MOST_ON_THEIR_WAY)
    _send(app, jobs)
    return len(jobs)


def dispatch_declined(database: Database, app: Celery, worker_id: str) -> None:
    """Send a worker the jobs that others have handed back."""
    jobs = database.run(SQL["take_declined"], worker=worker_id, stamp=STAMP, most=MOST_ON_THEIR_WAY)
    _send(app, [job | {"queue": own_queue(worker_id)} for job in jobs])


def own_queue(worker_id: str) -> str:
    return f"copydesk.{worker_id}"


def _send(app: Celery, jobs: list[dict[str, Any]]) -> None:
    if not jobs:
        return
    try:
        with app.producer_or_acquire() as producer, producer.batch():
            for job in jobs:
                # Fresh each time, so that a revoke names one run; `job_of` reads the job back from it.
                task_id = f"{job['id']}-{secrets.token_hex(4)}"
                message = app.amqp.create_task_message(task_id, job["workflow"], [job["id"]], ignore_result=True)
                app.amqp.send_task_message(producer, job["workflow"], message, queue=job["queue"], declare=[])
    except (KombuError, RedisError, OSError) as error:
        raise Unavailable(f"Redis is not taking messages ({error.__cause__ or error}).") from None


def job_of(task_id: str) -> str:
    return task_id.partition("-")[0]
