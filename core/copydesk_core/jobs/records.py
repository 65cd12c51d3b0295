"""Jobs, batches and workers as they are read back from the ledger."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, model_validator

from copydesk_core.base.addresses import strip_credentials
from copydesk_core.jobs.shown import shown_job
from copydesk_core.settings.profiles import Priority


class State(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    HELD = "held"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


class JobError(BaseModel):
    code: str
    message: str


class Usage(BaseModel):
    calls: int
    """Every request to a model, the failed ones too."""
    failed_calls: int
    searches: int = 0
    """Every web search that the cache could not answer, the failed ones too."""
    failed_searches: int = 0
    images: int = 0
    """Every request for a picture, the failed ones too."""
    failed_images: int = 0
    input_tokens: int
    output_tokens: int
    estimated: bool
    """Some call's tokens were not reported, and are our own count."""
    cost: float | None
    """Null where no price is known."""
    currency: str | None


class RoleUsage(Usage):
    """For web searches, the role is `search` and the model is the entry of `[search]`. Likewise `image`."""

    role: str
    model: str


class BudgetUse(BaseModel):
    """What is used includes what is reserved for calls in flight."""

    tokens: int | None = None
    cost: float | None = None
    currency: str | None = None
    used_tokens: int = 0
    used_cost: float = 0
    calls: int | None = None
    """A job's cap on billed calls, once a budget has set it or the job waits for its own budget."""
    used_calls: int = 0
    needs_tokens: int | None = None
    """If the limit on tokens stops its jobs: the total that their next call needs."""
    needs_cost: float | None = None
    """Likewise."""

    @property
    def out_of_calls(self) -> bool:
        return self.calls is not None and self.used_calls >= self.calls


class Job(BaseModel):
    id: str
    custom_id: str | None
    batch_id: str | None
    workflow: str
    version: int
    profile: str
    priority: Priority
    state: State
    reason: str | None
    """What a queued or held job waits for."""
    waits_for: str | None
    """The model entry, site, node or budget that the reason is about."""
    step: str | None
    """The graph's node that a running job is in, as of a second ago or, in a large fleet, a few."""
    attempts: int
    hold: int
    """How often it has been held. A reply can name the hold that it answers."""
    replay_of: str | None
    thread: str | None = None
    taken_over_by: str | None = None
    """The job that went on with its thread while this one was held, which cancelled this one."""
    input: dict[str, Any]
    metadata: dict[str, Any]
    result: Any
    result_kind: str | None = None
    """What the result is, such as `article`. Null, or `other`, where copydesk does not look into it."""
    artifacts: list[str]
    """The names of the files that it made."""
    error: JobError | None
    """Why the job failed or, while it is being tried again, why its last attempt did."""
    usage: Usage
    budget: BudgetUse | None
    created_at: datetime
    run_after: datetime | None
    started_at: datetime | None
    finished_at: datetime | None

    @model_validator(mode="before")
    @classmethod
    def _as_shown(cls, data: Any) -> Any:
        """The ledger keeps addresses as they were typed, for the requests that they serve."""
        return shown_job(data) if isinstance(data, dict) else data

    @property
    def label(self) -> str:
        """What a person knows the job by."""
        checked = self.workflow.startswith("copydesk.") and (self.input.get("name") or self.input.get("url"))
        return str(self.custom_id or self.input.get("topic") or self.input.get("question") or checked or self.workflow)

    @property
    def settled(self) -> bool:
        """Nothing more happens to the job unless a person acts."""
        return self.state not in (State.QUEUED, State.RUNNING)


class Row(Job):
    """A job in its place in a batch's results. The job of a known row belongs to an earlier batch."""

    cells: dict[str, Any] | None
    """The row's filled cells as the user typed them, by column. Null if the batch came from no file."""


class Earlier(BaseModel):
    """Those of a batch's known rows whose jobs are in one earlier batch."""

    id: str | None
    """Null for jobs that were submitted alone."""
    counts: dict[State, int]
    waiting: dict[str, int]


class Batch(BaseModel):
    id: str
    name: str | None
    counts: dict[State, int]
    waiting: dict[str, int]
    """Queued jobs by what they wait for, other than a free slot."""
    budget: BudgetUse | None
    pause_cause: Annotated[str | None, AfterValidator(strip_credentials)]
    """The failure that kept repeating, if the batch paused itself."""
    columns: list[str]
    """The user's own, in their order."""
    known: int
    """Rows that already had a job, and were not queued again. They are in the results, and not in `counts`."""
    earlier: list[Earlier]
    """Where the jobs of the known rows are, and how they stand."""
    changed: int
    """Rows that were known by their `custom_id`, though their input is not that job's."""
    left_out: int
    """New rows past the `limit`."""
    aged_out: int = 0
    """Rows whose jobs were deleted for their age. They were not queued again, and are not in the results."""
    created_at: datetime

    @property
    def paused(self) -> int:
        return self.waiting.get("paused", 0)

    @property
    def settled(self) -> bool:
        """No row of the batch is queued or running, be it new or known."""
        return not (self.all_counts[State.QUEUED] or self.all_counts[State.RUNNING])

    @property
    def all_counts(self) -> dict[State, int]:
        """With the known rows."""
        return {state: count + sum(each.counts[state] for each in self.earlier) for state, count in self.counts.items()}


class Match(BaseModel):
    """What a topic repeats: a post, the topic of a job, or an earlier row."""

    site: str
    title: str
    link: str | None = None
    post_id: str | None = None
    """Of a live post."""
    job_id: str | None = None
    place: str | None = None
    """Of the row."""
    score: float
    """Higher is closer."""

    @property
    def name(self) -> str:
        return f"“{self.title}” ({self.link or self.job_id or self.place or f'post {self.post_id}'})"


class PlannedJob(BaseModel):
    """What a submit would do with one row."""

    place: str
    action: Literal["queue", "known", "changed", "left_out"]
    known_as: str | None
    """The job that a known or changed row already has, unless that was deleted for its age."""
    custom_id: str | None
    workflow: str
    profile: str
    site: str | None
    """Where its result will be sent: its own, or its profile's."""
    priority: Priority
    run_after: datetime | None
    callback_url: str | None
    budget: dict[str, Any] | None
    input: dict[str, Any]
    metadata: dict[str, Any]
    options: dict[str, Any]
    duplicate_of: Match | None = None
    """If so, its job would be held."""
    site_unread: bool = False
    """Its site's posts are not all known yet, so its job may be held all the same."""


class Event(BaseModel):
    """One line of a job's timeline: a state that it entered, `step` for a saved node, or `tool` for a call."""

    at: datetime
    kind: str
    data: Annotated[dict[str, Any], AfterValidator(strip_credentials)]


class Worker(BaseModel):
    name: str
    host: str
    pid: int
    version: str
    state: str
    """`up`; `draining`; `aside` while other workers can use a model that it cannot; or `lost`."""
    concurrency: int
    running: int
    workflows: dict[str, int]
    """The highest version that it has of each workflow."""
    versions: dict[str, list[int]] = {}
    """All of them, the lowest first."""
    outages: dict[str, str]
    """Why it has paused each of these model entries."""
    memory_mb: int = 0
    in_line: dict[str, int] = {}
    """Its calls that wait for each rate limit."""
    differs: list[str] = []
    """Its settings, and the graphs of its workflows, that are not those of most workers."""
    started_at: datetime
    heartbeat_at: datetime


class Status(BaseModel):
    counts: dict[State, int]
    waiting: dict[str, int]
    """Queued jobs by what they wait for, other than a free slot."""
    workers: list[Worker]
    batches: list[Batch]
    """The newest few."""
    disk_full: bool = False
    """That of the embedded Postgres."""


class Deleted(BaseModel):
    jobs: int
    kept_for_posts: int
    """As old, but their posts are on a site."""
    kept_in_use: int
    """As old, but a later job of their thread or conversation, or an unfinished one, needs them."""


class Outlook(BaseModel):
    finish_at: datetime | None
    """At the pace of the last half hour. Null before the first job has ended, and while the batch stands still."""
    bottleneck: str | None
    """`slots`, `rate_limit`, `budget`, `editor`, or another reason for which its jobs wait."""
    advice: str


class Check(BaseModel):
    """One finding of `doctor`. Unless it is `ok`, the detail names the fix."""

    name: str
    state: str
    """`ok`, `warning` or `failed`."""
    detail: str


class Hit(BaseModel):
    """A stored passage that a search found, word for word."""

    id: int
    text: str
    source: str
    title: str
    score: float
    private: bool | None = None
    """Its page was read with credentials or from a private address. Null for a file, and where that is not known."""
    heading: str = ""
    """The one that it stands under."""
    position: int | None = None
    """In its document, counted from 1."""
    passages: int | None = None
    """How many its document has. A search leaves it out."""
    date: str | None = None
    """When its document was published or last changed: 2024-03-05, 2024-03 or 2024."""
    publisher: str | None = None
    address: str | None = None
    """Of the page that its file says it is a copy of."""
