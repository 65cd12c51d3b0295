"""Producers that die, and processes that race to migrate."""

import psycopg
import pytest

from copydesk_core.ledger.schema import MIGRATIONS
from testbed.fleet import Fleet
from testbed.waiting import until

WAITING = "select pid from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'"


@pytest.mark.parametrize(("connection_is_cut", "jobs"), [(True, 0), (False, 500)])
def test_a_producer_killed_during_submit_leaves_the_whole_batch_or_nothing(
    fleet, database_url, connection_is_cut, jobs
):
    (fleet.folder / "topics.txt").write_text("".join(f"Tea {n}\n" for n in range(500)))
    # The insert stops at its 250th row for as long as the test holds the lock.
    fleet.sql(
        "create function stall() returns trigger language plpgsql as"
        " 'begin perform pg_advisory_xact_lock(7); return new; end';"
        "create trigger stall before insert on jobs for each row when (new.seq = 250) execute function stall()"
    )
    with psycopg.connect(database_url) as obstacle:
        obstacle.execute("select pg_advisory_xact_lock(7)")
        producer = fleet.start("submit", "topics.txt")
        (backend,) = until(lambda: fleet.sql(WAITING))
        producer.kill()
        producer.wait()
        if connection_is_cut:
            fleet.sql("select pg_terminate_backend(%s, 60000)", backend["pid"])
    until(lambda: not fleet.sql("select 1 from pg_stat_activity where pid = %s", backend["pid"]))
    status = fleet.desk.status()
    assert (status.counts["queued"], len(status.batches)) == (jobs, min(jobs, 1))


def test_several_processes_migrate_at_once(tmp_path, home, new_database):
    url = new_database(template="template0")
    with Fleet(tmp_path, home, url) as fleet:
        # Nobody can create a table until all of them have arrived.
        with psycopg.connect(url) as gate:
            gate.execute("lock table pg_catalog.pg_depend in share mode")
            commands = [fleet.start("migrate") for _ in range(4)]
            arrived = (
                "select 1 from pg_stat_activity where datname = current_database() and query ~* 'advisory|create table'"
            )
            until(lambda: len(fleet.sql(arrived + " and pid <> pg_backend_pid()")) == 4)
        assert [command.wait(120) for command in commands] == [0] * 4, [command.log for command in commands]
        said = "".join(command.log for command in commands)
        assert (said.count("0001_ledger"), len(fleet.sql("select 1 from copydesk_migrations"))) == (1, len(MIGRATIONS))
        assert fleet.sql("select 1 from pg_index where not indisvalid") == []
        assert fleet.sql("select count(*) from checkpoints") == [{"count": 0}]
        assert "up to date" in fleet.run("migrate").log
