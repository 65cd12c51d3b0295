"""The command that reviews a text that copydesk did not write."""

from pathlib import Path
from typing import Annotated

import typer

import copydesk
from copydesk import terminal
from copydesk.cli import options
from copydesk_core.base.errors import BadInput, CopydeskError

FLAGGED = 3
"""The exit status if the text has findings. 1 and 2 mean that it was not checked."""
_FORMATS = (".html", ".json", ".txt")


def check(
    text: Annotated[str, typer.Argument(metavar="FILE_OR_URL", help="Markdown, text, HTML, PDF or DOCX.")],
    sources: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A folder of evidence. Default: the library.")
    ] = None,
    no_model: Annotated[bool, typer.Option("--no-model", help="Only the checks in code, which are free.")] = False,
    collection: options.Collection = None,
    profile: Annotated[str | None, typer.Option(metavar="NAME", help="The profile whose models review it.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help=f"Also write the report to a file: {', '.join(_FORMATS)}.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Check a text against your sources and its links. Exits with 3 if any is flagged."""
    from copydesk.cli.batch_request import load_folder
    from copydesk.cli.output import evidence, records
    from copydesk.cli.own_worker import OwnWorker
    from copydesk_core.base.markdown import is_web_address
    from copydesk_core.content.inputs import CHECK, CHECK_NO_MODEL
    from copydesk_core.content.results import findings
    from copydesk_core.library.whole_text import of_file

    if sources and collection:
        raise BadInput("Give either --sources or --collection.")
    if output:
        _check_output(output, Path(text))
    given = {"url": text} if is_web_address(text) else {"text": of_file(Path(text)), "name": Path(text).name}
    workflow = CHECK_NO_MODEL if no_model else CHECK
    asked = {"workflow": workflow, "profile": profile, "input": given}
    with copydesk.Client() as desk, OwnWorker(desk, {workflow}) as worker:
        desk.dry_run([asked])
        if sources:
            collection = load_folder(desk, sources, embed=not no_model)
        job = worker.run_one(asked | {"options": collection and {"collection": collection}}, name=text)
    if as_json:
        terminal.show_json(job)
    if job.state != copydesk.State.DONE:
        raise CopydeskError(f"{job.id} is {job.state}: {records.standing(job)}")
    if not as_json:
        terminal.show(evidence.as_text(job))
    if output:
        with terminal.writing(output):
            output.write_text(_report(job, output.suffix.lower()), encoding="utf-8")
    flagged = len(findings(job))
    terminal.say(f"Findings: {flagged or 'none'}. To see it again: copydesk show {job.id}")
    raise typer.Exit(FLAGGED if flagged else 0)


def _check_output(output: Path, checked: Path) -> None:
    """Before anything is paid for."""
    if output.suffix.lower() not in _FORMATS:
        raise BadInput(f"The name of the report must end in one of {', '.join(_FORMATS)}, as in -o report.html.")
    if output.is_dir() or not output.parent.is_dir():
        raise BadInput(f"Cannot write to {output}. Give the name of a file, in a folder that exists.")
    if output.resolve() == checked.resolve():
        raise BadInput(f"{output} is the text to check. Give the report another name.")


def _report(job: "copydesk.Job", suffix: str) -> str:
    from copydesk.cli.output import evidence
    from copydesk_core.content.rendering import page

    if suffix == ".html":
        return page(job)
    return (job.model_dump_json(indent=2) if suffix == ".json" else terminal.plain(evidence.as_text(job))) + "\n"


COMMANDS = (check,)
