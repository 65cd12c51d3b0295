"""Stores documents as passages and the terms that find them."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from psycopg.errors import UniqueViolation

from copydesk_core.base.errors import Unavailable
from copydesk_core.base.postgres import Database
from copydesk_core.base.statements import load
from copydesk_core.library.document import Document
from copydesk_core.library.terms import MAX_QUERY, terms

LIBRARY_SQL = load(Path(__file__).parent.glob("*.sql"))


def search_params(
    query: str,
    *,
    limit: int,
    collection: str | None,
    sources: Sequence[str] = (),
    vector: Sequence[float] | None = None,
    model: str | None = None,
) -> dict[str, Any]:
    """For `LIBRARY_SQL["search"]`. `vector` is the query's embedding, and `model` the `name` of what made it."""
    return {
        "terms": terms(query[:MAX_QUERY]),
        "limit": limit,
        "collection": collection,
        "sources": list(sources),
        "vector": json.dumps(list(vector)) if vector else None,
        "model": model,
    }


def put(database: Database, collection: str, documents: Mapping[str, Document]) -> None:
    """Store documents in one transaction. Each key is an origin, and replaces what came from there before."""
    passages = [
        # A passage often says "it" where only the title names the subject.
        (origin, position, heading, text, terms(f"{document.title} {heading} {text}"))
        for origin, document in documents.items()
        for position, (heading, text) in enumerate(document.passages, 1)
    ]
    try:
        database.run(
            LIBRARY_SQL["put_documents"],
            collection=collection,
            origins=list(documents),
            sources=[document.source for document in documents.values()],
            titles=[document.title for document in documents.values()],
            digests=[document.digest for document in documents.values()],
            private=[document.private for document in documents.values()],
            dates=[document.date for document in documents.values()],
            publishers=[document.publisher for document in documents.values()],
            addresses=[document.address for document in documents.values()],
            passages=json.dumps(passages, ensure_ascii=False),
        )
    except UniqueViolation:
        raise Unavailable("Another command has just added a document of the same name. Add these again.") from None
