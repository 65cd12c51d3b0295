"""The outbox of a server."""

from collections.abc import Sequence

from copydesk.client.callbacks import Callbacks
from copydesk.client.remote.http_transport import Link, segment
from copydesk_core.base.errors import BadInput
from copydesk_core.jobs.callbacks import Callback


class RemoteCallbacks(Callbacks):
    def __init__(self, link: Link) -> None:
        self._link = link

    def list(self, id: str | None = None, *, state: str | None = None, limit: int = 100) -> Sequence[Callback]:
        return self._link.get(list[Callback], "/callbacks", id=id, state=state and str(state), limit=limit)

    def secret(self) -> str:
        raise BadInput("The HTTP API does not give out the secret. On the server, run: copydesk callbacks secret")

    def resend(self, id: str) -> Sequence[Callback]:
        return self._link.post(list[Callback], f"/callbacks/{segment(id)}/resend")
