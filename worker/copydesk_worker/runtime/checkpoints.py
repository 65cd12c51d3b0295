"""LangGraph's Postgres tables: set up, and pruned."""

from contextlib import suppress
from datetime import timedelta

from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer

from copydesk_core.jobs.records import State
from copydesk_core.ledger import SQL, Database
from copydesk_core.ledger.schema import migrating
from copydesk_worker.upstream import tables

_JOBS_A_ROUND = 200


def set_up(database: Database) -> bool:
    """Create or update LangGraph's tables, and say whether that was needed."""
    with database.connection() as connection:
        if tables.are_up_to_date(connection):
            return False
        with migrating(connection):
            tables.migrate(connection)
        return True


def prune(database: Database, keep: timedelta) -> bool:
    """Drop the checkpoints of some long-finished jobs, and say whether more are waiting.

    A job that can be retried keeps its last, as does a thread.
    """
    jobs = database.run(SQL["jobs_to_prune"], keep=keep, most=_JOBS_A_ROUND)
    if not jobs:
        return False
    done = [job["id"] for job in jobs if job["state"] == State.DONE]
    with database.connection() as connection:
        saver = PostgresSaver(connection, serde=JsonPlusSerializer(allowed_msgpack_modules=None))

        def drop(ids: list[str], strategy: str) -> None:
            with connection.transaction():
                # The saver asks for this level, which it cannot change inside our transaction.
                connection.execute("set transaction isolation level repeatable read")
                # Unlike ours, its transactions take several round trips, and a worker may freeze between two.
                connection.execute("set local idle_in_transaction_session_timeout = '5s'")
                saver.prune(ids, strategy=strategy)

        drop(done, "delete")
        for job in jobs:
            # A graph with a DeltaChannel needs its whole history in order to resume.
            with suppress(NotImplementedError):
                if job["state"] != State.DONE:
                    drop([job["id"]], "keep_latest")
    for thread in {job["thread"] for job in jobs} - {None}:
        database.run(SQL["prune_thread_of_jobs"], id=thread, jobs=[job["id"] for job in jobs])
    database.run(SQL["drop_marks"], jobs=done)
    database.run(SQL["mark_pruned"], jobs=[job["id"] for job in jobs])
    return len(jobs) == _JOBS_A_ROUND
