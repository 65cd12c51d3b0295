"""Commands that work with a job's graph."""

import json
from pathlib import Path
from typing import Annotated

import typer

import copydesk
from copydesk.cli.options import AsJson, Hold, JobId, RefreshProfile
from copydesk_core.base.errors import BadInput


def reply(
    id: JobId,
    value: Annotated[str, typer.Argument(metavar="VALUE", help="Text, unless --parse is given.")],
    parse: Annotated[bool, typer.Option("--parse", help='Read VALUE as JSON, such as true or {"n": 2}.')] = False,
    interrupt: Annotated[str | None, typer.Option(metavar="ID", help="The question to answer, of several.")] = None,
    hold: Hold = None,
    as_json: AsJson = False,
) -> None:
    """Answer the question that a held job has asked."""
    from copydesk.cli.output.records import show_record

    try:
        answer = json.loads(value) if parse else value
    except (ValueError, RecursionError) as error:
        raise BadInput(f"VALUE is not valid JSON ({error}).") from None
    # Any text is true to the code that gets it.
    if not parse and value.strip().lower() in ("false", "true", "null"):
        raise BadInput(f"""For the JSON value, use --parse {value.lower()}. For the word, use --parse '"{value}"'.""")
    with copydesk.Client() as desk:
        show_record(desk.reply(id, answer, interrupt=interrupt, hold=hold), as_json)


def replay(
    id: JobId,
    step: Annotated[str, typer.Option("--from", "--step", metavar="STEP", help="Its name, or its number in `show`.")],
    refresh_profile: RefreshProfile = False,
    as_json: AsJson = False,
) -> None:
    """Start a new job from just before one of this job's steps."""
    from copydesk.cli.output.records import show_record

    with copydesk.Client() as desk:
        show_record(desk.replay(id, step, refresh_profile=refresh_profile), as_json)


def graph(
    workflow: Annotated[str, typer.Argument(metavar="WORKFLOW")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="A .png, .svg or .mmd file.")
    ] = None,
) -> None:
    """Print a workflow's graph in Mermaid, or draw it."""
    from copydesk.cli.commands.services import from_the_worker
    from copydesk.terminal import say, show, writing
    from copydesk_core.settings.loading import load_settings

    format = output.suffix.lower().lstrip(".") if output else "mmd"
    if format not in ("png", "svg", "mmd"):
        raise BadInput(f"{output} must end in .png, .svg or .mmd.")
    drawn = from_the_worker("graph")(load_settings(), workflow, format)
    if not output:
        show(drawn.decode().rstrip())
        return
    with writing(output):
        output.write_bytes(drawn)
    say(f"Wrote {output}.")


COMMANDS = (reply, replay, graph)
