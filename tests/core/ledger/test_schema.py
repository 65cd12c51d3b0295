from contextlib import closing

import pytest

from copydesk_core.ledger import Database
from tools.schema import FILE, describe


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as database:
        yield database


def test_the_readable_schema_is_current(database):
    assert FILE.read_text(encoding="utf-8") == describe(database), "Run `make schema`."


@pytest.mark.parametrize(
    ("change", "line"),
    [
        ("alter table turns add extra integer not null default 7", "    extra integer NOT NULL DEFAULT 7,"),
        ("alter table turns add check (turn > 7)", "    CHECK (turn > 7)"),
        ("create index extra on turns (turn)", "CREATE INDEX extra ON turns USING btree (turn);"),
    ],
)
def test_it_shows_what_a_new_migration_adds(database, change, line):
    database.run(change)
    assert set(describe(database).splitlines()) - set(FILE.read_text(encoding="utf-8").splitlines()) >= {line}


def test_an_object_that_it_cannot_show_is_not_left_out_in_silence(database):
    database.run("create type mood as enum ('calm')")
    with pytest.raises(SystemExit, match="The schema has a type"):
        describe(database)
