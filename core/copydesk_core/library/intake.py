"""Takes documents into one collection: names them, skips the unchanged, and writes the rest in batches."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from copydesk_core.base.addresses import has_credentials, strip_credentials, without_credentials
from copydesk_core.base.errors import BadInput
from copydesk_core.base.postgres import Database
from copydesk_core.library.document import Document
from copydesk_core.library.store import LIBRARY_SQL, put

# Postgres indexes no key much longer.
MAX_NAME_BYTES = 2000

_PASSAGES_AT_ONCE = 2000


class Intake:
    """A document is known by its origin: a file's absolute path, or a URL without its credentials."""

    def __init__(self, database: Database, collection: str) -> None:
        self._database, self._collection = database, collection
        rows = database.run(LIBRARY_SQL["known_documents"], collection=collection)
        self._known = {row["origin"]: row for row in rows}
        self._origins = {row["source"]: row["origin"] for row in rows}
        self._pending: dict[str, Document] = {}
        self._pending_passages = 0
        self.taken: set[str] = set()
        """The names of the documents that were given, changed or not."""

    def take(self, origin: str, document: Document) -> str:
        """Return the name that it is stored under, which is not its `source` if another file has that."""
        if has_credentials(origin) or has_credentials(document.source):
            origin, source = without_credentials(origin), without_credentials(document.source)
            document = replace(document, source=source, title=strip_credentials(document.title), private=True)
        if has_credentials(document.address or ""):
            document = replace(document, address=None)
        if len(origin.encode()) > MAX_NAME_BYTES:
            raise BadInput(f"{origin[:80]}… has a name of more than {MAX_NAME_BYTES:,} bytes.")
        facts: dict[str, Any] = {name: getattr(document, name) for name in ("digest", "date", "publisher", "address")}
        facts |= {} if document.private is None else {"private": document.private}
        if origin not in self._known:
            self._follow_move(origin, document.source, facts["digest"])
        stored = self._known.get(origin) or {"source": self._free_name(origin, document.source)}
        source = str(stored["source"])
        self._known[origin], self._origins[source] = stored | facts, origin
        self.taken.add(source)
        if self._known[origin] != stored:
            self._pending[origin] = replace(document, source=source)
            self._pending_passages += len(document.passages)
        if self._pending_passages >= _PASSAGES_AT_ONCE:
            self.flush()
        return source

    def flush(self) -> None:
        if self._pending:
            put(self._database, self._collection, self._pending)
        self._pending, self._pending_passages = {}, 0

    def _follow_move(self, origin: str, source: str, digest: str) -> None:
        former = self._origins.get(source)
        if former and self._known[former]["digest"] == digest and not Path(former).exists():
            self._database.run(LIBRARY_SQL["move_document"], collection=self._collection, source=source, origin=origin)
            self._known[origin] = self._known.pop(former)

    def _free_name(self, origin: str, source: str) -> str:
        """Put the file's folders in front of its name, one by one, until no other document has it."""
        parts = origin.split("/")
        longer = ("/".join(parts[-depth:]) for depth in range(source.count("/") + 2, len(parts)))
        return next((name for name in (source, *longer) if name not in self._origins), origin)
