"""Routes for the library. They take text, never a path or an address for the server to read."""

import re
from typing import Annotated, Any

from fastapi import APIRouter, Depends
from pydantic import AfterValidator, Field

from copydesk.client.library import MAX_HITS, check_name
from copydesk.web.api.bodies import Given, read_large_json
from copydesk.web.api.dependencies import Desk
from copydesk.web.api.openapi import body
from copydesk_core.base.text import clean
from copydesk_core.base.validation import Closed, validate
from copydesk_core.jobs.records import Hit
from copydesk_core.library.dates import checked_date
from copydesk_core.library.document import ADDRESS, Document
from copydesk_core.library.intake import MAX_NAME_BYTES, Intake
from copydesk_core.library.records import LoadReport, StoredDocument

router = APIRouter(prefix="/v1/library")


def _indexable(name: str) -> str:
    if len(name.encode()) > MAX_NAME_BYTES:
        raise ValueError(f"is longer than {MAX_NAME_BYTES:,} bytes")
    return name


def _elsewhere(origin: str) -> str:
    if not re.match("[^/]+:", origin):
        raise ValueError("would be a path on the server. Put the machine in front, as in laptop:/notes/tea.md")
    return origin


Name = Annotated[str, Field(min_length=1), AfterValidator(clean), AfterValidator(_indexable)]
Heading = Annotated[str, Field(max_length=1000), AfterValidator(clean)]
Text = Annotated[str, Field(min_length=1, max_length=10_000), AfterValidator(clean)]


class NewDocument(Closed):
    origin: Annotated[Name, AfterValidator(_elsewhere)]
    """Where it is from: a URL, or such as `laptop:/notes/tea.md`. It replaces what came from there before."""
    source: Name
    """Its name in citations."""
    title: Heading
    passages: list[tuple[Heading, Text]] = Field(min_length=1)
    """Each is the heading that it stands under, and its text."""
    private: bool | None = None
    """For a page: whether it was read with credentials or from a private address."""
    date: Annotated[str, AfterValidator(checked_date)] | None = None
    """When it was published or last changed: 2024-03-05, 2024-03 or 2024."""
    publisher: Heading | None = None
    address: Annotated[str, Field(pattern=ADDRESS), AfterValidator(clean)] | None = None
    """Of the page that it is a copy of. Editors see it, and readers do not."""


class NewDocuments(Closed):
    collection: str = "default"
    documents: list[NewDocument]


class Within(Closed):
    collection: str | None = None
    """Null means every collection."""


class Search(Within):
    query: str
    limit: int = Field(default=10, ge=1, le=MAX_HITS)


class Removal(Within):
    sources: list[str] = []
    all: bool = False


@router.post("/documents", openapi_extra=body(NewDocuments))
def add_documents(desk: Desk, given: Annotated[Any, Depends(read_large_json, scope="function")]) -> list[str]:
    """Store documents that are already cut into passages. Returns the name that each is stored under."""
    order = validate(NewDocuments, given)
    intake = Intake(desk.database, check_name(order.collection))
    names = [intake.take(each.origin, Document(**each.model_dump(exclude={"origin"}))) for each in order.documents]
    intake.flush()
    return names


@router.post("/embed", openapi_extra=body(Within, required=False))
def embed_documents(desk: Desk, given: Given) -> LoadReport:
    """Give a vector to each passage that lacks one, if the server has an embedding model."""
    collection = validate(Within, given).collection
    loaded = LoadReport(collection=clean(collection or ""))
    desk.library._embed(collection, loaded, lambda _: None)
    return loaded


@router.get("/documents")
def list_documents(desk: Desk, collection: str | None = None) -> list[StoredDocument]:
    return desk.library.list(collection=collection)


@router.post("/search", openapi_extra=body(Search))
def search_library(desk: Desk, given: Given) -> list[Hit]:
    """The best passages, best first."""
    return desk.library.search(**dict(validate(Search, given)))


@router.post("/remove", openapi_extra=body(Removal))
def remove_documents(desk: Desk, given: Given) -> list[StoredDocument]:
    """Remove documents by name, or `all` of one collection. Returns them."""
    order = validate(Removal, given)
    return desk.library.remove(*order.sources, collection=order.collection, all=order.all)
