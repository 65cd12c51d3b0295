"""When a post goes live."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import Any

from copydesk_core.settings.sites import Pace
from copydesk_worker.services.sites.wordpress.rest import WordPress

Ask = Callable[..., Awaitable[list[dict[str, Any]]]]

# WordPress publishes at once what is under a minute ahead, and the request has yet to be made.
_LEAD = timedelta(minutes=5)


async def timing(
    site: WordPress, ask: Ask, post: dict[str, Any], *, live: bool, at: datetime | None, place: datetime | None
) -> dict[str, str]:
    """The post's `status` and `date_gmt`. `at` is the job's own time, and `place` the one that it has in the pace."""
    # What a reader can see, or an editor has scheduled or hidden, stays as it is.
    if post["status"] in ("publish", "future", "private"):
        return {}
    if not live:
        return ({"status": "draft"} if post["status"] == "trash" else {}) | (_dated(at) if at else {})
    now = datetime.now(UTC)
    if not at and (pace := site.settings.pace):
        # After an outage, the places that have passed would all go out together.
        at = place if place and place > now + _LEAD / 2 else await _take_place(site, pace, ask, now + _LEAD)
    return {"status": "future"} | _dated(at) if at else {"status": "publish"}


async def _take_place(site: WordPress, pace: Pace, ask: Ask, after: datetime) -> datetime:
    zone = pace.timezone or await site.zone()
    while True:
        (taken,) = await ask("places_taken", after=after)
        (row,) = await ask("take_place", places=list(islice(pace.places(zone, after), taken["places"] + 20)))
        place: datetime | None = row["place"]
        if place:
            return place


def _dated(moment: datetime) -> dict[str, str]:
    return {"date_gmt": moment.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="seconds")}
