"""The bodies that the HTTP API and the remote client exchange, other than records."""

from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, BeforeValidator, Field

from copydesk_core.base.validation import Closed
from copydesk_core.jobs.budgets import Budget, from_text
from copydesk_core.jobs.records import Batch
from copydesk_core.ledger.submit import BatchOptions

T = TypeVar("T")

MAX_WAIT_SECONDS = 300
MAX_PAGE = 200
MAX_IDS = 10_000


class Page(BaseModel, Generic[T]):
    items: list[T]
    next_cursor: str | None
    """Null on the last page."""


class NewBatch(BatchOptions):
    jobs: list[Any] = Field(json_schema_extra={"items": {"$ref": "#/components/schemas/NewJob"}, "minItems": 1})
    places: list[str] | None = None
    """What errors call each job, such as "row 7"."""
    cells: list[dict[str, Any]] | None = None
    """Each job's row as it was typed, for the results."""


class Upload(Closed):
    file: Any = Field(json_schema_extra={"type": "string", "format": "binary"})
    """Its name's extension says what kind of file it is."""
    name: str | None = None
    budget: str | None = None
    callback_url: str | None = None
    again: bool = False
    """Also queue the rows that are known from an earlier submit."""
    limit: int | None = None
    profile: str | None = None
    """For the rows that name none."""
    sheet: str | None = None
    """Of a workbook. The default is its first with a table."""
    encoding: str | None = None
    timezone: str | None = None
    """Of the times that name none. The default is the server's."""


class Submitted(Batch):
    notes: list[str]
    """About an uploaded file, such as the columns that are not fields."""


class Resume(Closed):
    budget: Annotated[Budget | None, BeforeValidator(from_text)] = None
    """The new total, not an amount to add."""


class Retry(Closed):
    refresh_profile: bool = False


class Reply(Closed):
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


class Ids(Closed):
    ids: list[str] = Field(max_length=MAX_IDS)
