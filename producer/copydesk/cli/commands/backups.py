"""Commands that copy the whole database."""

from pathlib import Path
from typing import Annotated

import typer

from copydesk.cli.options import on_this_machine
from copydesk.terminal import say, writing

File = Annotated[Path, typer.Argument(metavar="FILE")]


def backup(file: File) -> None:
    """Write jobs, checkpoints, artifacts and the library to one file. The workers can go on meanwhile."""
    from copydesk.cli.output.records import tally
    from copydesk.hosting.fleet.backups import back_up
    from copydesk.operations import read

    with on_this_machine() as context, writing(file):
        back_up(context.servers, file)
        jobs = tally(read.status(context).counts)
    say(f"Wrote {file} ({file.stat().st_size / 2**20:.1f} MB; {jobs}). It lacks copydesk.toml and .env.")


def restore(file: File) -> None:
    """Fill an empty hub from a backup. Unfinished jobs go on from their last saved steps."""
    from copydesk.cli.output.records import tally
    from copydesk.hosting.fleet import backups
    from copydesk.operations import read

    with on_this_machine() as context:
        backups.restore(context.servers, file)
        say(f"Restored: {tally(read.status(context).counts)}.")


COMMANDS = (backup, restore)
