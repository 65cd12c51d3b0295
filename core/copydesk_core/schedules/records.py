"""A schedule as it is added, and as it is read back."""

from datetime import datetime
from typing import Annotated, Any, Literal, NamedTuple, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from copydesk_core.base.validation import Closed, Listing, Moment, url_with
from copydesk_core.jobs.budgets import Budget, from_text
from copydesk_core.jobs.spec import MAX_COLUMNS, MAX_ROWS, CallbackUrl
from copydesk_core.schedules.times import Times, checked_cron

Kind = Literal["jobs", "watch", "feed", "audit"]

AUDITED_POSTS = 20
REFRESHES = 3

_OPTIONS: dict[Kind, set[str]] = {
    "jobs": {"places", "cells", "columns", "again", "new_thread", "limit", "callback_url"},
    "watch": {"sheet", "encoding", "limit", "callback_url"},
    "feed": {"backlog", "limit", "callback_url"},
    "audit": {"posts", "limit"},
}

_Name = Annotated[str, Field(min_length=1, max_length=200)]


class Rows(NamedTuple):
    """Jobs, with what a batch file says of them."""

    jobs: list[dict[str, Any]]
    places: list[str] | None = None
    cells: list[dict[str, Any]] | None = None
    columns: list[str] | None = None


def _checked_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError(f"{name!r} is not a time zone. Give a name such as Asia/Shanghai") from None
    return name


class NewSchedule(Closed):
    """Give one of `jobs`, `watch`, `feed` and `audit`."""

    cron: Annotated[_Name, AfterValidator(checked_cron)]
    """Minute, hour, day, month and weekday, as in `0 9 * * mon-fri`, or a word such as `@daily`."""
    timezone: Annotated[_Name, AfterValidator(_checked_zone)] = "UTC"
    """Also of the times in a watched sheet."""
    name: _Name | None = None
    ends_at: Moment | None = None
    paused: bool = False
    metadata: dict[str, Any] = {}
    """Yours. The jobs do not get it."""

    jobs: Listing[dict[str, Any]] | None = Field(default=None, min_length=1, max_length=MAX_ROWS)
    """Each run queues all of them or, with `limit`, the next that have not been written."""
    watch: str | None = Field(default=None, min_length=1, max_length=2000)
    """A batch file's address, or its path on the server. Each run queues its new rows."""
    feed: Annotated[str, Field(max_length=2000), url_with("http", "https")] | None = None
    """A feed's address. Each run queues an article for each new entry."""
    audit: _Name | None = None
    """A site. Each run audits some of its posts, and queues refreshes of the worst."""

    profile: _Name | None = None
    """Of the jobs that name none."""
    collection: _Name | None = None
    budget: Annotated[Budget | None, BeforeValidator(from_text)] = None
    """For each run."""
    limit: int | None = Field(default=None, ge=1, le=MAX_ROWS)
    """The most new rows, entries or refreshes of a run. For refreshes, the default is 3."""
    callback_url: CallbackUrl | None = None
    """Told when a run's batch is done."""
    again: bool = False
    """Hold no article as a duplicate."""
    new_thread: bool = False
    """Give each job of each run a thread of its own."""
    places: Listing[str] | None = None
    cells: Listing[dict[str, Any]] | None = None
    columns: list[Annotated[str, Field(max_length=2000)]] | None = Field(default=None, max_length=MAX_COLUMNS)
    sheet: _Name | None = None
    """Of a watched workbook."""
    encoding: _Name | None = None
    backlog: bool = False
    """Also write the entries that the feed has now."""
    posts: int | None = Field(default=None, ge=1, le=MAX_ROWS)
    """How many a run audits, of those that have waited longest. The default is 20."""

    @property
    def kind(self) -> Kind:
        return next(kind for kind in _OPTIONS if getattr(self, kind))

    @property
    def repeats(self) -> bool:
        """Each run queues the same jobs."""
        return bool(self.jobs) and not self.limit

    @property
    def rows(self) -> Rows:
        return Rows(self.jobs or [], self.places, self.cells, self.columns)

    @property
    def times(self) -> Times:
        return Times(self.cron, self.timezone, self.ends_at)

    @model_validator(mode="after")
    def _has_one_kind(self) -> Self:
        if sum(bool(getattr(self, kind)) for kind in _OPTIONS) != 1:
            raise ValueError("A schedule needs one thing to do: jobs to queue, a sheet to watch, a feed, or an audit.")
        for name in sorted(set().union(*_OPTIONS.values()) - _OPTIONS[self.kind]):
            if getattr(self, name):
                kinds = " or ".join(f"`{kind}`" for kind, options in _OPTIONS.items() if name in options)
                raise ValueError(f"{name}: goes only with {kinds}")
        if self.limit and (self.again or self.new_thread):
            raise ValueError("With a limit, each row is written once. Leave out `again` and `new_thread`.")
        return self


class Schedule(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    id: str
    name: str
    kind: Kind
    source: str | None
    """The sheet, the feed or the site."""
    size: int
    """How many `jobs` it has."""
    job: dict[str, Any] | None
    """If it has only one."""
    cron: str
    timezone: str
    profile: str
    budget: Budget | None
    limit: int | None
    new_thread: bool
    paused: bool
    ends_at: datetime | None
    next_at: datetime | None
    """Null while it is paused, and after its last time. In the past, that run is late."""
    last_at: datetime | None
    """The time that its last run was for."""
    last_queued: int
    """The jobs of that run."""
    last_batch: str | None
    """Of the last run that queued anything."""
    problem: str | None
    """What the last run could not do, and why."""
    metadata: dict[str, Any]
    created_at: datetime
    updated_at: datetime
