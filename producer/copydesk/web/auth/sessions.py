"""A browser's session. It has a random token, and only that token's hash is stored.

A browser keeps one cookie for all the ports of a host, so the cookie holds a token for each project's console."""

import re
import secrets
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal, TypedDict

from psycopg.types.json import Jsonb

from copydesk.web.auth.keys import Keys, digest
from copydesk.web.console import CONSOLE_SQL
from copydesk_core.ledger import Database

COOKIE = "copydesk_session"
LASTS = timedelta(days=30)
_MOST_TOKENS = 10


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


def open_session(database: Database, key: str, cookie: str | None) -> str:
    """Return the cookie's new value, or raise `Unauthorized`."""
    token = secrets.token_urlsafe(32)
    database.run(CONSOLE_SQL["open_session"], digest=digest(token), key_id=Keys(database).identify(key), lasts=LASTS)
    others = _tokens(cookie)
    if earlier := find_session(database, cookie):
        earlier.close()
        others.remove(earlier.token)
    return ".".join([token, *others][:_MOST_TOKENS])


def find_session(database: Database, cookie: str | None) -> Session | None:
    """Nothing is cached, so that revoking a key works at once on every server."""
    for token in _tokens(cookie):
        if rows := database.run(CONSOLE_SQL["find_session"], digest=digest(token)):
            return Session(database, token, **rows[0])
    return None


def without_session(cookie: str, session: Session) -> str:
    return ".".join(token for token in _tokens(cookie) if token != session.token)


def _tokens(cookie: str | None) -> list[str]:
    return re.findall(r"[\w-]{43}", cookie or "", re.ASCII)[:_MOST_TOKENS]
