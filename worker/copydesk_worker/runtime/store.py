"""LangGraph's Postgres store, written under the attempt's token."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from langgraph.store.base import Op, PutOp, Result
from langgraph.store.postgres.aio import AsyncPostgresStore

from copydesk_worker.runtime.pool import patiently
from copydesk_worker.upstream.tables import StoreStatements

if TYPE_CHECKING:
    from copydesk_worker.runtime.attempt import Attempt


async def use_store(attempt: "Attempt", ops: Sequence[Op]) -> list[Result]:
    """As in the stock store, a batch reads before it writes."""
    reads, writes = [op for op in ops if not isinstance(op, PutOp)], [op for op in ops if isinstance(op, PutOp)]
    found: list[Result] = []
    if reads:
        with attempt.waiting():
            found = await patiently(partial(AsyncPostgresStore(attempt.pool.connections).abatch, reads))
    if writes:
        recorder = StoreStatements()
        recorder.batch(writes)
        await attempt.save(*recorder.statements)
    return [None if isinstance(op, PutOp) else found.pop(0) for op in ops]
