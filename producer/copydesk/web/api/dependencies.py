"""The client as the routes use it."""

import asyncio
from typing import Annotated

from fastapi import Depends, Request

from copydesk.client.sync_client import Client
from copydesk.client.watcher import Watcher
from copydesk.schemas.bodies import NewBatch
from copydesk_core.jobs.records import PlannedJob
from copydesk_core.ledger import Database


class ServerDesk(Client):
    def __init__(self, **settings: object) -> None:
        super().__init__(**settings)
        self.database: Database = self._servers.database
        self.watcher = Watcher(self._progress, interval=0.2)
        self.batch_turns = asyncio.Semaphore(2)

    def require(self, kind: str, id: str) -> str:
        """The client takes either kind of id, but DELETE /v1/jobs/batch_… must not delete a batch."""
        return (self.job(id) if kind == "job" else self.batch(id)).id

    def queue(self, batch: NewBatch) -> str:
        """Like `submit_batch`, for a batch as a request states it. Returns its id."""
        return self._queue(batch).id

    def plan(self, batch: NewBatch) -> list[PlannedJob]:
        return self._dry_run(batch)

    def _dispatch(self) -> None:
        """A submit may be inside a transaction, where no worker could see its jobs. Routes call `dispatch` after."""

    def dispatch(self) -> None:
        super()._dispatch()


async def _desk(request: Request) -> ServerDesk:
    desk: ServerDesk = request.app.state.desk
    return desk


Desk = Annotated[ServerDesk, Depends(_desk)]
