"""The command that writes results out."""

from pathlib import Path
from typing import Annotated, Literal

import typer

import copydesk
from copydesk.cli.options import Id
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


COMMANDS = (export,)
