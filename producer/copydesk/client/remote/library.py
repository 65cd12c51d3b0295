"""The library of a server. Documents are read here and sent as passages, so the server opens no file and no page."""

import builtins
import socket
from collections.abc import Iterable, Iterator
from pathlib import Path

from copydesk.client.library import Library, OnProgress
from copydesk.client.remote.http_transport import Link
from copydesk.embedded.servers import Servers
from copydesk_core.base.errors import Unavailable
from copydesk_core.base.markdown import is_web_address
from copydesk_core.jobs.records import Hit
from copydesk_core.library.document import Document
from copydesk_core.library.records import LoadReport, StoredDocument

# Most requests then pass a proxy that allows 1 MB, as nginx does by default.
_CHARACTERS_AT_ONCE = 200_000


class RemoteLibrary(Library):
    def __init__(self, servers: Servers, link: Link) -> None:
        super().__init__(servers)
        self._link = link

    def search(self, query: str, *, limit: int = 10, collection: str | None = None) -> builtins.list[Hit]:
        return self._link.post(list[Hit], "/library/search", {"query": query, "limit": limit, "collection": collection})

    def list(self, *, collection: str | None = None) -> builtins.list[StoredDocument]:
        return self._link.get(list[StoredDocument], "/library/documents", collection=collection)

    def remove(self, *sources: str, collection: str | None = None, all: bool = False) -> builtins.list[StoredDocument]:
        order = {"sources": sources, "collection": collection, "all": all}
        return self._link.post(list[StoredDocument], "/library/remove", order)

    def _collection_of(self, folder: Path) -> str:
        return _on_this_machine(super()._collection_of(folder))

    def _store(self, documents: Iterable[tuple[str, Document]], loaded: LoadReport, progress: OnProgress) -> set[str]:
        taken: set[str] = set()
        for part in _parts(documents):
            sent = [_as_sent(origin, document) for origin, document in part]
            names = self._link.post(
                list[str], "/library/documents", {"collection": loaded.collection, "documents": sent}
            )
            for (origin, document), name in zip(part, names, strict=True):
                taken.add(name)
                self._count(loaded, origin, document, name, len(taken))
            progress(loaded)
        return taken

    def _embed(self, collection: str | None, loaded: LoadReport, progress: OnProgress) -> None:
        try:
            done = self._link.post(LoadReport, "/library/embed", {"collection": collection})
        except Unavailable as error:
            loaded.embedding_problem = f"Some passages may have no vector until they are added again. {error}"
        else:
            loaded.embedded, loaded.embedding_tokens = done.embedded, done.embedding_tokens
            loaded.embedding_problem = done.embedding_problem


def _as_sent(origin: str, document: Document) -> dict[str, object]:
    fields = {name: value for name, value in vars(document).items() if name != "links" and value is not None}
    return {"origin": _on_this_machine(origin), **fields}


def _on_this_machine(place: str) -> str:
    """Two laptops may have different files at one path."""
    return place if is_web_address(place) else f"{socket.gethostname()}:{place}"


def _parts(documents: Iterable[tuple[str, Document]]) -> Iterator[list[tuple[str, Document]]]:
    part: list[tuple[str, Document]] = []
    size = 0
    for origin, document in documents:
        part.append((origin, document))
        size += len(origin) + sum(len(heading) + len(text) for heading, text in document.passages)
        if size >= _CHARACTERS_AT_ONCE:
            yield part
            part, size = [], 0
    if part:
        yield part
