"""Commands that change a job or a whole batch."""

from collections.abc import Callable
from typing import Annotated

import typer

import copydesk
from copydesk.cli.options import AsJson, BudgetText, Id, JobId, RefreshProfile
from copydesk.terminal import say


def apply(
    change: "Callable[[copydesk.Client], copydesk.Job | copydesk.Batch]", as_json: bool
) -> "copydesk.Job | copydesk.Batch":
    from copydesk.cli.output.records import show_record

    with copydesk.Client() as desk:
        record = change(desk)
    show_record(record, as_json)
    return record


def cancel(id: Id, as_json: AsJson = False) -> None:
    """Stop whatever has not finished."""
    apply(lambda desk: desk.cancel(id), as_json)


def pause(id: Id, as_json: AsJson = False) -> None:
    """Start nothing more; running jobs finish the step in hand."""
    apply(lambda desk: desk.pause(id), as_json)


def resume(id: Id, budget: BudgetText = None, as_json: AsJson = False) -> None:
    """Go on after a pause, or with a higher budget."""
    apply(lambda desk: desk.resume(id, budget=budget), as_json)


def retry(id: Id, refresh_profile: RefreshProfile = False, as_json: AsJson = False) -> None:
    """Queue failed and cancelled jobs again, from where they stopped."""
    record = apply(lambda desk: desk.retry(id, refresh_profile=refresh_profile), as_json)
    if isinstance(record, copydesk.Batch) and (
        record.counts[copydesk.State.FAILED] or record.counts[copydesk.State.CANCELLED]
    ):
        say("A job that was rejected, or whose row has been submitted again, stays as it is.")


def delete(id: Id) -> None:
    """Remove a job or a batch for good, with its results."""
    with copydesk.Client() as desk:
        desk.delete(id)
    say(f"Deleted {id}.")


def replay(
    id: JobId,
    step: Annotated[str, typer.Option("--from", "--step", metavar="STEP", help="Its name, or its number in `show`.")],
    refresh_profile: RefreshProfile = False,
    as_json: AsJson = False,
) -> None:
    """Start a new job from just before one of this job's steps."""
    apply(lambda desk: desk.replay(id, step, refresh_profile=refresh_profile), as_json)


COMMANDS = (cancel, pause, resume, retry, delete, replay)
