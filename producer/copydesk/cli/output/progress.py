"""Follows a batch: a live display on a terminal, and a line for each change elsewhere."""

import time
from collections.abc import Callable

from rich.console import Group
from rich.live import Live
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.text import Text

from copydesk.cli.output.records import standing, tally
from copydesk.client.sync_client import Client
from copydesk.terminal import one_line, say, stderr
from copydesk_core.base.errors import Unavailable
from copydesk_core.jobs.records import Batch, State

_MOST_SHOWN = 8


def follow(desk: Client, id: str, each_round: Callable[[Batch], None] = lambda batch: None) -> Batch:
    """Return once no row of the batch, new or known, will move without a person."""
    bar = Progress(BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), TextColumn("{task.description}"))
    task = bar.add_task("")
    shown: list[str] = []
    with Live(console=stderr(), transient=True, refresh_per_second=2) as live:
        while True:
            try:
                batch = desk.batch(id)
                counts = batch.all_counts
                unfinished = counts[State.QUEUED] + counts[State.RUNNING]
                waits = [batch.waiting, *(part.waiting for part in batch.earlier)]
                if unfinished == sum(each.get("paused", 0) + each.get("budget", 0) for each in waits):
                    return batch
                # Known rows may still be at work in the batch that they first came in.
                earlier = [part.id for part in batch.earlier if part.counts[State.QUEUED] or part.counts[State.RUNNING]]
                at_work = [batch, *(desk.batch(each) for each in earlier[:_MOST_SHOWN] if each)]
                lines = [line for each in at_work for line in _lines(desk, each.id)]
            except Unavailable as error:
                lines = [f"{error} Waiting for it."]
            else:
                for each in at_work:
                    each_round(each)
                total = sum(counts.values())
                bar.update(task, total=total, completed=total - unfinished, description=tally(counts))
            if stderr().is_terminal:
                live.update(Group(bar, *(Text(line, no_wrap=True, overflow="ellipsis") for line in lines)))
            else:
                lines.insert(0, bar.tasks[0].description)
                for line in lines:
                    if line not in shown:
                        say(line)
                shown = lines
            time.sleep(0.5)


def _lines(desk: Client, id: str) -> list[str]:
    running = desk.jobs(batch=id, state=State.RUNNING, limit=_MOST_SHOWN)
    waiting = desk.jobs(batch=id, state=State.QUEUED, limit=3)
    return [
        f"  {one_line(job.label, 40)}: {one_line(standing(job), 300)}" for job in (*running, *waiting) if standing(job)
    ]
