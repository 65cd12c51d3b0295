"""The pages that list jobs and batches."""

from typing import Annotated, Any

from fastapi import Depends, Query, Response

from copydesk.web.api.reads import page_of
from copydesk.web.console.guard import Signed, new_router
from copydesk.web.console.page_context import SignedVisit
from copydesk_core.jobs.records import State
from copydesk_core.ledger import reads

router = new_router()

PAGE = 50
# Each batch's jobs are counted.
_BATCHES = 20

After = Annotated[int, Query(ge=0, lt=2**63)]


class Filter:
    def __init__(self, state: State | None = None, reason: str = "", q: str = "", after: After = 0) -> None:
        self.state, self.reason, self.words, self.after = state and state.value, reason, q.strip(), after

    def page(self, visit: SignedVisit, batch: str | None) -> dict[str, Any]:
        asked = {"state": self.state, "reason": self.reason or None, "words": self.words or None, "after": self.after}
        rows = visit.rows("job_list", batch=batch, limit=PAGE + 1, **asked)
        return {"filter": self, "jobs": rows[:PAGE], "more": len(rows) > PAGE}


Filtered = Annotated[Filter, Depends(Filter)]


@router.get("/jobs")
def all_jobs(visit: Signed, filter: Filtered) -> Response:
    return visit.page("jobs", **filter.page(visit, None))


@router.get("/batches")
def all_batches(visit: Signed, after: After = 0) -> Response:
    page = page_of(reads.numbered_batches(visit.desk.database, before=after, limit=_BATCHES + 1), _BATCHES)
    return visit.page("batches", batches=page.items, after=after, last=page.next_cursor)


@router.get("/batches/{id}")
def one_batch(visit: Signed, id: str, filter: Filtered) -> Response:
    batch = visit.desk.batch(id)
    return visit.page("batch", batch=batch, sites=list(visit.desk.settings.sites), **filter.page(visit, batch.id))
