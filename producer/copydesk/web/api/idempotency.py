"""`Idempotency-Key`: a request that is sent twice is carried out once."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated, Any

from fastapi import Depends, Header, Request
from psycopg.errors import ForeignKeyViolation
from psycopg.types.json import Json

from copydesk.web.api.dependencies import Desk
from copydesk.web.auth.keys import API_SQL, REFUSAL
from copydesk_core.base.errors import BadInput, Unauthorized
from copydesk_core.ledger import Database

KEPT = timedelta(days=7)


@dataclass(frozen=True)
class Idempotency:
    database: Database
    api_key_id: str
    key: str | None

    def __call__(self, request: Any, carry_out: Callable[[], Any]) -> Any:
        """Return what `carry_out` returns, or returned the first time. Both that and `request` are JSON data.

        The key commits in one transaction with the jobs, so neither a crash nor a race can part them.
        """
        if self.key is None:
            return carry_out()
        fingerprint = hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()
        names = {"api_key_id": self.api_key_id, "key": self.key}
        self.database.run(API_SQL["forget_requests"], kept=KEPT)
        with self.database.connection() as connection, connection.transaction():
            try:
                (first,) = self.database.run(API_SQL["claim_request"], fingerprint=fingerprint, **names)
            except ForeignKeyViolation:
                raise Unauthorized(REFUSAL) from None
            if first["fingerprint"] != fingerprint:
                raise BadInput("This Idempotency-Key was already used for a different request. Use a new one.")
            if (outcome := first["outcome"]) is None:
                outcome = carry_out()
                self.database.run(API_SQL["finish_request"], outcome=Json(outcome), **names)
            return outcome


async def _idempotency(
    request: Request,
    desk: Desk,
    idempotency_key: Annotated[
        str | None,
        Header(min_length=1, max_length=255, description="Sent again within 7 days, it queues nothing more."),
    ] = None,
) -> Idempotency:
    # The IETF draft quotes the value, and most clients do not.
    return Idempotency(desk.database, request.state.key_id, idempotency_key and idempotency_key.strip('"'))


Once = Annotated[Idempotency, Depends(_idempotency)]
