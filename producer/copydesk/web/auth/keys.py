"""API keys. Only their hashes are stored."""

import hashlib
import secrets
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel

from copydesk_core.base.errors import BadInput, NotFound, Unauthorized
from copydesk_core.base.statements import load
from copydesk_core.base.validation import unknown
from copydesk_core.ledger import Database

API_SQL = load([Path(__file__).with_name("keys.sql")])

REFUSAL = "The API key is unknown or revoked. On the server, `copydesk keys create NAME` makes one."


class Key(BaseModel):
    name: str
    created_at: datetime


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, name: str) -> str:
        name = name.strip()
        if not (0 < len(name) <= 100 and name.isprintable()):
            raise BadInput("A key's name is 1 to 100 characters on one line.")
        key = f"cdk_{secrets.token_hex(24)}"
        id = f"key_{secrets.token_hex(8)}"
        if not self._database.run(API_SQL["create_key"], id=id, name=name, digest=digest(key)):
            raise BadInput(f"There is already a key named {name!r}. Revoke it first, or choose another name.")
        return key

    def all(self) -> list[Key]:
        return [Key(**row) for row in self._database.run(API_SQL["keys"])]

    def revoke(self, name: str) -> None:
        if not self._database.run(API_SQL["revoke_key"], name=name.strip()):
            raise NotFound(unknown("key", name, [key.name for key in self.all()]))

    def name_of(self, id: str) -> str:
        for row in self._database.run(API_SQL["key_name"], id=id):
            return str(row["name"])
        raise Unauthorized(REFUSAL)

    def identify(self, key: str) -> str:
        """Return the key's id. Nothing is cached, so that revoking works at once on every server."""
        for row in self._database.run(API_SQL["find_key"], digest=digest(key)):
            return str(row["id"])
        raise Unauthorized(REFUSAL)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
