"""Searches wherever the job may look, and ranks what is found for each query."""

import asyncio
from collections.abc import Coroutine, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import Any, Literal, TypeVar

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.base.markdown import is_web_address
from copydesk_core.base.text import clean
from copydesk_core.content.article import Passage
from copydesk_core.library.citable import marked, of_hit
from copydesk_core.library.document import Document
from copydesk_core.library.passages import split
from copydesk_core.library.ranking import rank
from copydesk_worker import Kit, Unreadable, WebResult

T = TypeVar("T")

RESULTS_A_QUERY = 5
PAGES_A_QUERY = 3
MAX_PAGE_PASSAGES = 500
_CPU_SECONDS = 60

Ranking = list[tuple[Passage, float]]
"""The best first, with a score of 1."""


@dataclass(frozen=True)
class Origins:
    library: bool
    documents: list[str] = field(default_factory=list)
    """The library's documents to keep to."""
    urls: list[str] = field(default_factory=list)
    providers: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        named = [*self.documents, *self.urls]
        return ", ".join(named or ["the library"] * self.library + self.providers)[:300]


@dataclass
class Found:
    rankings: dict[str, Ranking]
    openings: list[Passage]
    """How the pages and the named documents begin: they were chosen, even if they share no word with a query."""
    notes: list[str]


async def origins(kit: Kit, sources: Sequence[str] = ()) -> Origins:
    if named := list(dict.fromkeys(sources)):
        documents = [source for source in named if await kit.library.has_document(source)]
        urls = [source for source in named if source not in documents]
        if unknown := [source for source in urls if not is_web_address(source)]:
            message = f"The source {unknown[0]!r} is neither an http(s) URL nor a name in `copydesk library list`."
            raise JobFailure(Code.NO_SOURCES, message)
        return Origins(bool(documents), documents, urls)
    profile, collection = kit.job.profile, kit.job.collection
    providers = [name for name in profile.search or [] if name != "library"]
    asked_for = "collection" in kit.job.options or "library" in (profile.search or ["library"])
    library = asked_for and await kit.library.has_document()
    if library or providers:
        return Origins(library, providers=providers)
    if profile.search is None and collection == "default":
        return Origins(False, providers=["wikipedia"])
    raise JobFailure(Code.NO_SOURCES, f"The collection {collection!r} is empty. Fill it with `copydesk library add`.")


async def gather(
    kit: Kit, where: Origins, *, searches: Sequence[str], queries: Sequence[str], language: str, limit: int
) -> Found:
    """`searches` go to the web's providers. `queries` rank passages, which costs no search."""
    found = Found({query: [] for query in queries}, [], [])
    if where.library:
        rankings = await _together(kit.library.search(each, limit=limit, sources=where.documents) for each in queries)
        for query, hits in zip(queries, rankings, strict=True):
            found.rankings[query] += [(of_hit(hit), hit.score / hits[0].score) for hit in hits]
        if where.documents:
            found.openings += map(of_hit, await kit.library.leading_passages(limit=limit, sources=where.documents))

    pages = await _together(_named_page(kit, url, language, found.notes) for url in where.urls)
    if where.providers:
        results = await _search(kit, searches, where.providers, language)
        pages += await _together(_result_page(kit, result, language) for result in results)
    entries = list(chain.from_iterable(pages))
    if entries:
        texts = [f"{passage['title']} {heading} {passage['text']}" for heading, passage in entries]
        ranked = await kit.research.pool.run(rank, texts, list(queries), limit, timeout=_CPU_SECONDS)
        for query, best in zip(queries, ranked, strict=True):
            found.rankings[query] += [(entries[place][1], score / best[0][1]) for place, score in best]
        found.openings += [passage for _, passage in _in_turn(pages)[:limit]]
    return found


async def _search(kit: Kit, searches: Sequence[str], providers: Sequence[str], language: str) -> list[WebResult]:
    lists = await _together(
        kit.research.search(query, providers=providers, language=language, limit=RESULTS_A_QUERY) for query in searches
    )
    distinct: dict[str, WebResult] = {}
    for result in _in_turn(lists):
        distinct.setdefault(result.url.partition("#")[0], result)
    return list(distinct.values())[: max(PAGES_A_QUERY * len(searches), RESULTS_A_QUERY)]


async def _named_page(kit: Kit, url: str, language: str, notes: list[str]) -> list[tuple[str, Passage]]:
    try:
        return _from_document(await kit.research.read(url, language), "page")
    except Unreadable as error:
        message = f"The source {url} could not be read: {error}"
        if error.passing and kit.job.attempts < kit.job.profile.max_attempts - 1:
            raise JobFailure(Code.NO_SOURCES, message, passing=True) from None
        notes.append(message)
        return []


async def _result_page(kit: Kit, result: WebResult, language: str) -> list[tuple[str, Passage]]:
    private = await kit.research.needs_credentials(result.url) or None
    if result.text:
        passages = await kit.research.pool.run(split, result.text, timeout=_CPU_SECONDS)
        return _from_document(Document(result.url, result.title, passages, private=private), "page")
    try:
        return _from_document(await kit.research.read(result.url, language), "page")
    except Unreadable:
        snippet = [("", result.snippet[:1000])] if result.snippet.strip() else []
        return _from_document(Document(result.url, result.title, snippet, private=private), "snippet")


def _from_document(document: Document, kind: Literal["page", "snippet"]) -> list[tuple[str, Passage]]:
    source, title = clean(document.source), clean(document.title[:200])
    return [
        (heading, marked(Passage(id=None, kind=kind, source=source, title=title, text=clean(text)), document.private))
        for heading, text in document.passages[:MAX_PAGE_PASSAGES]
    ]


def _in_turn(lists: Sequence[Sequence[T]]) -> list[T]:
    return [item for items in zip_longest(*lists) for item in items if item is not None]


async def _together(calls: Iterable[Coroutine[Any, Any, T]]) -> list[T]:
    return await asyncio.gather(*calls)
