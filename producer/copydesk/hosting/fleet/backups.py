"""The whole database in one file, and back. It is Postgres's own format."""

import os
import shutil
import subprocess
from pathlib import Path

from psycopg import sql
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from copydesk.embedded import programs
from copydesk.embedded.projects import refuse_if_unclaimed
from copydesk.embedded.servers import Servers
from copydesk_core.base.errors import BadInput, Unavailable
from copydesk_core.ledger import SQL, Database, migrate

# What a hub has in it before anybody has used it.
_BOOKKEEPING = {
    *("copydesk_migrations", "checkpoint_migrations", "store_migrations"),
    *("workflows", "workers", "outages", "turns", "web_cache", "collections", "generated_webhook_secret"),
}


def back_up(servers: Servers, file: Path) -> None:
    """One consistent moment, while the workers go on."""
    if file.is_dir():
        raise BadInput(f"{file} is a folder. Name the file to write.")
    # Run from cron in the wrong folder, it would put an empty hub in the place of a good backup.
    if not servers.settings.database_url:
        refuse_if_unclaimed(servers.settings.home)
        if not servers.project.find():
            raise BadInput(f"There is no hub in {servers.project.folder}. Run this in the folder with its settings.")
    # Any command that was once run in the wrong folder has left an empty project there.
    if file.exists() and not _table_in_use(servers.database):
        raise BadInput(f"This hub is empty, so {file} is not replaced. Run this in the folder that has its settings.")
    servers.database.run("select")
    draft = file.with_name(f"{file.name}.part")
    try:
        draft.touch(mode=0o600)
        left_out = (f"--exclude-table-data={table}" for table in ("workers", "worker_connections"))
        _run(servers, "pg_dump", "--format=custom", "--no-acl", *left_out, f"--file={draft}")
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def restore(servers: Servers, file: Path) -> None:
    _check_is_a_backup(servers, file)
    database = servers.unmigrated()
    tables = _tables(database)
    if "workers" in tables and database.run("select 1 from live_workers"):
        raise BadInput("Workers are running on this hub. Stop them, and `copydesk up`, before you restore.")
    if table := _table_in_use(database):
        raise BadInput(f"This hub is not empty: it has {table}. Restore in a new folder, or into a new database.")
    if tables and "copydesk_migrations" not in tables:
        raise BadInput(f"This database has another program's tables, such as {tables[0]}. Give copydesk its own.")
    if tables:
        database.run(SQL["drop_everything"])
    _run(servers, "pg_restore", "--single-transaction", "--no-owner", "--no-acl", "--no-comments", str(file.absolute()))
    migrate(database)
    database.run(SQL["hand_back_everything"])


def _tables(database: Database) -> list[str]:
    return [row["tablename"] for row in database.run("select tablename from pg_tables where schemaname = 'public'")]


def _table_in_use(database: Database) -> str | None:
    for table in set(_tables(database)) - _BOOKKEEPING:
        if database.run(sql.SQL("select 1 from {} limit 1").format(sql.Identifier(table)).as_string()):
            return table
    return None


def _check_is_a_backup(servers: Servers, file: Path) -> None:
    listed = subprocess.run([_program(servers, "pg_restore"), "--list", file.absolute()], capture_output=True)
    if listed.returncode or b"copydesk_migrations" not in listed.stdout:
        cause = listed.stderr.decode(errors="replace").strip().rpartition("error: ")[2] or "it has none of its tables"
        raise BadInput(f"{file} is not a backup of copydesk: {cause}.")


def _run(servers: Servers, name: str, *arguments: str) -> None:
    # A command line can be read by every user of the machine.
    options = conninfo_to_dict(servers.database_url)
    env = os.environ | ({"PGPASSWORD": str(options.pop("password"))} if "password" in options else {})
    command = [_program(servers, name), "--no-password", f"--dbname={make_conninfo('', **options)}", *arguments]
    done = subprocess.run(command, env=env, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise Unavailable(f"{name} failed, and nothing was kept: {' '.join(done.stderr.split())[:500]}")


def _program(servers: Servers, name: str) -> str:
    """A server of the user's own is best read by the tools that came with it."""
    installed = servers.settings.database_url and shutil.which(name)
    return installed or str(programs.databases(servers.settings.home) / name)
