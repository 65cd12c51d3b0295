"""Writes `ledger/schema.sql`: what all the migrations add up to.

It asks the catalogs. pg_dump scatters a table over many statements, and its output changes with each minor version.
"""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from copydesk import embedded
from copydesk_core import ledger
from copydesk_core.base.statements import load
from copydesk_core.ledger import Database, migrate
from testbed.servers import make_home

FILE = Path(ledger.__file__).with_name("schema.sql")
SQL = load([Path(__file__).with_name("catalogs.sql")])
HEADER = """\
-- What the files in migrations/ add up to, for reading only: `make schema` writes it, and nothing runs it.
-- The migrations have the comments on tables and columns. LangGraph's tables and pgvector's are not here."""
# In the order of the file. Each is described by the statement of its name, with "_" for a space.
KINDS = ("table", "view", "function", "procedure", "sequence", "text search dictionary", "text search configuration")


def describe(database: Database) -> str:
    objects = database.run(SQL["objects"])
    if others := {each["type"] for each in objects} - set(KINDS):
        raise SystemExit(f"The schema has a {min(others)}. Add it to KINDS, and describe it in tools/catalogs.sql.")
    parts = [HEADER]
    for each in sorted(objects, key=lambda each: (KINDS.index(each["type"]), each["identity"])):
        (row,) = database.run(SQL[each["type"].replace(" ", "_")], id=each["objid"])
        parts.append(row["text"])
    return "\n\n".join(parts).replace("public.", "") + "\n"


if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        embedded.postgres(make_home(Path(folder, "home"))) as url,
        closing(Database(url)) as database,
    ):
        migrate(database)
        FILE.write_text(describe(database), encoding="utf-8")
