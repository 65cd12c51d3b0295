"""Commands that read. They need only Postgres."""

from typing import Annotated

import typer

import copydesk
from copydesk.cli.options import AsJson, JobId


def status(id: Annotated[str | None, typer.Argument(metavar="ID")] = None, as_json: AsJson = False) -> None:
    """Show a job, a batch, or the whole system."""
    from copydesk import terminal
    from copydesk.cli.output import records

    with copydesk.Client() as desk:
        if id is None:
            (terminal.show_json if as_json else records.show_status)(desk.status())
            return
        record = desk.get(id)
        outlook = desk.outlook(id) if isinstance(record, copydesk.Batch) else None
        if as_json:
            terminal.show_json(dict(record) | ({"outlook": outlook} if outlook else {}))
            return
        records.show_record(record, as_json)
        if outlook:
            for job in desk.jobs(batch=id, state="queued", limit=1):
                terminal.show(f"Next in line: {records.standing(job) or 'waiting for a free slot'}")
            if outlook.finish_at:
                terminal.show(f"Expected to finish: {terminal.local_time(outlook.finish_at)}")
            if outlook.bottleneck:
                terminal.show(f"Bottleneck: {outlook.bottleneck}. {outlook.advice}")
            if outlook.bottleneck == "endpoint":
                terminal.show(records.AFTER_AN_EDIT)
        records.show_usage(desk.usage(id))


def jobs(
    batch: Annotated[str | None, typer.Option(metavar="ID", help="Only this batch's jobs.")] = None,
    state: Annotated[
        str | None, typer.Option(metavar="NAME", help="queued, running, held, done, failed or cancelled.")
    ] = None,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the first N.")] = None,
    as_json: AsJson = False,
) -> None:
    """List jobs, in the order submitted."""
    from copydesk import terminal
    from copydesk.cli.output import records

    with copydesk.Client() as desk:
        (terminal.show_json if as_json else records.show_jobs)(list(desk.jobs(batch=batch, state=state, limit=limit)))


def show(id: JobId, as_json: AsJson = False) -> None:
    """Show a job's timeline and result."""
    from copydesk import terminal
    from copydesk.cli.output import records

    with copydesk.Client() as desk:
        job, usage, events = desk.job(id), desk.usage(id), desk.events(id)
    if as_json:
        terminal.show_json({**dict(job), "usage_by_role": usage, "events": events})
    else:
        records.show_story(job, usage, events)


def workers(as_json: AsJson = False) -> None:
    """List the workers and how busy they are."""
    from copydesk import terminal
    from copydesk.cli.output import records

    with copydesk.Client() as desk:
        (terminal.show_json if as_json else records.show_workers)(desk.workers())


COMMANDS = (status, jobs, show, workers)
