"""The command that puts one question to the `ask` workflow."""

from typing import Annotated

import typer

import copydesk
from copydesk import terminal
from copydesk.cli import options
from copydesk_core.base.errors import CopydeskError


def ask(
    question: Annotated[list[str], typer.Argument(metavar="QUESTION")],
    skills: Annotated[
        list[str] | None, typer.Option("--skill", metavar="NAME", help="May be repeated. Default: the profile's.")
    ] = None,
    conversation: Annotated[
        str | None, typer.Option(metavar="NAME", help="Questions with the same name share their history.")
    ] = None,
    collection: options.Collection = None,
    profile: options.ProfileName = None,
    as_json: options.AsJson = False,
) -> None:
    """Ask a question, and print the answer. It starts what is not running."""
    from copydesk import export
    from copydesk.cli.output import evidence, records
    from copydesk.cli.own_worker import OwnWorker
    from copydesk_core.content.results import findings, sources
    from copydesk_core.content.sources import is_public

    fields = {"question": " ".join(question), "skills": skills and ",".join(skills), "conversation": conversation}
    envelope = {"workflow": "ask", "profile": profile, "options": collection and {"collection": collection}}
    with copydesk.Client() as desk, OwnWorker(desk, {"ask"}) as worker:
        desk.dry_run([fields | envelope])
        job = worker.run_one(fields | envelope, name=" ".join(question))
    if as_json:
        terminal.show_json(job)
    elif job.state == copydesk.State.DONE:
        terminal.show(export.body(job).rstrip())
        # The answer may be piped anywhere. What its reference list leaves out is for the person who asked.
        for source in sources(job):
            if not is_public(source):
                terminal.say(evidence.quoted(source))
        for finding in findings(job):
            terminal.say(finding, "yellow")
    if job.state == copydesk.State.FAILED:
        raise CopydeskError(f"{job.id} failed: {records.standing(job)}")
    if job.state != copydesk.State.DONE:
        terminal.say(f"{job.id} is {job.state}: {records.standing(job)}", "yellow")
    elif job.artifacts:
        terminal.say(f"It made {', '.join(job.artifacts)}. To fetch: copydesk export {job.id}")


COMMANDS = (ask,)
