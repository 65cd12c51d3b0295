"""When a post goes live."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import Any

from copydesk_core.settings.sites import Pace
from copydesk_worker.services.sites.interface import Site, SitePost, Status

Ask = Callable[..., Awaitable[list[dict[str, Any]]]]

# WordPress publishes at once what is under a minute ahead, and the request has yet to be made.
_LEAD = timedelta(minutes=5)


async def timing(
    site: Site, pace: Pace | None, ask: Ask, post: SitePost, *, live: bool, at: datetime | None, place: datetime | None
) -> tuple[Status | None, datetime | None]:
    """The post's new status and date. `at` is the job's own time, and `place` the one that it has in the pace."""
    # What a reader can see, or an editor has scheduled or hidden, stays as it is.
    if post.status in ("publish", "future", "private"):
        return None, None
    if not live:
        return "draft" if post.status == "trash" else None, at
    now = datetime.now(UTC)
    if not at and pace:
        # After an outage, the places that have passed would all go out together.
        at = place if place and place > now + _LEAD / 2 else await _take_place(site, pace, ask, now + _LEAD)
    # Some sites refuse to schedule a post for a time that has passed.
    return "future" if at and at > now else "publish", at


async def _take_place(site: Site, pace: Pace, ask: Ask, after: datetime) -> datetime:
    zone = pace.timezone or await site.timezone()
    while True:
        (taken,) = await ask("places_taken", after=after)
        (row,) = await ask("take_place", places=list(islice(pace.places(zone, after), taken["places"] + 20)))
        place: datetime | None = row["place"]
        if place:
            return place
