"""A new batch. The browser sends the file for the preview and again to queue it, so the server keeps nothing."""

import secrets
from collections import Counter
from typing import Annotated

from fastapi import BackgroundTasks, Query, Response

from copydesk.web.api.batch_request import Ordered
from copydesk.web.api.idempotency import Idempotency
from copydesk.web.console.guard import Signed, new_router
from copydesk_core.batch_files import MAX_FILE_MB

router = new_router()

_ROWS_SHOWN = 100


@router.get("/new")
def new_batch(visit: Signed) -> Response:
    profiles = [name for name in visit.desk.settings.profiles if name != "default"]
    return visit.page("new", profiles=profiles, max_mb=MAX_FILE_MB)


@router.post("/new/preview")
def preview(visit: Signed, order: Ordered) -> Response:
    jobs = visit.desk.plan(order.batch)
    return visit.render(
        "preview",
        jobs=jobs[:_ROWS_SHOWN],
        total=len(jobs),
        actions=Counter(job.action for job in jobs),
        notes=order.notes,
        once=secrets.token_hex(16),
    )


@router.post("/new")
def submit(
    visit: Signed, order: Ordered, once: Annotated[str, Query(min_length=1, max_length=64)], later: BackgroundTasks
) -> Response:
    """`once` is the preview's, so that a second click after a lost reply queues nothing more."""
    desk = visit.desk
    carry_out = Idempotency(desk.database, visit.session.key_id, once)
    id = carry_out(order.as_sent, lambda: desk.queue(order.batch))
    later.add_task(desk.dispatch)
    return visit.redirect(f"/batches/{id}")
