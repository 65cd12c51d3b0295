"""A job's files, the store, its series and the library, in Postgres. Writes go under the attempt's token."""

from collections.abc import Sequence
from typing import Any

from langgraph.store.base import Op, Result
from psycopg.rows import DictRow

from copydesk_core.base.text import clean
from copydesk_core.content.results import as_read
from copydesk_core.jobs.records import Hit
from copydesk_core.jobs.shown import shown_job
from copydesk_core.library.search import Found, Query, Search
from copydesk_core.library.store import LIBRARY_SQL
from copydesk_core.store.records import STORE_OF, Index, root_of
from copydesk_worker.context import EarlierJob
from copydesk_worker.runtime import store
from copydesk_worker.runtime.attempt import Attempt


class StoredData:
    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._found = Found()
        """By the last search of several queries. Each round of research repeats those of the one before."""

    async def put_artifact(self, name: str, data: bytes) -> None:
        self._attempt.refuse_if_over()
        await self._attempt.save(self._attempt.statement("put_artifact", name=name, data=data))

    async def artifact(self, name: str) -> bytes | None:
        rows = await self._attempt.unfenced(self._attempt.statement("artifact", name=name))
        return bytes(rows[0]["data"]) if rows else None

    async def use_store(self, ops: Sequence[Op], index: Index | None) -> list[Result]:
        """As in the stock store, a batch reads before it writes."""
        self._attempt.refuse_if_over()
        root = root_of(self._attempt.job.options.get(STORE_OF))
        found = [await store.read(self._attempt.unfenced, op, index, root) for op in ops]
        if writes := store.writes(ops, root):
            await self._attempt.save(*writes)
        return found

    async def earlier_jobs(self, limit: int) -> list[EarlierJob]:
        rows = await self._attempt.unfenced(self._attempt.statement("earlier_jobs", limit=limit))
        shown = (shown_job(as_read(row)) for row in rows)
        return [EarlierJob(each["input"], each["result"]) for each in shown]

    async def has_document(self, source: str | None) -> bool:
        return bool(await self._library("any_document", sources=[source] if source else []))

    async def search(self, queries: Sequence[Query], sources: Sequence[str], model: str | None) -> list[list[Hit]]:
        search = Search(queries, self._attempt.job.collection, sources, model, self._found)
        hits, found = search.read(await self._library("search", **search.params))
        if len(queries) > 1:
            self._found = found
        return hits

    async def leading_passages(self, sources: Sequence[str], limit: int) -> list[Hit]:
        return [Hit(**row) for row in await self._library("leading_passages", sources=list(sources), limit=limit)]

    async def passages(self, sources: Sequence[str], limit: int, start: int) -> list[Hit]:
        rows = await self._library("passages", sources=list(sources), limit=limit, start=start)
        return [Hit(**row) for row in rows]

    async def _library(self, name: str, **params: Any) -> list[DictRow]:
        return await self._attempt.unfenced(
            (LIBRARY_SQL[name], clean({"collection": self._attempt.job.collection, **params}))
        )
