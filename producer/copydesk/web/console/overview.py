"""The front page: the queue, what holds it up, and how much has been done and spent."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

from fastapi import Response

from copydesk.operations import read, schedules
from copydesk.web.console.jobs import listed_batches
from copydesk.web.console.page_context import SignedVisit

Span = Literal["day", "week", "month"]

_DAYS = {"week": 7, "month": 30}


@dataclass
class Spend:
    calls: int = 0
    failed: int = 0
    tokens: int = 0
    costs: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    """By currency."""
    unpriced: bool = False

    def add(self, row: dict[str, Any]) -> None:
        self.calls += row["calls"]
        self.failed += row["failed"]
        self.tokens += row["tokens"]
        self.unpriced |= row["unpriced"]
        if row["currency"]:
            self.costs[row["currency"]] += row["cost"]


@dataclass
class Period:
    start: datetime
    done: int = 0
    failed: int = 0
    spend: Spend = field(default_factory=Spend)

    @property
    def ended(self) -> int:
        return self.done + self.failed


def overview(visit: SignedVisit, span: Span) -> Response:
    starts = _starts(visit.rows("now")[0]["now"].astimezone(visit.wording.zone), span)
    periods = [Period(start) for start in starts]
    # In a large ledger, this takes as long as all the rest.
    with ThreadPoolExecutor(1) as thread:
        spending = thread.submit(visit.rows, "spending", starts=starts)
        throughput, errands = (visit.rows(name, starts=starts) for name in ("throughput", "errands"))
        status = read.status(visit.context)
        batches, _ = listed_batches(visit, 0, 5, status.batches)

    for row in throughput:
        period = periods[row["period"] - 1]
        period.done, period.failed = row["done"], row["failed"]
    # An article that is then published or edited has not been done twice.
    for row in errands:
        if row["period"]:
            periods[row["period"] - 1].done = max(periods[row["period"] - 1].done - row["done"], 0)

    total, by = Spend(), {name: defaultdict[str, Spend](Spend) for name in ("model", "profile", "site")}
    for row in spending.result():
        for spend in (total, periods[row["period"] - 1].spend, *(by[name][row[name] or ""] for name in by)):
            spend.add(row)

    alive = [worker for worker in status.workers if worker.state != "lost"]
    lost = [worker for worker in status.workers if worker.name not in {each.name for each in alive}]
    return visit.page(
        "overview",
        status=status,
        errands=sum(row["done"] for row in errands),
        batches=batches,
        waiting=Counter(status.waiting).most_common(),
        stopped=visit.rows("stopped_batches"),
        troubled=[each for each in schedules.listed(visit.context) if each.problem and not each.paused],
        alive=alive,
        # Under the same name, a new worker takes the lost one's place in the list.
        lost=[(worker, shlex.join(["copydesk", "worker", f"--name={worker.name}"])) for worker in lost],
        replaced=visit.rows("replaced_workers"),
        outages={model: cause for each in alive if each.state != "aside" for model, cause in each.outages.items()},
        entries=[row["entry"] for row in visit.rows("model_entries")],
        by=by,
        span=span,
        periods=periods,
        total=total,
        # Bars of money would mislead if some calls had no price, or another currency.
        currency=next(iter(total.costs)) if len(total.costs) == 1 and not total.unpriced else None,
    )


def _starts(now: datetime, span: Span) -> Sequence[datetime]:
    """Hours are counted in UTC and days on the viewer's clock, because a day can have 23 or 25 hours."""
    hour = now.replace(minute=0, second=0, microsecond=0)
    if span == "day":
        return [hour.astimezone(UTC) - timedelta(hours=back) for back in reversed(range(24))]
    return [hour.replace(hour=0) - timedelta(days=back) for back in reversed(range(_DAYS[span]))]
