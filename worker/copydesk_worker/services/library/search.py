"""The running job's part of the library, as the kit offers it."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial

from langchain_core.retrievers import BaseRetriever

from copydesk_core.base.addresses import strip_credentials, without_credentials
from copydesk_core.base.text import clean
from copydesk_core.jobs.records import Hit
from copydesk_core.library.search import Query
from copydesk_core.library.terms import MAX_QUERY
from copydesk_worker.context import current, job_context
from copydesk_worker.services.library.embeddings import QueryVectors
from copydesk_worker.services.library.retriever import LibraryRetriever


class Library:
    def __init__(self, vectors: QueryVectors | None = None) -> None:
        self._vectors = vectors

    async def search(
        self, query: str, *, limit: int = 10, sources: Sequence[str] = (), by_meaning: bool = True
    ) -> list[Hit]:
        """The best passages in the job's documents, or in those of them that `sources` names.

        With `by_meaning=False` only words count, and no embedding model is paid."""
        return (await self.search_each({query: limit}, sources=sources, by_meaning=by_meaning))[query]

    async def search_each(
        self, limits: Mapping[str, int], *, sources: Sequence[str] = (), by_meaning: bool = True
    ) -> dict[str, list[Hit]]:
        """`search` for each query, with its own limit. Together they cost Postgres much less than one by one."""
        queries = [Query(clean(query)[:MAX_QUERY].strip(), limit) for query, limit in limits.items()]
        model = None
        if (
            (vectors := self._vectors)
            and by_meaning
            and any(each.text for each in queries)
            and await self.has_document()
        ):
            queries, model = await asyncio.gather(*(_embedded(each, vectors) for each in queries)), vectors.model.name
        found = await job_context().data.search(queries, list(map(without_credentials, sources)), model)
        return dict(zip(limits, map(_shown, found), strict=True))

    def as_retriever(self, k: int = 4, *, sources: Sequence[str] = (), by_meaning: bool = True) -> BaseRetriever:
        """`search` as a LangChain retriever of `k` passages. It can be made while a graph is built."""
        return LibraryRetriever(search=partial(self.search, sources=sources, by_meaning=by_meaning), k=k)

    async def leading_passages(self, *, limit: int = 10, sources: Sequence[str] = ()) -> list[Hit]:
        """The first passage of each document, then the second of each, and so on."""
        return _shown(await job_context().data.leading_passages(list(map(without_credentials, sources)), limit))

    async def passages(self, sources: Sequence[str], limit: int, start: int = 1) -> list[Hit]:
        """These documents, one after another, each in its own order: `limit` passages from the position `start`."""
        names = list(dict.fromkeys(map(without_credentials, sources)))
        return _shown(await job_context().data.passages(names, limit, start)) if names else []

    async def has_document(self, source: str | None = None) -> bool:
        """Whether the job can read the document of this name or, given no name, any at all."""
        return await job_context().data.has_document(source and without_credentials(source))


async def _embedded(query: Query, vectors: QueryVectors) -> Query:
    return query._replace(vector=await vectors.of(current(), query.text)) if query.text else query


def _shown(hits: list[Hit]) -> list[Hit]:
    """Passages that version 0.1.0 stored, or that the API was sent, have their addresses whole."""
    return list(map(_without_credentials, hits))


def _without_credentials(hit: Hit) -> Hit:
    texts = ((name, text) for name, text in vars(hit).items() if type(text) is str)
    changed = {name: plain for name, text in texts if (plain := strip_credentials(text)) != text}
    return hit.model_copy(update=changed) if changed else hit
