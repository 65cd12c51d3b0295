"""Who asks for an operation, and what it works on."""

import getpass
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, Self

from copydesk.embedded.servers import Servers
from copydesk.schemas.roles import Role
from copydesk_core.base.errors import BadInput, Unavailable
from copydesk_core.base.statements import Statement
from copydesk_core.ledger import SQL, Database
from copydesk_core.settings.loading import Settings
from copydesk_core.settings.scope import Scope, within

if TYPE_CHECKING:
    from celery import Celery

log = logging.getLogger("copydesk")


@dataclass(frozen=True)
class Caller:
    name: str
    """It signs their decisions."""
    local: bool = False
    """They run copydesk themselves, with the database's address."""
    key_id: str | None = None
    role: Role = "editor"
    scope: Scope = None

    def require_local(self, what: str) -> None:
        if not self.local:
            raise BadInput(f"{what} only on the server.")


LOCAL = Caller("an editor", local=True, role="admin")


def user_name() -> str | None:
    """Of whoever runs this process."""
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return None


@dataclass(frozen=True)
class Context:
    servers: Servers
    caller: Caller
    dispatch: Callable[[], None]
    """Called by each operation that may have made a job ready to run."""
    permitted: bool = False
    """An operation's rule has let the caller in."""

    @classmethod
    def of(cls, servers: Servers, caller: Caller = LOCAL) -> Self:
        return cls(servers, caller, _dispatcher(servers))

    @property
    def database(self) -> Database:
        if not (self.permitted or self.caller.local):
            raise RuntimeError("Only an operation with a rule may use the database: see operations/access.py.")
        return self.servers.database

    @property
    def settings(self) -> Settings:
        """With only the profiles and the sites that the caller may see."""
        return within(self.servers.settings, self.scope)

    @property
    def scope(self) -> Scope:
        return self.caller.scope

    @property
    def profiles(self) -> list[str]:
        """The names of those that the caller may use."""
        return list(filter(self.sees, dict.fromkeys(["default", *self.settings.profiles])))

    def sees(self, profile: str | None) -> bool:
        return self.scope is None or profile in self.scope

    @property
    def signature(self) -> Statement:
        """What follows it in a transaction has the caller's name in the jobs' timelines."""
        return SQL["sign"], {"signed_by": (self.caller.local and user_name()) or self.caller.name}

    def run_signed(self, statement: str, /, **params: Any) -> list[dict[str, Any]]:
        sign, name = self.signature
        return self.database.run(sign + statement, **name, **params)

    @property
    def redis_url(self) -> str | None:
        return self.servers.redis_url if _shares_redis(self.settings) else None


def _shares_redis(settings: Settings) -> bool:
    """The workers of somebody's own database are not listening to a Redis embedded here."""
    return bool(settings.redis_url or not settings.database_url)


def _dispatcher(servers: Servers) -> Callable[[], None]:
    """Celery is slow to import, and reading needs none of it."""

    @cache
    def celery() -> "Celery":
        from copydesk_core.ledger.broker import celery_app

        app = celery_app(servers.redis_url)
        servers.callback(app.close)
        return app

    def head_start() -> None:
        """The workers dispatch several times a second themselves."""
        from copydesk_core.ledger.dispatch import dispatch

        if _shares_redis(servers.settings):
            try:
                dispatch(servers.database, celery())
            except Unavailable as error:
                log.warning("%s The jobs are safe, and will start when it is back.", error)

    return head_start
