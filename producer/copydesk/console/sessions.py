"""A browser's session. Its cookie is a random token, and only that token's hash is stored."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal, TypedDict

from psycopg.types.json import Jsonb

from copydesk.api.keys import Keys, digest
from copydesk.console.statements import CONSOLE_SQL
from copydesk_core.ledger import Database

COOKIE = "copydesk_session"
LASTS = timedelta(days=30)


class Notice(TypedDict):
    tone: Literal["good", "bad"]
    text: str
    link: str | None


@dataclass(frozen=True)
class Session:
    database: Database
    token: str
    key_id: str
    name: str
    """The key's, which signs this person's decisions."""
    notices: list[Notice]

    @property
    def csrf_token(self) -> str:
        return digest(f"csrf {self.token}")

    def set_notices(self, notices: list[Notice]) -> None:
        self.database.run(CONSOLE_SQL["set_notices"], digest=digest(self.token), notices=Jsonb(notices))

    def close(self) -> None:
        self.database.run(CONSOLE_SQL["close_session"], digest=digest(self.token))


def open_session(database: Database, key: str) -> str:
    """Return the cookie's value, or raise `Unauthorized`."""
    token = secrets.token_urlsafe(32)
    database.run(CONSOLE_SQL["open_session"], digest=digest(token), key_id=Keys(database).identify(key), lasts=LASTS)
    return token


def find_session(database: Database, token: str | None) -> Session | None:
    """Nothing is cached, so that revoking a key works at once on every server."""
    rows = database.run(CONSOLE_SQL["find_session"], digest=digest(token)) if token else []
    return Session(database, token, **rows[0]) if token and rows else None
