"""Searches wherever the job may look, and ranks what is found for each query."""

import asyncio
import zlib
from collections.abc import Container, Coroutine, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any, Literal, TypeVar

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.base.markdown import is_web_address
from copydesk_core.base.text import clean
from copydesk_core.content.article import Passage
from copydesk_core.library.citable import of_document, of_hit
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
"""The best first. A score of about 1 means that a passage has all of the query's words."""
Page = list[Passage]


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


def digest(passage: Passage) -> str:
    return f"{zlib.crc32(passage['text'].encode()):x}"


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


async def rank_library(kit: Kit, where: Origins, limits: Mapping[str, int]) -> dict[str, Ranking]:
    """`limits` has each query, with how many passages it may find."""
    if not where.library:
        return {}
    found = await kit.library.search_each(limits, sources=where.documents)
    return {query: [(of_hit(hit), hit.score) for hit in hits] for query, hits in found.items()}


async def rank_pages(kit: Kit, pages: Iterable[Page], limits: Mapping[str, int]) -> dict[str, Ranking]:
    if not (passages := [passage for page in pages for passage in page[:MAX_PAGE_PASSAGES]]):
        return {}
    texts = [f"{each['title']} {each.get('heading', '')} {each['text']}" for each in passages]
    ranked = await kit.research.pool.run(rank, texts, list(limits), max(limits.values()), timeout=_CPU_SECONDS)
    return {
        query: [(passages[place], score) for place, score in best[: limits[query]]]
        for query, best in zip(limits, ranked, strict=True)
    }


async def named_pages(kit: Kit, where: Origins, language: str) -> tuple[list[Page], list[str]]:
    """With a note on each that could not be read."""
    notes: list[str] = []
    pages = await _together(_named_page(kit, url, language, notes) for url in where.urls)
    return list(filter(None, pages)), notes


async def found_pages(
    kit: Kit, where: Origins, searches: Sequence[str], language: str, known: Container[str] = ()
) -> list[Page]:
    """The leading results of these searches, but for the addresses that are `known`."""
    if not where.providers:
        return []
    lists = await _together(
        kit.research.search(query, providers=where.providers, language=language, limit=RESULTS_A_QUERY)
        for query in searches
    )
    distinct: dict[str, WebResult] = {}
    for result in in_turn(lists):
        if (address := result.url.partition("#")[0]) not in known:
            distinct.setdefault(address, result)
    results = list(distinct.values())[: max(PAGES_A_QUERY * len(searches), RESULTS_A_QUERY)]
    return list(filter(None, await _together(_result_page(kit, result, language) for result in results)))


async def _named_page(kit: Kit, url: str, language: str, notes: list[str]) -> Page:
    try:
        return _page(await kit.research.read(url, language), "page")
    except Unreadable as error:
        message = f"The source {url} could not be read: {error}"
        if error.passing and kit.job.attempts < kit.job.profile.max_attempts - 1:
            raise JobFailure(Code.NO_SOURCES, message, passing=True) from None
        notes.append(message)
        return []


async def _result_page(kit: Kit, result: WebResult, language: str) -> Page:
    private = await kit.research.needs_credentials(result.url) or None
    given = Document(result.url, result.title, [], private=private, date=result.date, publisher=result.publisher)
    if result.text:
        passages = await kit.research.pool.run(split, result.text, timeout=_CPU_SECONDS)
        return _page(replace(given, passages=passages), "page")
    try:
        read = await kit.research.read(result.url, language)
    except Unreadable:
        return _page(
            replace(given, passages=[("", result.snippet[:1000])] if result.snippet.strip() else []), "snippet"
        )
    return _page(replace(read, date=read.date or result.date, publisher=read.publisher or result.publisher), "page")


def _page(document: Document, kind: Literal["page", "snippet"]) -> Page:
    page: Page = clean(of_document(replace(document, title=document.title[:200]), kind))
    return page


def in_turn(lists: Iterable[Sequence[T]]) -> list[T]:
    return [item for items in zip_longest(*lists) for item in items if item is not None]


async def _together(calls: Iterable[Coroutine[Any, Any, T]]) -> list[T]:
    return await asyncio.gather(*calls)
