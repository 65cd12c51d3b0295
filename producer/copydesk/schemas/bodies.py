"""The bodies that the HTTP API and the remote client exchange, other than records."""

from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, model_validator

from copydesk.schemas import repeated_cells
from copydesk_core.base.text import clean
from copydesk_core.base.validation import Closed, Listing
from copydesk_core.content.inputs import MAX_PLANNED_TOPICS, PLANNED_TOPICS, ArticleInput
from copydesk_core.jobs.batches import BatchOptions
from copydesk_core.jobs.budgets import Budget, from_text
from copydesk_core.jobs.records import Batch
from copydesk_core.jobs.spec import MAX_COLUMNS, JobSpec
from copydesk_core.library.dates import checked_date
from copydesk_core.library.document import ADDRESS
from copydesk_core.library.intake import MAX_NAME_BYTES

T = TypeVar("T")

MAX_PAGE = 200
PAGE_BYTES = 16 * 2**20
MAX_IDS = 10_000
MAX_HITS = 1000
MAX_COUNT = 100_000
# The most that a file may hold, with room for the headers and fences that its passages repeat.
_MAX_CHARACTERS = 12_000_000

Cursor = Annotated[str, Field(pattern="^[0-9]{1,18}$", description="The `next_cursor` of the page before.")]
Count = Annotated[int, Field(ge=1, le=MAX_COUNT)]
Limit = Annotated[int, Field(ge=1, le=MAX_PAGE)]


class Page(BaseModel, Generic[T]):
    items: list[T]
    next_cursor: str | None
    """Null on the last page."""


class Progress(BaseModel):
    settled: bool
    """Nothing is queued or running."""
    last_event: int
    """The number of a job's newest event."""


def _with_an_articles_fields(schema: dict[str, Any]) -> None:
    schema["properties"] |= ArticleInput.model_json_schema()["properties"]
    schema["examples"] = [{"topic": "How matcha is made"}]


class NewJob(JobSpec):
    """The workflow's input goes in `input`, or beside the other fields. An article needs a `topic`."""

    model_config = ConfigDict(extra="allow", json_schema_extra=_with_an_articles_fields)


# What a job may hold depends on its workflow, so submitting checks it.
JobFields = Annotated[Any, PlainValidator(lambda fields: fields, json_schema_input_type=NewJob)]


class NewBatch(BatchOptions):
    jobs: list[JobFields] = Field(json_schema_extra={"minItems": 1})
    places: Listing[str] | None = None
    """What errors call each job, such as "row 7"."""
    cells: Listing[dict[str, Any]] | None = None
    """Each job's row as it was typed, for the results."""
    cells_in_jobs: dict[str, Annotated[tuple[str, ...], Field(min_length=1, max_length=2)]] = Field(
        default_factory=dict, max_length=MAX_COLUMNS
    )
    """For the cells that a row leaves out because its job has them: by column, where, as `["metadata", "Owner"]`."""

    @model_validator(mode="after")
    def _with_all_cells(self) -> Self:
        if len(set(self.cells_in_jobs.values())) < len(self.cells_in_jobs):
            raise ValueError("cells_in_jobs gives two columns the same place")
        repeated_cells.put_back(self.jobs, self.cells or [], self.cells_in_jobs)
        return self

    def as_sent(self) -> dict[str, Any]:
        cells, paths = repeated_cells.left_out(self.jobs, self.cells) if self.cells else (self.cells, {})
        return dict(self) | {"cells": cells, "cells_in_jobs": paths}


class Submitted(Batch):
    notes: list[str]
    """About an uploaded file, such as the columns that are not fields."""


class OldJobs(Closed):
    days: float = Field(ge=0, le=36_500)
    """How long ago they finished, at least."""
    with_posts: bool = False
    """Also articles that have a post on a site. The posts stay."""
    dry_run: bool = False
    """Only count them."""


class Resume(Closed):
    budget: Annotated[Budget | None, BeforeValidator(from_text)] = None
    """The new total, not an amount to add."""


class Retry(Closed):
    refresh_profile: bool = False


class Answer(Closed):
    value: Any
    """What the job's `interrupt()` returns."""
    interrupt: str | None = None
    """Needed if the job has several."""
    hold: int | None = None
    """The job's, as it was read. With it, a reply that is sent twice cannot answer the next question."""


class Replay(Retry):
    step: str | int
    """Its name, or its place among the job's steps, from 1."""


class Approval(Closed):
    hold: int | None = None
    """The job's, as it was read. With it, a decision that is sent twice cannot decide on the next draft."""


class Rejection(Approval):
    note: str | None = None


class Revision(Approval):
    note: str


class Edit(Approval):
    text: str
    """Markdown, with the citations numbered as in the result. For an outline, one heading a line."""


class Publishing(Closed):
    site: str | None = None
    live: bool | None = None
    """Without it, the profile's `publish`."""
    force: bool = False
    """Overwrite a post that was edited on the site."""


class Translation(Closed):
    profile: str | None = None
    """Without it, the article's own."""
    language: str | None = None
    site: str | None = None
    """Without these two, the profile's."""
    again: bool = False
    """Even if it has been made before, or the site has a post like it."""


class Refreshing(Closed):
    target: str
    """The post's address, or the id of the job that wrote it."""
    site: str | None = None
    profile: str | None = None
    note: str | None = None
    """What to look at."""


class Syncing(Closed):
    site: str
    full: bool = False


class Auditing(Closed):
    site: str
    limit: Count | None = None
    """The most posts. Those come first that have waited longest for an audit."""
    profile: str | None = None
    no_model: bool = False
    """Check no claims, which is free."""
    budget: Annotated[Budget | None, BeforeValidator(from_text)] = None


class Planning(Closed):
    site: str
    theme: str | None = None
    count: int = Field(default=PLANNED_TOPICS, ge=1, le=MAX_PLANNED_TOPICS)
    profile: str | None = None
    """Without it, the one that has the site."""


class Ids(Closed):
    ids: list[str] = Field(max_length=MAX_IDS)


def _indexable(name: str) -> str:
    if len(name.encode()) > MAX_NAME_BYTES:
        raise ValueError(f"is longer than {MAX_NAME_BYTES:,} bytes")
    return name


def _not_too_long(passages: list[tuple[str, str]]) -> list[tuple[str, str]]:
    if sum(len(text) for _, text in passages) > _MAX_CHARACTERS:
        raise ValueError(f"hold more than {_MAX_CHARACTERS:,} characters. Split the document")
    return passages


Name = Annotated[str, Field(min_length=1), AfterValidator(clean), AfterValidator(_indexable)]
Heading = Annotated[str, Field(max_length=1000), AfterValidator(clean)]
Text = Annotated[str, Field(min_length=1, max_length=10_000), AfterValidator(clean)]


class NewDocument(Closed):
    origin: Name
    """Where it is from: a URL, or such as `laptop:/notes/tea.md`. It replaces what came from there before."""
    source: Name
    """Its name in citations."""
    title: Heading
    passages: Annotated[Listing[tuple[Heading, Text]], Field(min_length=1), AfterValidator(_not_too_long)]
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
    documents: Listing[NewDocument]


class Within(Closed):
    collection: str | None = None
    """Null means every collection."""


class Search(Within):
    query: str
    limit: int = Field(default=10, ge=1, le=MAX_HITS)


class Removal(Within):
    sources: list[str] = []
    all: bool = False
