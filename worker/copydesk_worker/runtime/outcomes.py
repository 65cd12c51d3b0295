"""The ways in which an attempt ends, each with the statement that records it."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any

import httpx
import httpx2
from psycopg.types.json import Json

from copydesk_core.base.errors import Code, JobFailure
from copydesk_worker.context import Wait

MAX_MESSAGE = 1000
MAX_BACKOFF_SECONDS = 300

# What one worker may lack and another have.
_LACKS = (
    Code.MODEL_NOT_CONFIGURED,
    Code.SEARCH_NOT_CONFIGURED,
    Code.SKILL_NOT_CONFIGURED,
    Code.SITE_NOT_CONFIGURED,
    Code.SITE_AUTH,
    Code.NO_FONT,
    Code.WORKFLOW_CHANGED,
)
_NETWORK_ERRORS = (ConnectionError, TimeoutError, httpx.TransportError, httpx2.TransportError)


@dataclass(frozen=True)
class RunOutcome:
    statement: str | None
    summary: str
    """For the log."""
    params: dict[str, Any] = field(default_factory=dict)
    is_a_lack: bool = False
    """Of this worker, which another may not have."""

    def redacted(self, redact: Callable[[str], str]) -> "RunOutcome":
        if not (error := self.params.get("error")):
            return self
        error = Json(error.obj | {"message": redact(error.obj["message"])})
        return replace(self, summary=redact(self.summary), params=self.params | {"error": error})


class LeaseLost(BaseException):
    """The attempt is over: cancelled, taken away or sent to wait. Not an `Exception`, so no workflow retries it."""


HAND_BACK = RunOutcome("hand_back", "handed back")
LOST = RunOutcome(None, "cancelled or taken over")
UNCLAIMED = RunOutcome(None, "not claimed")


def done(result: Any, kind: str | None = None) -> RunOutcome:
    return RunOutcome("finish", "done", {"result": Json(result), "kind": kind})


def held(
    reason: str, result: Any, interrupts: Sequence[str] = (), refusal: str | None = None, kind: str | None = None
) -> RunOutcome:
    """`refusal` says why the last reply was not used."""
    error = refusal and error_record(Code.QUESTION_CHANGED, refusal)
    params = {"reason": reason, "result": Json(result), "kind": kind, "interrupts": list(interrupts), "error": error}
    return RunOutcome("hold", f"held: {reason}", params)


def error_record(code: str, message: str, kind: str = "") -> Json:
    """`cause` tells one mistake from another when a batch decides whether to pause itself."""
    return Json({"code": code, "message": message[:MAX_MESSAGE], "cause": f"{code} {kind}"})


def failed(code: str, message: str, kind: str = "") -> RunOutcome:
    return RunOutcome("fail", f"{code}: {message[:200]}", {"error": error_record(code, message, kind)}, code in _LACKS)


def backed_off(failure: RunOutcome, attempts: int) -> RunOutcome:
    """About 2, 4, 8 s and so on, with jitter, so that jobs that failed together do not return together."""
    seconds = min(2**attempts, MAX_BACKOFF_SECONDS) * random.uniform(0.5, 1.5)
    return RunOutcome("back_off", failure.summary, failure.params | {"delay": timedelta(seconds=seconds)})


def waiting(wait: Wait) -> RunOutcome:
    params = {
        "reason": wait.reason,
        "waits_for": wait.waits_for,
        "delay": timedelta(seconds=wait.seconds),
        "error": wait.code and error_record(wait.code, wait.message),
    }
    return RunOutcome("wait_for_budget" if wait.reason == "budget" else "wait", f"waiting: {wait.reason}", params)


def as_failure(error: BaseException) -> JobFailure:
    if isinstance(error, JobFailure):
        return error
    passing = isinstance(error, _NETWORK_ERRORS)
    code = Code.CONNECTION_ERROR if passing else Code.WORKFLOW_ERROR
    return JobFailure(code, f"{type(error).__name__}: {error}", passing=passing)
