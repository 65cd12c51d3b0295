"""The `project` commands."""

from typing import Annotated

import typer

from copydesk import terminal
from copydesk.cli.options import AsJson
from copydesk_core.base.errors import BadInput

app = typer.Typer(name="project", help="See which folder has which jobs and library.", no_args_is_help=True)


@app.command("list")
def list_projects(as_json: AsJson = False) -> None:
    """List the projects in the embedded servers, each with its folder and the place of its data."""
    from copydesk.embedded.projects import Owner, Project, data_folders
    from copydesk_core.settings.loading import load_settings

    home = load_settings().home
    own, rows = Project(home).find(), []
    for name, data in data_folders(home).items():
        owner = Owner.of(data)
        state = "this" if data == own else "other" if owner and owner.is_in_place else "no folder"
        rows.append({"name": name, "state": state, "folder": owner and owner.folder, "data": str(data)})
    if as_json:
        terminal.show_json(rows)
    elif rows:
        header = ["NAME", "STATE", "LAST USED IN", "DATA"]
        terminal.show_table(header, ([each or "" for each in row.values()] for row in rows))
    else:
        terminal.say("No project has used the embedded servers yet.")


@app.command()
def adopt(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="From `project list`. Default: what an earlier release stored.")
    ] = "earlier",
    no_pause: Annotated[
        bool, typer.Option("--no-pause", help="All of its unfinished jobs are this folder's: let them run.")
    ] = False,
) -> None:
    """Give this folder a project's jobs, library, API keys and nodes. Unfinished jobs are paused."""
    from copydesk.cli.output.records import tally
    from copydesk.embedded.projects import Project
    from copydesk.embedded.servers import Servers
    from copydesk.operations import control, read
    from copydesk.operations.context import Context
    from copydesk_core.ledger import SQL
    from copydesk_core.settings.loading import load_settings

    settings = load_settings()
    if settings.database_url or settings.url:
        raise BadInput("This folder does not use the embedded Postgres. Unset database_url and url, or use another.")
    project = Project(settings.home)
    before, project.data = project.find(), project.adoptable(name)
    with Servers(settings, project, quiet=True) as servers:
        context = Context.of(servers)
        # First, because a service in this folder may start a worker at any moment after the adoption.
        paused = [] if no_pause else servers.database.run(SQL["unfinished_work"])
        for each in paused:
            control.pause(context, each["id"])
        project.adopt(project.data)
        terminal.say(f"{project.folder} now has the project {name}: {tally(read.status(context).counts)}.")
    if before:
        terminal.say(f"What this folder had until now is kept in {before}. `copydesk project list` shows it.")
    if paused:
        terminal.say("These are paused, as they may be another folder's. To run one on this folder's keys:")
        terminal.say("  copydesk resume ID")
        rows = ([each["id"], each["jobs"], terminal.one_line(each["about"])] for each in paused)
        terminal.show_table(["ID", "JOBS", "ABOUT"], rows)
