"""An editor's commands."""

import getpass
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

import copydesk
from copydesk.cli.options import AsJson, Hold, Id, JobId
from copydesk_core.base.errors import BadInput


def approve(id: JobId, hold: Hold = None, as_json: AsJson = False) -> None:
    """Let a held article, outline or chart go on as it is."""
    _decide(lambda desk, **who: desk.approve(id, hold=hold, **who), as_json)


def reject(
    id: JobId,
    note: Annotated[str | None, typer.Argument(metavar="NOTE")] = None,
    hold: Hold = None,
    as_json: AsJson = False,
) -> None:
    """Cancel a held job. Its draft is kept."""
    _decide(lambda desk, **who: desk.reject(id, note, hold=hold, **who), as_json)


def revise(
    id: JobId, note: Annotated[str, typer.Argument(metavar="NOTE")], hold: Hold = None, as_json: AsJson = False
) -> None:
    """Send a held article or outline back, with a note to the writer."""
    _decide(lambda desk, **who: desk.revise(id, note, hold=hold, **who), as_json)


def edit(
    id: JobId,
    file: Annotated[Path | None, typer.Argument(metavar="FILE", help="Markdown. Without it, $EDITOR opens.")] = None,
    hold: Hold = None,
    as_json: AsJson = False,
) -> None:
    """Put your own text in the place of a held article or outline. It is checked again."""
    from copydesk.cli.text_editor import edited
    from copydesk_core.content.results import article_of, outline_of

    def change(desk: "copydesk.Client", **who: Any) -> "copydesk.Job":
        if file:
            return _edit_from(desk, id, file, hold=hold, **who)
        job = desk.job(id)
        if job.state != copydesk.State.HELD or not (draft := article_of(job) or outline_of(job)):
            raise BadInput(f"Only a held article can be edited. {id} is a {job.state} {job.workflow}.")
        with edited(draft.markdown) as text:
            return desk.edit(id, text, hold=hold or job.hold, **who)

    _decide(change, as_json)


def publish(
    id: Id,
    site: Annotated[str | None, typer.Option(metavar="NAME", help="Default: the article's, or its profile's.")] = None,
    live: Annotated[bool | None, typer.Option("--live/--draft", help="Default: as the profile's `live`.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite what was edited on the site.")] = False,
    as_json: AsJson = False,
) -> None:
    """Send finished articles to a site, and print their links. It starts what is not running."""
    from copydesk import terminal
    from copydesk.cli.output import outcomes
    from copydesk.cli.own_worker import OwnWorker
    from copydesk_core.content.results import posts

    with copydesk.Client() as desk, OwnWorker(desk, {"publish"}) as worker:
        batch = desk.publish(id, site=site, live=live, force=force)
        worker.start_if_needed()
        batch = worker.see_through(batch.id)
        for job in () if as_json else desk.jobs(batch=batch.id, state="done"):
            (post,) = posts(job)
            terminal.show(f"{post['status']}  {post['link']}")
            for note in post["notes"]:
                terminal.say(f"  {note}", "yellow")
        outcomes.report(desk, batch)
    if as_json:
        terminal.show_json(batch)
    outcomes.exit_by_outcome(batch)


def _edit_from(desk: "copydesk.Client", id: str, file: Path, **options: Any) -> "copydesk.Job":
    from copydesk.export.documents import changed_keys
    from copydesk.export.files import remembered
    from copydesk.terminal import say
    from copydesk_core.base.text import read_text
    from copydesk_core.content.edits import unwrapped

    held, text = desk.job(id), read_text(file, max_mb=1)
    job = desk.edit(id, text, **options)
    if keys := changed_keys(held, unwrapped(text)[0]):
        say(f"Only the title and the text are saved. These stay in {file} alone: {', '.join(keys)}.", "yellow")
    elif file.is_file():
        with remembered(desk.settings.home) as files:
            files.release(file)
    return job


def _decide(decision: "Callable[..., copydesk.Job]", as_json: bool) -> None:
    from copydesk.cli.output.records import show_record

    try:
        by = getpass.getuser()
    except (KeyError, OSError):
        by = None
    with copydesk.Client() as desk:
        show_record(decision(desk, by=by), as_json)


COMMANDS = (approve, reject, revise, edit, publish)
