"""What the library reports."""

from datetime import datetime

from pydantic import BaseModel


class StoredDocument(BaseModel):
    collection: str
    source: str
    """Its name, in citations and in a job's `sources`."""
    title: str
    origin: str
    """The absolute path or the URL that it was read from."""
    passages: int
    added_at: datetime


class LoadReport(BaseModel):
    """What came of adding documents."""

    collection: str
    """A job with `options={"collection": ...}` reads only this collection."""
    documents: int = 0
    """How many went in, or were there already."""
    left_out: list[str] = []
    """A sentence about each file or page that could not be used."""
    renamed: dict[str, str] = {}
    """The name given to each file whose own name another document has."""
    embedded: int = 0
    """Passages that were given a vector."""
    embedding_tokens: int = 0
    embedding_problem: str | None = None
    """Why some passages have no vector yet. Their words find them all the same."""
