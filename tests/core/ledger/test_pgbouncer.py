"""Behind a real PgBouncer, which lends a connection for one transaction at a time."""

import socket
import subprocess
from contextlib import ExitStack, contextmanager

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from copydesk_core.ledger import SQL
from testbed.fleet import Fleet
from testbed.servers import REPOSITORY
from testbed.waiting import until

pytestmark = pytest.mark.system
LOCKS = "select from pg_locks join pg_database d on d.oid = database where locktype = 'advisory' and datname = %s"


@contextmanager
def pgbouncer(folder, url, connections):
    """Gives its address. It has opened all its connections, and lends each in turn."""
    server = conninfo_to_dict(url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    target = " ".join(f"{key}={server[key]}" for key in ("host", "port", "user", "password", "dbname") if key in server)
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\npooled = {target}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        f"pool_mode = transaction\ndefault_pool_size = {connections}\nserver_round_robin = 1\n"
    )
    pooled = f"postgresql://copydesk@127.0.0.1:{port}/pooled"

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(["/usr/sbin/pgbouncer", "--quiet", "--user", "nobody", folder / "pgbouncer.ini"]) as process:
        try:
            until(listens)
            with ExitStack() as clients:
                for _ in range(connections):
                    clients.enter_context(psycopg.connect(pooled)).execute("select")
            yield pooled
        finally:
            process.kill()


@pytest.mark.parametrize("connections", [1, 4])
def test_migrations_leave_no_lock_behind(tmp_path, home, new_database, connections):
    url = new_database(template="template0")
    with pgbouncer(tmp_path, url, connections) as pooled, Fleet(tmp_path, home, pooled) as fleet:
        commands = [fleet.start("migrate") for _ in range(2)]
        assert [each.wait(120) for each in commands] == [0, 0], [each.log for each in commands]
        assert "".join(each.log for each in commands).count("0001_ledger") == 1
        assert fleet.sql(LOCKS, conninfo_to_dict(url)["dbname"]) == []
        assert fleet.sql("select from pg_indexes where indexname = 'checkpoints_thread_id_idx'")


def test_the_ledger_of_0_1_0_is_upgraded_and_its_library_indexed_again(tmp_path, home, new_database):
    url = new_database(template="template0")
    with psycopg.connect(url) as connection:
        connection.execute((REPOSITORY / "tests/stored/0.1.0.sql").read_bytes())
        # As if that release had made other terms of them.
        connection.execute("update public.passages set terms = 'old'; delete from public.postings")
    with pgbouncer(tmp_path, url, 4) as pooled, Fleet(tmp_path, home, pooled) as fleet:
        command = fleet.run("migrate")
        assert (command.returncode, "0020_stems" in command.log) == (0, True), command.log
        assert fleet.desk.library.search("石磨")[0].source == "matcha.md"
        assert fleet.sql(LOCKS, conninfo_to_dict(url)["dbname"]) == []


def test_a_leaked_lock_holds_nobody_up_a_wait_is_explained_and_jobs_run(tmp_path, home, new_database, redis, model):
    url = new_database(template="template0")
    with (
        pgbouncer(tmp_path, url, 4) as pooled,
        Fleet(tmp_path, home, pooled, redis.url, model) as fleet,
        psycopg.connect(url, autocommit=True) as earlier_release,
    ):
        earlier_release.execute("select pg_advisory_lock(hashtext('copydesk.migrate'))")
        with psycopg.connect(url) as stuck:
            stuck.execute(SQL["try_migration_lock"])
            waiting = fleet.start("migrate")
            until(lambda: f"pg_terminate_backend({stuck.info.backend_pid})" in waiting.log)
        assert waiting.wait(120) == 0, waiting.log

        fleet.worker(keep_checkpoints_days=0)
        assert fleet.wait(fleet.submit()).state == "done"
        until(lambda: not fleet.sql("select from checkpoints"))
        # PgBouncer may close any of its connections while the worker lives.
        assert fleet.sql("select from worker_connections") == []
        timeouts = [fleet.sql("show idle_in_transaction_session_timeout") for _ in range(8)]
        assert timeouts == [[{"idle_in_transaction_session_timeout": "0"}]] * 8
