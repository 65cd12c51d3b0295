"""The running job's part of the library, as the kit offers it."""

from collections.abc import Sequence
from functools import partial

from langchain_core.retrievers import BaseRetriever

from copydesk_core.base.addresses import strip_credentials, without_credentials
from copydesk_core.base.text import clean
from copydesk_core.jobs.records import Hit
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
        data, text = job_context().data, clean(query)[:MAX_QUERY].strip()
        names = list(map(without_credentials, sources))
        if self._vectors and by_meaning and text and await self.has_document():
            vector = await self._vectors.of(current(), text)
            return _shown(await data.search(text, limit, names, vector, self._vectors.model.name))
        return _shown(await data.search(text, limit, names))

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


def _shown(hits: list[Hit]) -> list[Hit]:
    """Passages that version 0.1.0 stored, or that the API was sent, have their addresses whole."""
    return [Hit(**strip_credentials(hit.model_dump())) if _may_have_credentials(hit) else hit for hit in hits]


def _may_have_credentials(hit: Hit) -> bool:
    """Those are a login or a parameter."""
    text = " ".join([each for each in vars(hit).values() if type(each) is str])
    return ("@" in text or "=" in text) and ("://" in text or "?" in text)
