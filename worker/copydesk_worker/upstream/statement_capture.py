"""Lets LangGraph's own Postgres classes write under an attempt's token."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from copydesk_core.base.statements import Statement


class StatementCapture:
    """Put before the stock saver or store among a class's bases, it collects the statements that they would send.

    It suits their synchronous forms. The others serialise on a thread, which costs more than the serialising does.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(None, **options)  # type: ignore[call-arg]
        self.statements: list[Statement] = []

    @contextmanager
    def _cursor(self, *, pipeline: bool = False) -> Iterator[Any]:
        yield self

    def execute(self, query: str, params: Any) -> None:
        self.statements.append((query, params))

    def executemany(self, query: str, rows: Iterable[Any]) -> None:
        self.statements.extend((query, params) for params in rows)
