"""Empties the outbox. Every worker does, whichever workflows it has."""

import asyncio
import time
from collections import Counter
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta

import structlog
from psycopg.rows import DictRow
from psycopg.types.json import Json

from copydesk_core.base.errors import Unavailable
from copydesk_core.base.periodic import Periodic
from copydesk_core.jobs.callbacks import CallbackState
from copydesk_core.ledger import SQL, Database
from copydesk_core.ledger.callbacks import webhook_secret
from copydesk_core.settings.loading import Settings
from copydesk_worker.runtime.callbacks.webhook import TIMEOUT_SECONDS, Outcome, Sender

log = structlog.get_logger()

# Attempts in flight on one worker: a slow receiver fills only its own few places.
PER_RECEIVER = 8
IN_ALL = 256
# An attempt that is not heard of for this long died with its worker, and is made again.
LEASE = timedelta(seconds=TIMEOUT_SECONDS + 10)
# The last worker to stop stays for retries that are this near, which are a callback's first two.
_SOON = timedelta(seconds=6)
_PRUNE_SECONDS = 5
_CUT_SHORT = Outcome(CallbackState.PENDING, "Its worker stopped before the receiver answered.")


class Outbox(Periodic):
    """Woken when a callback is due. The requests run on the jobs' event loop, and take no job's slot."""

    def __init__(self, database: Database, settings: Settings, loop: asyncio.AbstractEventLoop) -> None:
        super().__init__(interval=60)
        self._database = database
        self._loop = loop
        self._sender = Sender(settings, webhook_secret(database, settings))
        self._notifies = settings.notify_url is not None
        self._sending: dict[Future[Outcome], DictRow] = {}
        self._taking = True
        self._next_prune = 0.0

    def once(self) -> None:
        if self._stopping:
            for attempt in self._sending:
                attempt.cancel()
        self._record()
        if self._taking and not self._stopping:
            self._claim()
        if time.monotonic() >= self._next_prune:
            self._next_prune = time.monotonic() + _PRUNE_SECONDS
            self._database.run(SQL["prune_callbacks"])

    def can_leave(self) -> bool:
        """Asked until true by a worker that has signed off. With no other to take over, it sends what is due."""
        try:
            left = self._left()
        except Unavailable:
            return True
        self._taking = not left["others"]
        self.wake()
        return not self._sending and (left["others"] or not left["due_soon"])

    def stop(self, timeout: float) -> None:
        super().stop(timeout)
        with suppress(Unavailable):
            if (left := self._left())["pending"] and not left["others"]:
                log.warning(
                    "callbacks are undelivered, and wait for the next worker; `copydesk callbacks list` says why",
                    callbacks=left["pending"],
                )

    def _left(self) -> DictRow:
        return self._database.run(SQL["callbacks_left"], soon=_SOON, notifies=self._notifies)[0]

    def _claim(self) -> None:
        claimed = self._database.run(
            SQL["claim_callbacks"],
            busy=Json(Counter(callback["receiver"] for callback in self._sending.values())),
            each=PER_RECEIVER,
            room=IN_ALL - len(self._sending),
            lease=LEASE,
            notifies=self._notifies,
        )
        for callback in claimed:
            attempt = asyncio.run_coroutine_threadsafe(self._sender.send(callback), self._loop)
            self._sending[attempt] = callback
            attempt.add_done_callback(lambda _: self.wake())

    def _record(self) -> None:
        ended = {each: _CUT_SHORT if each.cancelled() else each.result() for each in self._sending if each.done()}
        if not ended:
            return
        # If Postgres is away, they stay in hand for the next round.
        self._database.run(
            SQL["record_callbacks"],
            ids=[self._sending[each]["id"] for each in ended],
            outcomes=Json([asdict(ended[each]) | {"token": str(self._sending[each]["token"])} for each in ended]),
        )
        for attempt, outcome in ended.items():
            callback = self._sending.pop(attempt)
            about = {"callback": callback["id"], "receiver": callback["receiver"], "cause": outcome.error}
            if outcome.state is CallbackState.FAILED:
                log.warning("gave up on a callback", **about)
            elif outcome.error and callback["attempts"] == 1:
                log.info("will try a callback again", **about)
