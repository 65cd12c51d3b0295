"""The outbox of callbacks, as the client offers it."""

from collections.abc import Sequence

from copydesk.embedded.servers import Servers
from copydesk_core.base.errors import BadInput, NotFound
from copydesk_core.base.validation import unknown
from copydesk_core.jobs.callbacks import Callback, CallbackState
from copydesk_core.ledger import SQL, reads
from copydesk_core.ledger.callbacks import webhook_secret

MAX_LISTED = 100_000


class Callbacks:
    def __init__(self, servers: Servers) -> None:
        self._servers = servers

    def list(self, id: str | None = None, *, state: str | None = None, limit: int = 100) -> Sequence[Callback]:
        """Newest first. `id` is a callback's, a job's or a batch's, which includes its jobs."""
        states = [each.value for each in CallbackState]
        if state is not None and state not in states:
            raise BadInput(unknown("state", state, states))
        if not 1 <= limit <= MAX_LISTED:
            raise BadInput(f"limit: must be from 1 to {MAX_LISTED}")
        database = self._servers.database
        rows = database.run(SQL["callbacks"], id=id, state=state and str(state), limit=limit)
        if id is not None and not rows and not database.run(SQL["callbacks"], id=id, state=None, limit=1):
            if not id.startswith(("job_", "batch_")):
                raise NotFound(f"There is no callback {id!r}. `copydesk callbacks list` lists them.")
            (reads.job if id.startswith("job_") else reads.batch)(database, id)
        return [Callback(**row) for row in rows]

    def secret(self) -> str:
        """What a receiver verifies callbacks with: `webhook_secret`, or else the one generated for this hub."""
        return webhook_secret(self._servers.database, self._servers.settings)

    def resend(self, id: str) -> Sequence[Callback]:
        """Send a callback again now, under the same id and with a fresh round of retries.

        For a job or a batch: each of its callbacks that has not arrived or, if all have, the latest.
        """
        if rows := self._servers.database.run(SQL["resend_callbacks"], id=id):
            return [Callback(**row) for row in rows]
        raise NotFound(f"There is no callback for {id!r}. `copydesk callbacks list` lists them.")
