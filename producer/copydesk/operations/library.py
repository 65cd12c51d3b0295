"""The document library. It takes documents that are already read: no operation opens a file or a page."""

import asyncio
import logging
import re
from collections.abc import Callable, Coroutine, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from typing import Any, TypeVar

from copydesk.operations.access import admin, editor, viewer
from copydesk.operations.context import Context
from copydesk.schemas.bodies import MAX_HITS
from copydesk_core.base.addresses import without_credentials
from copydesk_core.base.errors import BadInput, NotFound, Unavailable
from copydesk_core.base.text import clean
from copydesk_core.jobs.records import Hit
from copydesk_core.library.document import Document
from copydesk_core.library.intake import Intake
from copydesk_core.library.records import LoadReport, StoredDocument
from copydesk_core.library.search import Query, Search
from copydesk_core.library.store import LIBRARY_SQL
from copydesk_core.library.terms import MAX_QUERY
from copydesk_core.settings.loading import environment
from copydesk_core.settings.scope import ScopedSettings

log = logging.getLogger("copydesk")

T = TypeVar("T")

Documents = Iterable[tuple[str, Document]]
"""Each after its origin."""
Stored = Iterator[tuple[str, Document, str]]
"""Each between its origin and the name that it is stored under."""
OnProgress = Callable[[LoadReport], object]


def check_name(collection: str) -> str:
    if not (0 < len(collection.strip()) == len(collection) <= 500 and collection.isprintable()):
        raise BadInput("A collection's name is 1 to 500 printable characters, with no space at either end.")
    return collection


@editor
def store(context: Context, collection: str, documents: Documents, left_out: list[str]) -> Stored:
    """What came from the same origin before is replaced. The last ones are written when the iterator ends."""
    if not context.caller.local:
        documents = list(documents)
        if not all(re.match("[^/]+:", origin) for origin, _ in documents):
            advice = "Put the machine in front, as in laptop:/notes/tea.md"
            raise BadInput(f"origin: would be a path on the server. {advice}")
    _reachable(context, collection)
    intake = Intake(context.database, check_name(collection))
    for origin, document in documents:
        try:
            yield origin, document, intake.take(origin, document)
        except BadInput as error:
            left_out.append(str(error))
    intake.flush()


@editor
def embed(context: Context, collection: str | None = None, progress: OnProgress = lambda _: None) -> LoadReport:
    """Give a vector to each passage that lacks one, if there is an embedding model."""
    from copydesk_core.library.embeddings import ENTRY  # Its HTTP client is slow to import.
    from copydesk_core.library.vectors import fill

    async def fill_in() -> None:
        for name in names:
            async with aclosing(fill(context.database, models[ENTRY], environment(), name)) as parts:
                async for passages, tokens in parts:
                    report.embedded += passages
                    report.embedding_tokens += tokens
                    progress(report)

    names = _reachable(context, collection)
    report, models = LoadReport(collection=clean(collection or "")), context.settings.models
    if ENTRY in models:
        try:
            finish(fill_in())
        except (BadInput, Unavailable) as error:
            report.embedding_problem = f"Some passages have no vector until they are added again. {error}"
    return report


@viewer
def search(context: Context, query: str, *, limit: int = 10, collection: str | None = None) -> list[Hit]:
    """The best passages, best first. Without a collection, all are searched."""
    if not 1 <= limit <= MAX_HITS:
        raise BadInput(f"limit must be from 1 to {MAX_HITS}.")
    if len(query) > MAX_QUERY:
        raise BadInput(f"A query may have at most {MAX_QUERY:,} characters.")
    names, hits = _reachable(context, collection), []
    vector, model = _embedded(context, clean(query))
    for name in names:
        asked = Search([Query(query, limit, vector or ())], name, model=model)
        (found,), _ = asked.read(context.database.run(LIBRARY_SQL["search"], **asked.params))
        hits += found
    if not hits:
        _check(context, collection)
    return sorted(hits, key=lambda hit: -hit.score)[:limit]


@viewer
def listed(context: Context, *, collection: str | None = None) -> list[StoredDocument]:
    """The documents, with the names that a job's `sources` takes."""
    return _documents(context, collection, [])


@viewer
def collections_in_use(context: Context) -> dict[str, list[str]]:
    """Those that profiles read, each with the names of these."""
    settings, readers = context.settings, dict[str, list[str]]()
    for name in context.profiles:
        readers.setdefault(settings.profile(name).collection, []).append(name)
    return readers


@admin
def remove(context: Context, sources: Sequence[str], collection: str | None, all: bool) -> list[StoredDocument]:
    """Remove documents by name, or `all` of one collection. Returns them."""
    if bool(sources) == all or (all and collection is None):
        raise BadInput("Name the documents to remove, or else ask for all of one collection.")
    homes: dict[str, list[str]] = {without_credentials(source): [] for source in sources}
    documents = _documents(context, collection, [*homes])
    for document in documents:
        homes.setdefault(document.source, []).append(document.collection)
    for source, names in homes.items():
        if not names:
            raise NotFound(f"No document is named {clean(source)!r}. See: copydesk library list")
        if len(names) > 1:
            raise BadInput(f"{source!r} is in several collections: {', '.join(names)}. Name one.")
    for name in {document.collection for document in documents}:
        context.database.run(LIBRARY_SQL["remove_documents"], collection=name, sources=[*homes])
    return documents


def finish(coroutine: Coroutine[Any, Any, T]) -> T:
    """Like `asyncio.run`, which refuses a thread that has a running loop, as a notebook's has."""
    if asyncio._get_running_loop() is None:
        return asyncio.run(coroutine)
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def _documents(context: Context, collection: str | None, sources: list[str]) -> list[StoredDocument]:
    names, run = _reachable(context, collection), context.database.run
    _check(context, collection)
    lists = (run(LIBRARY_SQL["list_documents"], collection=name, sources=sources) for name in names)
    return [StoredDocument(**row) for rows in lists for row in rows]


def _reachable(context: Context, collection: str | None) -> Sequence[str | None]:
    """None stands for all, which for a key that is kept to some profiles are the collections of those."""
    if not isinstance(settings := context.settings, ScopedSettings):
        return [collection]
    if collection is None:
        return sorted(settings.collections)
    if fault := settings.collection_problem(clean(collection)):
        raise NotFound(f"For this key, that is an {fault}")
    return [collection]


def _check(context: Context, collection: str | None) -> None:
    """A mistyped name must not read as "nothing found"."""
    database = context.database
    if collection is not None and not database.run(LIBRARY_SQL["any_document"], collection=collection, sources=[]):
        raise NotFound(f"No document is in a collection named {clean(collection)!r}. See: copydesk library list")


def _embedded(context: Context, query: str) -> tuple[list[float] | None, str | None]:
    from copydesk_core.library import embeddings

    entry = context.settings.models.get(embeddings.ENTRY)
    if not entry or not query.strip():
        return None, None
    if not context.database.run(LIBRARY_SQL["has_vectors"]):
        log.warning("Searching by words alone: the library has no vectors. `library add` makes them, in pgvector.")
        return None, None
    try:
        return finish(embeddings.embed(entry, [query], environment())).vectors[0], entry.name
    except Unavailable as error:
        log.warning("Searching by words alone. %s", error)
        return None, None
