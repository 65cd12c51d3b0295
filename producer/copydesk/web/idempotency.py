"""`Idempotency-Key`: a request that is sent twice is carried out once."""

import hashlib
import json
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any

from psycopg.errors import ForeignKeyViolation
from psycopg.types.json import Json

from copydesk.operations import keys, read
from copydesk.operations.context import Context
from copydesk_core.base.errors import BadInput, Unauthorized
from copydesk_core.base.statements import load
from copydesk_core.jobs.records import Batch, Job

KEPT = timedelta(days=7)

_SQL = load([Path(__file__).with_name("idempotency.sql")])


def once(context: Context, key: str | None, request: Any, carry_out: Callable[[], Job | Batch]) -> Job | Batch:
    """Return what `carry_out` queues, or queued the first time. `request` is JSON data.

    The key commits in one transaction with the jobs, so neither a crash nor a race can part them.
    """
    if key is None:
        return carry_out()
    digest = hashlib.sha256()
    for piece in json.JSONEncoder(sort_keys=True).iterencode(request):
        digest.update(piece.encode())
    fingerprint = digest.hexdigest()
    database, names = context.servers.database, {"api_key_id": context.caller.key_id, "key": key}
    database.run(_SQL["forget_requests"], kept=KEPT)
    with database.connection() as connection, connection.transaction():
        try:
            (first,) = database.run(_SQL["claim_request"], fingerprint=fingerprint, **names)
        except ForeignKeyViolation:
            raise Unauthorized(keys.REFUSAL) from None
        if first["fingerprint"] != fingerprint:
            raise BadInput("This Idempotency-Key was already used for a different request. Use a new one.")
        if first["outcome"] is not None:
            return read.get(context, first["outcome"])
        record = carry_out()
        database.run(_SQL["finish_request"], outcome=Json(record.id), **names)
        return record
