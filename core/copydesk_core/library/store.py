"""Stores documents as passages and the terms that find them."""

import json
from collections.abc import Mapping
from pathlib import Path

from psycopg.errors import UniqueViolation

from copydesk_core.base.errors import Unavailable
from copydesk_core.base.postgres import Connection, Database
from copydesk_core.base.statements import load
from copydesk_core.library.document import Document
from copydesk_core.library.stems import languages_of, stems
from copydesk_core.library.terms import terms

LIBRARY_SQL = load(Path(__file__).parent.glob("*.sql"))


def put(database: Database, collection: str, documents: Mapping[str, Document]) -> None:
    """Store documents in one transaction. Each key is an origin, and replaces what came from there before."""
    passages = [
        (origin, position, *passage, words)
        for origin, document in documents.items()
        for position, (passage, words) in enumerate(
            zip(document.passages, _indexed(document.title, document.passages), strict=True), 1
        )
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


def index_again(connection: Connection) -> None:
    """For a migration, after a change to how terms are made."""
    connection.execute(LIBRARY_SQL["lock_collections"])
    changed = 0
    with connection.cursor("documents_to_index") as documents:
        documents.itersize = 10
        for each in documents.execute(LIBRARY_SQL["documents_to_index"]):
            words = _indexed(each["title"], list(zip(each["headings"], each["texts"], strict=True)))
            changed += connection.execute(LIBRARY_SQL["set_terms"], {"ids": each["ids"], "words": words}).rowcount
    if changed:
        connection.execute(LIBRARY_SQL["rebuild_postings"])


def _indexed(title: str, passages: list[tuple[str, str]]) -> list[str]:
    languages = languages_of(" ".join(text for _, text in passages))
    # A passage often says "it" where only the title names the subject.
    wholes = (f"{title} {heading} {text}" for heading, text in passages)
    return [" ".join([terms(whole), *(stem for stem, _ in stems(whole, languages))]) for whole in wholes]
