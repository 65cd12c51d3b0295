"""LangGraph's Postgres tables: their migrations, and the statements that write to them."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Protocol

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.serde.base import SerializerProtocol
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


class Limited(SerializerProtocol, Protocol):
    def check_size(self, sizes: Collection[tuple[str, int]]) -> None: ...


class SaverStatements(PostgresSaver):
    """Collects the statements that the stock saver would send.

    It is the synchronous one. The other serialises on a thread, which costs more than the serialising does.
    """

    def __init__(self, serde: Limited, sizes: dict[str, dict[str, int]] | None = None) -> None:
        """`sizes` carries the bytes of each namespace's channels from save to save, since only changed ones are."""
        super().__init__(None, serde=serde)  # type: ignore[arg-type]
        self.statements: list[Statement] = []
        self._check_size, self._sizes = serde.check_size, {} if sizes is None else sizes

    def put(self, config: Any, checkpoint: Any, metadata: Any, new_versions: Any) -> RunnableConfig:
        known = len(self.statements)
        saved = super().put(config, checkpoint, metadata, new_versions)
        namespace, values = config["configurable"]["checkpoint_ns"], checkpoint["channel_values"]
        sizes = {name: size for name, size in self._sizes.get(namespace, {}).items() if name in values}
        sizes |= {name: len(blob or b"") for _, (_, _, name, _, _, blob) in self.statements[known:-1]}
        sizes |= {name: len(text.encode(errors="replace")) for name, text in values.items() if isinstance(text, str)}
        self._check_size(sizes.items())
        self._sizes[namespace] = sizes
        return saved

    def _dump_writes(self, *arguments: Any, **named: Any) -> Any:
        rows = super()._dump_writes(*arguments, **named)
        self._check_size([(name, len(blob)) for *_, name, _, blob in rows])
        return rows

    @contextmanager
    def _cursor(self, *, pipeline: bool = False) -> Iterator[Any]:
        yield self

    def execute(self, query: str, params: Any) -> None:
        self.statements.append((query, params))

    def executemany(self, query: str, rows: Iterable[Any]) -> None:
        self.statements.extend((query, params) for params in rows)
