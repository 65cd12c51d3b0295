"""Every error that copydesk raises on purpose. Each message names the cause and, where there is one, the fix."""

from enum import StrEnum


class CopydeskError(Exception):
    """The root of the tree. The CLI prints the message and exits with `exit_status`."""

    exit_status = 1


class BadInput(CopydeskError):
    """A file, field, setting or id is wrong. Nothing was changed."""

    exit_status = 2


class NotFound(BadInput):
    """No job or batch has this id."""


class Conflict(BadInput):
    """The job is no longer as the request expects, as when somebody else has answered it first."""


class Unauthorized(BadInput):
    """The API key is missing, unknown or revoked."""


class Forbidden(BadInput):
    """The API key's role does not allow this."""


class Unavailable(CopydeskError):
    """A server or a download that copydesk needs cannot be had."""


class NoWorker(Unavailable):
    """What only a worker can tell was not answered. The message names no address, and so is fit for anybody."""


class DiskFull(Unavailable):
    """Postgres has no room to write. The message names no path, and so is fit for anybody."""

    def __init__(self, message: str = "") -> None:
        super().__init__(
            message
            or "The disk is full, so no job can be saved. Free some room, or remove old jobs: "
            "copydesk delete --older-than 30d"
        )


class WaitTimeout(CopydeskError, TimeoutError):
    """The time given to `wait` ran out. The work itself goes on."""


class Code(StrEnum):
    """Why a job failed. Programs match on these, so a released value never changes its meaning."""

    NO_SOURCES = "no_sources"
    """No document or search result matches the topic. Add documents or a search provider."""
    INVALID_INPUT = "invalid_input"
    """The worker refused the job's input or profile. The message names the field."""
    INVALID_RESULT = "invalid_result"
    """A workflow that is declared with `result="article"` gave something else. The message names the field."""
    MODEL_NOT_CONFIGURED = "model_not_configured"
    """The worker lacks the model entry that the profile names. Add it to the worker's settings."""
    MODEL_AUTH = "model_auth"
    """The endpoint refuses this request with 401 or 403, though it takes others."""
    MODEL_REJECTED = "model_rejected"
    """The endpoint will not take this request. If it takes none, the job waits. Try `copydesk probe`."""
    MODEL_NO_CREDIT = "model_no_credit"
    """The account is out of credit. The job waits, and does not fail."""
    MODEL_NOT_PRICED = "model_not_priced"
    """The budget is in money, and the worker has no price for the model. Give the entry a `price`."""
    MODEL_RATE_LIMITED = "model_rate_limited"
    """The endpoint answered 429. The job waits, and does not fail."""
    MODEL_CUT_OFF = "model_cut_off"
    """The reply ran into its cap, even a larger one. Raise the entry's `max_tokens`."""
    MODEL_FILTERED = "model_filtered"
    """The provider's content filter refused the request or withheld the reply."""
    CONTEXT_OVERFLOW = "context_overflow"
    """The request is too long for the model. Set the entry's `context` to what the model really takes."""
    MODEL_UNAVAILABLE = "model_unavailable"
    """This request times out or gets a 5xx, though others work. Tried again, up to `max_attempts`."""
    MODEL_BAD_REPLY = "model_bad_reply"
    """The reply was unusable, even when asked for again. Tried again, up to `max_attempts`."""
    SEARCH_NOT_CONFIGURED = "search_not_configured"
    """No search provider of the profile has its key or its `base_url`."""
    SEARCH_REJECTED = "search_rejected"
    """Every search provider refused the query."""
    SEARCH_NOT_PRICED = "search_not_priced"
    """The budget is in another currency than the search provider's `price`."""
    SEARCH_UNAVAILABLE = "search_unavailable"
    """No search provider answers. The job waits, and does not fail."""
    SKILL_NOT_CONFIGURED = "skill_not_configured"
    """The worker lacks a skill that the job names, or has it turned off."""
    BAD_PROMPT = "bad_prompt"
    """One of the profile's `prompts` fails. Correct it, and `retry --refresh-profile`."""
    NO_FONT = "no_font"
    """No font on the worker can show a chart's labels. Install one, and restart the worker."""
    SITE_NOT_CONFIGURED = "site_not_configured"
    """The worker lacks the site's entry, its password or its provider."""
    SITE_AUTH = "site_auth"
    """The site refuses the login. Try `copydesk doctor`."""
    SITE_REJECTED = "site_rejected"
    """The site redirects, or refuses the post."""
    SITE_UNAVAILABLE = "site_unavailable"
    """The site does not answer, or gives a 5xx or 429. The job waits, and does not fail."""
    POST_EDITED = "post_edited"
    """The post was changed, taken down or deleted on the site. `publish --force` overwrites it."""
    CONNECTION_ERROR = "connection_error"
    """A network error or a timeout in the workflow's own code. Tried again, up to `max_attempts`."""
    WORKFLOW_ERROR = "workflow_error"
    """The workflow raised any other exception. The worker's log has the traceback."""
    WORKFLOW_CHANGED = "workflow_changed"
    """The checkpoint names a node or a class that no worker's graph has any more. Put the old graph back."""
    UNSTORABLE_STATE = "unstorable_state"
    """A step returned a value that no checkpoint can hold, or more than `max_state_mb`. The message names the field."""
    QUESTION_CHANGED = "question_changed"
    """The node asked something else when it ran again, so the reply was not used. The job is held again."""
    DEADLINE_EXCEEDED = "deadline_exceeded"
    """The job was still running at the profile's `deadline_seconds`."""
    BLOCKED_WORKER = "blocked_worker"
    """The job blocked the worker's event loop for `stall_seconds`. Move blocking code to a `def` node."""
    CRASHED_WORKER = "crashed_worker"
    """Five workers died in one of the job's steps."""


class JobFailure(CopydeskError):
    """Raised inside a workflow to fail its job. A `passing` fault is tried again after a backoff."""

    def __init__(self, code: str, message: str, *, passing: bool = False) -> None:
        super().__init__(message)
        self.code = code
        self.passing = passing
