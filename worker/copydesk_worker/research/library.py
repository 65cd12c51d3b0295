"""The running job's part of the library, as the kit offers it."""

from collections.abc import Sequence

from copydesk_core.library.terms import MAX_QUERY
from copydesk_core.records import Hit
from copydesk_core.text import clean
from copydesk_worker.context import current
from copydesk_worker.research.vectors import QueryVectors


class Library:
    def __init__(self, vectors: QueryVectors | None = None) -> None:
        self._vectors = vectors

    async def search(self, query: str, *, limit: int = 10, sources: Sequence[str] = ()) -> list[Hit]:
        """The best passages in the job's documents, or in those of them that `sources` names."""
        run, text = current(), clean(query)[:MAX_QUERY].strip()
        if self._vectors and text and await self.has_document():
            return await run.search(text, limit, sources, await self._vectors.of(run, text), self._vectors.model.name)
        return await run.search(text, limit, sources)

    async def leading_passages(self, *, limit: int = 10, sources: Sequence[str] = ()) -> list[Hit]:
        """The first passage of each document, then the second of each, and so on."""
        return await current().leading_passages(sources, limit)

    async def has_document(self, source: str | None = None) -> bool:
        """Whether the job can read the document of this name or, given no name, any at all."""
        return await current().has_document(source)
