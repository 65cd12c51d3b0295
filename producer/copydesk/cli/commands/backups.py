"""Commands that copy the whole database."""

from pathlib import Path
from typing import Annotated

import typer

File = Annotated[Path, typer.Argument(metavar="FILE")]


def backup(file: File) -> None:
    """Write jobs, checkpoints, artifacts and the library to one file. The workers can go on meanwhile."""
    from copydesk.cli.output.records import tally
    from copydesk.embedded.servers import Servers
    from copydesk.hosting.fleet.backups import back_up
    from copydesk.terminal import say, writing
    from copydesk_core.ledger import reads
    from copydesk_core.settings.loading import load_settings

    with Servers(load_settings()) as servers, writing(file):
        back_up(servers, file)
        jobs = tally(reads.status(servers.database).counts)
    say(f"Wrote {file} ({file.stat().st_size / 2**20:.1f} MB; {jobs}). It lacks copydesk.toml and .env.")


def restore(file: File) -> None:
    """Fill an empty hub from a backup. Unfinished jobs go on from their last saved steps."""
    from copydesk.cli.output.records import tally
    from copydesk.embedded.servers import Servers
    from copydesk.hosting.fleet import backups
    from copydesk.terminal import say
    from copydesk_core.ledger import reads
    from copydesk_core.settings.loading import load_settings

    with Servers(load_settings()) as servers:
        backups.restore(servers, file)
        say(f"Restored: {tally(reads.status(servers.database).counts)}.")


COMMANDS = (backup, restore)
