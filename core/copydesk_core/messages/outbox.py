"""Empties the outbox of messages. The API does so as well as every worker, and so can tell of the last one's loss."""

import math
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import structlog
from psycopg.rows import DictRow
from psycopg.types.json import Json

from copydesk_core.base.periodic import Periodic
from copydesk_core.ledger import SQL, Database
from copydesk_core.messages import sending, wording
from copydesk_core.settings.loading import Settings, environment

log = structlog.get_logger()

# An attempt that is not heard of for this long died with its sender, and is made again.
LEASE = timedelta(seconds=sending.TIMEOUT_SECONDS + 10)
# The last is repeated.
RETRY_SECONDS = (5, 30, 120, 600, 1800)
_OFFER_SECONDS = 60


@dataclass(frozen=True)
class Standing:
    name: str
    waiting: int = 0
    sent_at: datetime | None = None
    error: str | None = None


def standing(database: Database | None, settings: Settings) -> list[Standing]:
    """With no database, only what the settings show."""
    known = {row["name"]: Standing(**row) for row in database.run(SQL["channels"])} if database else {}
    found, env = [], environment()
    for name, channel in settings.messages.items():
        stored = known.get(name, Standing(name))
        found.append(stored if channel.url_env in env else replace(stored, error=sending.unset(channel)))
    return found


class Messenger(Periodic):
    def __init__(
        self, database: Database, settings: Callable[[], Settings], shared_by: Callable[[], int] = lambda: 1
    ) -> None:
        super().__init__(1, shared_by)
        self._database, self._settings = database, settings
        self._offered: object = None
        self._offered_at = -math.inf

    def offer(self) -> None:
        """There is news only for the channels that the ledger knows, so a worker does this before any job."""
        channels = self._settings().messages
        changed = channels != self._offered
        if changed or time.monotonic() > self._offered_at + _OFFER_SECONDS:
            stated = [dict(channel, name=name) for name, channel in channels.items()]
            self._database.run(SQL["offer_channels"] + SQL["forget_news"], channels=Json(stated), starting=changed)
            self._offered, self._offered_at = channels, time.monotonic()
        for channel in standing(None, self._settings()) if changed else ():
            if channel.error:
                log.warning("cannot send messages", channel=channel.name, cause=channel.error)

    def once(self) -> None:
        self.offer()
        settings, run = self._settings(), self._database.run
        if not settings.messages:
            return
        run(SQL["notice_lost_workers"])
        # With nobody left to make more news, none is waited for.
        at_once = self._stopping and run(SQL["is_last_worker"])[0]["last"]
        # One that lacks a channel's address leaves it to the others.
        env = environment()
        names = [name for name, channel in settings.messages.items() if channel.url_env in env]
        for _ in names:
            token = str(uuid.uuid4())
            if not (claimed := run(SQL["claim_digest"], names=names, token=token, lease=LEASE, at_once=at_once)):
                break
            self._send(settings, env, claimed[0], token)

    def _send(self, settings: Settings, env: dict[str, str], claim: DictRow, token: str) -> None:
        name, run = claim["name"], self._database.run
        channel, arrived, error = settings.messages[name], True, None
        if news := run(SQL["digest"], name=name, token=token):
            message = wording.digest(settings, channel.language, news, claim["workers"], claim["unfinished"])
            arrived, error = sending.send(channel, message, env)
        delay = None if arrived else timedelta(seconds=RETRY_SECONDS[min(claim["attempts"], len(RETRY_SECONDS)) - 1])
        run(SQL["record_digest"], token=token, tried=bool(news), error=error, delay=delay)
        if error:
            what = "a message reached only some of its recipients" if arrived else "will try a message again"
            log.warning(what, channel=name, cause=error)
