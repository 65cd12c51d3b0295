"""The document library, as the client offers it. Parsers and the HTTP client are slow to import, so they wait."""

import builtins
import logging
import os
from collections.abc import Callable, Iterable
from contextlib import aclosing, suppress
from itertools import chain
from pathlib import Path

from copydesk.embedded.servers import Servers
from copydesk.operations.blocking import finish
from copydesk_core.base.addresses import without_credentials
from copydesk_core.base.errors import BadInput, NotFound, Unavailable
from copydesk_core.base.markdown import is_web_address
from copydesk_core.base.text import clean
from copydesk_core.jobs.records import Hit
from copydesk_core.library.document import Document
from copydesk_core.library.intake import Intake
from copydesk_core.library.records import LoadReport, StoredDocument
from copydesk_core.library.store import LIBRARY_SQL, search_params
from copydesk_core.library.terms import MAX_QUERY
from copydesk_core.settings.loading import environment

MAX_HITS = 1000

log = logging.getLogger("copydesk")

PathLike = str | os.PathLike[str]
OnProgress = Callable[[LoadReport], object]


def check_name(collection: str) -> str:
    if not (0 < len(collection.strip()) == len(collection) <= 500 and collection.isprintable()):
        raise BadInput("A collection's name is 1 to 500 printable characters, with no space at either end.")
    return collection


class Library:
    def __init__(self, servers: Servers) -> None:
        self._servers = servers

    def add(
        self,
        *paths: PathLike | Iterable[PathLike],
        collection: str = "default",
        progress: OnProgress | None = None,
    ) -> LoadReport:
        """Copy files, folders and URLs into Postgres. What came from the same place before is replaced."""
        from copydesk.operations.documents import read_path, read_urls

        groups = ([path] if isinstance(path, str | os.PathLike) else path for path in paths)
        given = [os.fspath(path) for group in groups for path in group]
        local = [os.path.expanduser(path) for path in given if not is_web_address(path)]  # noqa: PTH111
        for path in local:
            if not os.path.exists(path):  # noqa: PTH110 (Path takes an empty name for the current folder.)
                shown = clean(without_credentials(path))
                raise BadInput(f"{shown!r} is not a file, a folder, or an address that starts with http.")
        loaded, progress = LoadReport(collection=check_name(collection)), progress or _ignore
        documents = chain(
            *(read_path(Path(path), loaded.left_out) for path in local),
            read_urls(list(filter(is_web_address, given)), self._servers.settings.allow_hosts, loaded.left_out),
        )
        if not self._store(documents, loaded, progress):
            raise _nothing_in(", ".join(map(without_credentials, given[:3])) or "an empty list", loaded)
        self._embed(None, loaded, progress)
        return loaded

    def sync(self, folder: PathLike) -> LoadReport:
        """Make a collection, named by the folder's absolute path, hold exactly the folder's documents."""
        from copydesk.operations.documents import read_path

        if not Path(folder).is_dir():
            raise BadInput(f"{folder} is not a folder. Sources are a folder of documents.")
        loaded = LoadReport(collection=self._collection_of(Path(folder)))
        if not (names := self._store(read_path(Path(folder), loaded.left_out), loaded, _ignore)):
            raise _nothing_in(str(folder), loaded)
        if gone := {document.source for document in self.list(collection=loaded.collection)} - names:
            # Another command may be loading the same folder.
            with suppress(NotFound):
                self.remove(*gone, collection=loaded.collection)
        self._embed(loaded.collection, loaded, _ignore)
        if loaded.embedding_problem:
            log.warning(loaded.embedding_problem)
        return loaded

    def search(self, query: str, *, limit: int = 10, collection: str | None = None) -> builtins.list[Hit]:
        """The best passages, best first. Without a collection, all are searched."""
        if not 1 <= limit <= MAX_HITS:
            raise BadInput(f"limit must be from 1 to {MAX_HITS}.")
        if len(query) > MAX_QUERY:
            raise BadInput(f"A query may have at most {MAX_QUERY:,} characters.")
        vector, model = self._embedded(clean(query))
        params = search_params(query, limit=limit, collection=collection, vector=vector, model=model)
        hits = [Hit(**row) for row in self._servers.database.run(LIBRARY_SQL["search"], **params)]
        if not hits:
            self._check(collection)
        return hits

    def list(self, *, collection: str | None = None) -> builtins.list[StoredDocument]:
        self._check(collection)
        return self._listed(collection, ())

    def remove(self, *sources: str, collection: str | None = None, all: bool = False) -> builtins.list[StoredDocument]:
        """Remove documents by the names that `list` shows, or `all` of one collection. Returns them."""
        if bool(sources) == all or (all and collection is None):
            raise BadInput("Name the documents to remove, or else ask for all of one collection.")
        self._check(collection)
        sources = tuple(map(without_credentials, sources))
        documents = self._listed(collection, sources)
        homes: dict[str, builtins.list[str]] = {source: [] for source in sources}
        for document in documents:
            homes.setdefault(document.source, []).append(document.collection)
        for source, names in homes.items():
            if not names:
                raise NotFound(f"No document is named {clean(source)!r}. See: copydesk library list")
            if len(names) > 1:
                raise BadInput(f"{source!r} is in several collections: {', '.join(names)}. Name one.")
        for name in {document.collection for document in documents}:
            self._servers.database.run(LIBRARY_SQL["remove_documents"], collection=name, sources=[*homes])
        return documents

    def _collection_of(self, folder: Path) -> str:
        return str(folder.resolve())

    def _store(self, documents: Iterable[tuple[str, Document]], loaded: LoadReport, progress: OnProgress) -> set[str]:
        """Take each document after its origin, and return their names."""
        intake = Intake(self._servers.database, loaded.collection)
        for origin, document in documents:
            try:
                name = intake.take(origin, document)
            except BadInput as error:
                loaded.left_out.append(str(error))
            else:
                self._count(loaded, origin, document, name, len(intake.taken))
                progress(loaded)
        intake.flush()
        return intake.taken

    @staticmethod
    def _count(loaded: LoadReport, origin: str, document: Document, name: str, total: int) -> None:
        loaded.documents = total
        if not f"/{document.source}".endswith(f"/{name}"):
            loaded.renamed[origin] = name

    def _embed(self, collection: str | None, loaded: LoadReport, progress: OnProgress) -> None:
        from copydesk_core.library.embeddings import ENTRY
        from copydesk_core.library.vectors import fill

        async def fill_in() -> None:
            async with aclosing(fill(self._servers.database, models[ENTRY], environment(), collection)) as parts:
                async for passages, tokens in parts:
                    loaded.embedded += passages
                    loaded.embedding_tokens += tokens
                    progress(loaded)

        models = self._servers.settings.models
        if ENTRY in models:
            try:
                finish(fill_in())
            except (BadInput, Unavailable) as error:
                loaded.embedding_problem = f"Some passages have no vector until they are added again. {error}"

    def _listed(self, collection: str | None, sources: Iterable[str]) -> builtins.list[StoredDocument]:
        rows = self._servers.database.run(LIBRARY_SQL["list_documents"], collection=collection, sources=[*sources])
        return [StoredDocument(**row) for row in rows]

    def _check(self, collection: str | None) -> None:
        """A mistyped name must not read as "nothing found"."""
        database = self._servers.database
        if collection is not None and not database.run(LIBRARY_SQL["any_document"], collection=collection, sources=[]):
            raise NotFound(f"No document is in a collection named {clean(collection)!r}. See: copydesk library list")

    def _embedded(self, query: str) -> tuple[builtins.list[float] | None, str | None]:
        from copydesk_core.library.embeddings import ENTRY, embed

        entry = self._servers.settings.models.get(ENTRY)
        if not entry or not query.strip():
            return None, None
        if not self._servers.database.run(LIBRARY_SQL["has_vectors"]):
            log.warning("Searching by words alone: the library has no vectors. `library add` makes them, in pgvector.")
            return None, None
        try:
            return finish(embed(entry, [query], environment())).vectors[0], entry.name
        except Unavailable as error:
            log.warning("Searching by words alone. %s", error)
            return None, None


def _ignore(loaded: LoadReport) -> None:
    pass


def _nothing_in(what: str, loaded: LoadReport) -> BadInput:
    return BadInput(" ".join([f"There is nothing to cite in {what}.", *loaded.left_out[:10]]))
