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


class Unavailable(CopydeskError):
    """A server or a download that copydesk needs cannot be had."""


class WaitTimeout(CopydeskError, TimeoutError):
    """The time given to `wait` ran out. The work itself goes on."""


class Code(StrEnum):
    """Why a job failed. Programs match on these, so a released value never changes its meaning."""

    NO_SOURCES = "no_sources"
    INVALID_INPUT = "invalid_input"
    INVALID_RESULT = "invalid_result"
    MODEL_NOT_CONFIGURED = "model_not_configured"
    MODEL_AUTH = "model_auth"
    MODEL_REJECTED = "model_rejected"
    MODEL_NO_CREDIT = "model_no_credit"
    MODEL_NOT_PRICED = "model_not_priced"
    MODEL_RATE_LIMITED = "model_rate_limited"
    MODEL_CUT_OFF = "model_cut_off"
    MODEL_FILTERED = "model_filtered"
    CONTEXT_OVERFLOW = "context_overflow"
    MODEL_UNAVAILABLE = "model_unavailable"
    MODEL_BAD_REPLY = "model_bad_reply"
    SEARCH_NOT_CONFIGURED = "search_not_configured"
    SEARCH_REJECTED = "search_rejected"
    SEARCH_NOT_PRICED = "search_not_priced"
    SEARCH_UNAVAILABLE = "search_unavailable"
    SKILL_NOT_CONFIGURED = "skill_not_configured"
    BAD_PROMPT = "bad_prompt"
    NO_FONT = "no_font"
    SITE_NOT_CONFIGURED = "site_not_configured"
    SITE_AUTH = "site_auth"
    SITE_REJECTED = "site_rejected"
    SITE_UNAVAILABLE = "site_unavailable"
    POST_EDITED = "post_edited"
    CONNECTION_ERROR = "connection_error"
    WORKFLOW_ERROR = "workflow_error"
    WORKFLOW_CHANGED = "workflow_changed"
    UNSTORABLE_STATE = "unstorable_state"
    QUESTION_CHANGED = "question_changed"
    DEADLINE_EXCEEDED = "deadline_exceeded"
    BLOCKED_WORKER = "blocked_worker"
    CRASHED_WORKER = "crashed_worker"


class JobFailure(CopydeskError):
    """Raised inside a workflow to fail its job. A `passing` fault is tried again after a backoff."""

    def __init__(self, code: str, message: str, *, passing: bool = False) -> None:
        super().__init__(message)
        self.code = code
        self.passing = passing
