"""LangGraph's Postgres tables: their migrations, and the statements that write to them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.store.postgres import PostgresStore
from psycopg import Connection
from psycopg.errors import UndefinedTable

from copydesk_core.base.statements import Statement

# The saver's usual statements, each with a name of ours and names for its parameters.
SAVER_STATEMENTS = {
    PostgresSaver.UPSERT_CHECKPOINT_BLOBS_SQL: (
        "put_blob",
        ["thread", "namespace", "channel", "version", "type", "blob"],
    ),
    PostgresSaver.UPSERT_CHECKPOINTS_SQL: (
        "put_checkpoint",
        ["thread", "namespace", "id", "parent", "checkpoint", "metadata"],
    ),
    PostgresSaver.INSERT_CHECKPOINT_WRITES_SQL: (
        "put_write",
        ["thread", "namespace", "checkpoint", "task", "path", "index", "channel", "type", "blob"],
    ),
}


def are_up_to_date(connection: Connection[Any]) -> bool:
    with suppress(UndefinedTable):
        applied = connection.execute("select from checkpoint_migrations union all select from store_migrations")
        return applied.rowcount >= len(PostgresSaver.MIGRATIONS) + len(PostgresStore.MIGRATIONS)
    return False


def migrate(connection: Connection[Any]) -> None:
    """Inside the caller's transaction, where no index can be built concurrently."""
    for each in (PostgresSaver(connection), PostgresStore(connection)):
        each.MIGRATIONS = [statement.replace(" CONCURRENTLY", "") for statement in each.MIGRATIONS]
        each.setup()


class SaverStatements(PostgresSaver):
    """Collects the statements that the stock saver would send.

    It is the synchronous one. The other serialises on a thread, which costs more than the serialising does.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(None, **options)  # type: ignore[arg-type]
        self.statements: list[Statement] = []

    @contextmanager
    def _cursor(self, *, pipeline: bool = False) -> Iterator[Any]:
        yield self

    def execute(self, query: str, params: Any) -> None:
        self.statements.append((query, params))

    def executemany(self, query: str, rows: Iterable[Any]) -> None:
        self.statements.extend((query, params) for params in rows)
