"""Commands that show or export what there is. They change nothing."""

from pathlib import Path
from typing import Annotated, Literal

import typer

import copydesk
from copydesk import terminal
from copydesk.cli.commands.schedules import report_problems
from copydesk.cli.commands.services import from_the_worker
from copydesk.cli.options import AsJson, Id, JobId
from copydesk.cli.times import moment_in
from copydesk_core.base.errors import BadInput

Output = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", help="A folder for md and html (default: articles); a file for the others (default: stdout)."
    ),
]
Format = Annotated[
    Literal["md", "html", "jsonl", "csv"] | None, typer.Option(help="Default: md, unless -o ends in .csv or .jsonl.")
]
Force = Annotated[bool, typer.Option("--force", help="Overwrite files that were edited since the last export.")]


def status(id: Annotated[str | None, typer.Argument(metavar="ID")] = None, as_json: AsJson = False) -> None:
    """Show a job, a batch, or the whole system."""
    from copydesk.cli.output import records

    with copydesk.Client() as desk:
        if id is None:
            (terminal.show_json if as_json else records.show_status)(desk.status())
            report_problems(desk.schedules.list())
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
    thread: Annotated[str | None, typer.Option(metavar="NAME", help="Only this thread's jobs.")] = None,
    workflow: Annotated[str | None, typer.Option(metavar="NAME", help="Only this workflow's jobs.")] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="Submitted then or later: 2030-01-31, a time, or an age: 7d.")
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="DATE", help="Submitted by the end of that day, or before that time.")
    ] = None,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the first N.")] = None,
    as_json: AsJson = False,
) -> None:
    """List jobs, in the order submitted."""
    from copydesk.cli.output import records

    first, last = moment_in("--since", since), moment_in("--until", until, end_of_day=True)
    with copydesk.Client() as desk:
        found = desk.jobs(
            batch=batch, state=state, thread=thread, workflow=workflow, since=first, until=last, limit=limit
        )
        (terminal.show_json_list if as_json else records.show_jobs)(found)


def show(id: JobId, as_json: AsJson = False) -> None:
    """Show a job's timeline and result."""
    from copydesk.cli.output import records

    with copydesk.Client() as desk:
        job, usage, events, edit = desk.job(id), desk.usage(id), desk.events(id), desk.unchecked_edit(id)
    if as_json:
        terminal.show_json({**dict(job), "usage_by_role": usage, "events": events, "unchecked_edit": edit})
    else:
        records.show_story(job, usage, events, edit)


def workers(as_json: AsJson = False) -> None:
    """List the workers and how busy they are."""
    from copydesk.cli.output import records

    with copydesk.Client() as desk:
        (terminal.show_json if as_json else records.show_workers)(desk.workers())


def export(id: Id, output: Output = None, format: Format = None, force: Force = False) -> None:
    """Write results out. Held drafts and failures are included, and marked."""
    from copydesk.cli.output import outcomes

    suffix = output.suffix.lower().lstrip(".") if output else ""
    if suffix in ("xlsx", "xls", "tsv", "json") and not format:
        raise BadInput(f"There is no .{suffix} export. Use .csv, which opens in Excel, or .jsonl.")
    if output and suffix in ("md", "html") and not output.is_dir():
        raise BadInput(f"The {suffix} export is a folder, with a file for each job: use --format {suffix} -o FOLDER.")
    chosen = format or (suffix if suffix in ("jsonl", "csv") else "md")
    with copydesk.Client() as desk:
        record = desk.get(id)
        if chosen in ("md", "html"):
            outcomes.export_files(desk, record, output or Path("articles"), chosen, force)
        else:
            outcomes.export_lines(desk, record, output, chosen, force)


def graph(
    workflow: Annotated[str, typer.Argument(metavar="WORKFLOW")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="A .png, .svg or .mmd file.")
    ] = None,
) -> None:
    """Print a workflow's graph in Mermaid, or draw it."""
    from copydesk_core.settings.loading import load_settings

    format = output.suffix.lower().lstrip(".") if output else "mmd"
    if format not in ("png", "svg", "mmd"):
        raise BadInput(f"{output} must end in .png, .svg or .mmd.")
    drawn = from_the_worker("graph")(load_settings(), workflow, format)
    if not output:
        terminal.show(drawn.decode().rstrip())
        return
    with terminal.writing(output):
        output.write_bytes(drawn)
    terminal.say(f"Wrote {output}.")


COMMANDS = (status, jobs, show, workers, export, graph)
