"""A callback as it is read back from the outbox."""

from datetime import datetime
from enum import StrEnum

from pydantic import BaseModel


class CallbackState(StrEnum):
    PENDING = "pending"
    DELIVERED = "delivered"
    FAILED = "failed"


class Callback(BaseModel):
    id: str
    """Sent as `webhook-id`, the same on every attempt."""
    type: str
    job_id: str | None
    batch_id: str | None
    receiver: str
    """The host and port, or `notify_url`. The rest of an address may be a secret."""
    state: CallbackState
    attempts: int
    error: str | None
    """Why the last attempt failed."""
    created_at: datetime
    next_attempt_at: datetime | None
