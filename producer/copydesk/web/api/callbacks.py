"""Routes for the outbox of callbacks."""

from typing import Annotated

from fastapi import APIRouter, Query

from copydesk.client.callbacks import MAX_LISTED
from copydesk.web.api.dependencies import Desk
from copydesk_core.jobs.callbacks import Callback, CallbackState

router = APIRouter(prefix="/v1/callbacks")


@router.get("")
def list_callbacks(
    desk: Desk,
    id: Annotated[str | None, Query(description="A callback's, a job's or a batch's.")] = None,
    state: CallbackState | None = None,
    limit: Annotated[int, Query(ge=1, le=MAX_LISTED)] = 100,
) -> list[Callback]:
    """Newest first."""
    return list(desk.callbacks.list(id, state=state, limit=limit))


@router.post("/{id}/resend")
def resend_callbacks(desk: Desk, id: str) -> list[Callback]:
    """Send a callback again now. For a job or a batch: all that have not arrived, or else the latest."""
    return list(desk.callbacks.resend(id))
