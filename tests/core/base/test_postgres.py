import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import psycopg
import pytest

from copydesk import Unavailable
from copydesk_core.base.postgres import Database
from testbed.waiting import until

BACKEND = "select pg_backend_pid() as pid"


@pytest.fixture
def database(database_url):
    with closing(Database(database_url, 3)) as database:
        yield database


@pytest.fixture
def admin(postgres_url, database_url):
    """Runs a statement from outside, with `{}` for the name of the test's database."""
    with psycopg.connect(postgres_url.rpartition("/")[0] + "/postgres", autocommit=True) as connection:
        yield lambda statement: connection.execute(statement.format(database_url.rpartition("/")[2]))


def backends(admin):
    return admin("select from pg_stat_activity where datname = '{}' and application_name = 'copydesk'").rowcount


def cut_off(admin):
    admin("select pg_terminate_backend(pid) from pg_stat_activity where datname = '{}'")
    until(lambda: not backends(admin))


def fill(database):
    together = Barrier(3)

    def hold(_):
        with database.connection():
            together.wait()

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(hold, range(3)))


def python(script, url):
    """What it prints. It has an open `database`."""
    start = f"import os, signal; from copydesk_core.base.postgres import Database; database = Database({url!r})\n"
    done = subprocess.run([sys.executable, "-c", start + script], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def test_callers_wait_their_turn_on_no_more_connections_than_allowed(database):
    with ThreadPoolExecutor(9) as threads:
        rows = list(threads.map(lambda _: database.run(f"{BACKEND}, pg_sleep(0.15)"), range(9)))
    assert len({row["pid"] for (row,) in rows}) <= 3


def test_what_a_thread_runs_inside_a_block_joins_its_transaction(database):
    with database.connection() as connection, connection.transaction(force_rollback=True):
        database.run("create table undone ()")
        assert database.run("select from undone") == []
    assert database.run("select to_regclass('undone') as found") == [{"found": None}]


def test_connections_that_broke_while_idle_are_replaced_unseen(database, admin):
    fill(database)
    cut_off(admin)
    assert database.run("show jit") == [{"jit": "off"}]


def test_an_outage_is_reported_with_its_cause_and_is_over_with_the_next_call(database, admin):
    fill(database)
    admin("alter database {} allow_connections false")
    cut_off(admin)
    for _ in range(2):
        with pytest.raises(Unavailable, match="not currently accepting connections"):
            database.run("select")
    admin("alter database {} allow_connections true")
    assert database.run("select 1 as one") == [{"one": 1}]


def test_closing_lets_a_statement_finish_and_a_later_one_open_again(database, admin):
    fill(database)
    with database.connection():
        database.close()
        assert database.run("select 1 as one") == [{"one": 1}]
    until(lambda: not backends(admin))
    assert database.run("select 1 as one") == [{"one": 1}]


def test_one_that_is_dropped_without_closing_leaves_no_connection(database_url, admin):
    Database(database_url).run("select")
    until(lambda: not backends(admin))


def test_a_fork_has_its_own_connection_and_spares_its_parents_and_neither_needs_to_close(database_url):
    script = f"""
import logging, warnings
logging.basicConfig()
warnings.simplefilter("ignore", DeprecationWarning)
def show(): print(database.run({BACKEND!r})[0]["pid"], flush=True)
show()
if os.fork():
    os.wait()
show()
"""
    before, of_the_fork, after = python(script, database_url)
    assert before == after != of_the_fork


def test_ctrl_c_while_waiting_for_a_turn_loses_no_connection(database_url):
    script = """
import threading
held, done = threading.Event(), threading.Event()
def hold():
    with database.connection():
        held.set()
        done.wait()
holder = threading.Thread(target=hold)
holder.start()
held.wait()
signal.signal(signal.SIGALRM, signal.default_int_handler)
try:
    signal.setitimer(signal.ITIMER_REAL, 0.05)
    database.run("select")
except KeyboardInterrupt:
    done.set()
holder.join()
print(database.run("select 1 as one")[0]["one"])
"""
    assert python(script, database_url) == ["1"]
