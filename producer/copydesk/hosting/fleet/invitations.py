"""All that a node needs in order to work for a hub, as one line of text."""

import base64
import tomllib
import zlib
from pathlib import Path
from typing import Any
from urllib.parse import quote

import tomli_w
from dotenv import dotenv_values, unset_key
from yarl import URL

from copydesk.embedded.files import write_private
from copydesk.embedded.hub import NODE_ROLE, Hub
from copydesk.hosting.fleet.env_file import set_variables
from copydesk_core.base.errors import BadInput
from copydesk_core.base.text import read_text
from copydesk_core.base.validation import Closed, validate
from copydesk_core.settings.loading import SHARED_BY_WORKERS, Settings, environment

FILES = ("copydesk.toml", ".env", "hub-ca.pem")
_PREFIX = "copydesk-invitation-1:"
_LONGEST = 2**20
_SECRET_SETTINGS = ("notify_url", "webhook_secret")
_FROM_THE_HUB = {f"COPYDESK_{name.upper()}" for name in (*_SECRET_SETTINGS, "database_url", "redis_url", "model")}


class Invitation(Closed):
    database_url: str
    redis_url: str
    authority: str
    """The certificate that the hub's must be signed with."""
    settings: dict[str, Any]
    variables: dict[str, str]

    def __str__(self) -> str:
        return _PREFIX + base64.urlsafe_b64encode(zlib.compress(self.model_dump_json().encode())).decode()


def to_embedded(settings: Settings, hub: Hub, project: Path) -> Invitation:
    database = URL.build(
        scheme="postgresql", user=NODE_ROLE, password=hub.postgres_password, host=hub.address, port=hub.postgres_port
    )
    redis = URL.build(scheme="rediss", password=hub.redis_password, host=hub.address, port=hub.redis_port)
    return _invitation(settings, database / "copydesk", redis / "0", [Hub.folder(project) / "ca.pem"])


def to_own_servers(settings: Settings, address: str) -> Invitation:
    database, redis = URL(settings.database_url or ""), URL(settings.redis_url or "")
    files = database.query.get("sslrootcert"), redis.query.get("ssl_ca_certs")
    verified = database.query.get("sslmode") == "verify-full" and redis.scheme == "rediss" and all(files)
    if not (verified and database.password and redis.password):
        raise BadInput(
            "A node reaches the servers only with passwords and verified TLS. Put sslmode=verify-full&sslrootcert=FILE "
            "in database_url, and make redis_url rediss://…?ssl_ca_certs=FILE."
        )
    authorities = [Path(each) for each in dict.fromkeys(files) if each]
    return _invitation(settings, database.with_host(address), redis.with_host(address), authorities)


def _invitation(settings: Settings, database: URL, redis: URL, authorities: list[Path]) -> Invitation:
    def stated(each: Settings) -> dict[str, Any]:
        return each.model_dump(mode="json", include=set(SHARED_BY_WORKERS), exclude_unset=True, exclude_none=True)

    shared, usual = stated(settings), stated(Settings(search={}, images={}))
    for kind in usual:
        shared[kind] = {name: each for name, each in shared.get(kind, {}).items() if each != usual[kind].get(name)}
    env, variables = environment(), {}
    for name in _SECRET_SETTINGS:
        if name in shared:
            variables[f"COPYDESK_{name.upper()}"] = shared.pop(name)
    variables |= {name: env[name] for name in settings.key_variables() if name in env}
    return Invitation(
        database_url=str(database),
        redis_url=str(redis),
        authority="\n".join(read_text(each, max_mb=1) for each in authorities),
        settings={name: value for name, value in shared.items() if value != {}},
        variables=variables,
    )


def read(text: str) -> Invitation:
    """A terminal or a chat program may have broken the line, or put quotes around it."""
    try:
        packed = base64.urlsafe_b64decode(text.partition(_PREFIX)[2].encode("ascii", "ignore"))
        unpacking = zlib.decompressobj()
        invitation = Invitation.model_validate_json(unpacking.decompress(packed, _LONGEST))
    except (ValueError, zlib.error):
        raise BadInput("That is not a whole invitation. On the hub: copydesk node invite ADDRESS") from None
    try:
        validate(Settings, invitation.settings)
    except BadInput as error:
        raise BadInput(f"This node does not take the hub's settings ({error}). Install the hub's version.") from None
    return invitation


def would_replace(invitation: Invitation, folder: Path) -> str | None:
    settings, env, _ = (folder / name for name in FILES)
    clashes = [name for name in dotenv_values(env) if name in invitation.variables or name in _FROM_THE_HUB]
    return settings.name if settings.exists() else next((f"{name} of {env.name}" for name in clashes), None)


def accept(invitation: Invitation, folder: Path) -> None:
    """The node's own settings, such as its concurrency, stay."""
    settings, env, authority = (folder.absolute() / name for name in FILES)
    try:
        before = tomllib.loads(read_text(settings, max_mb=1)) if settings.exists() else {}
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{settings} is not valid TOML: {error}. Mend it, or remove it.") from None
    own = {name: value for name, value in before.items() if name not in (*SHARED_BY_WORKERS, "profiles")}
    write_private(authority, invitation.authority + "\n")
    write_private(settings, "# The hub's addresses and keys are in .env.\n" + tomli_w.dumps(own | invitation.settings))
    # libpq does not read a plus as a space, so the query is not left to yarl.
    database = (
        f"{URL(invitation.database_url).with_query(None)}?sslmode=verify-full&sslrootcert={quote(str(authority))}"
    )
    redis = URL(invitation.redis_url).update_query(ssl_ca_certs=str(authority))
    for name in dotenv_values(env).keys() & _FROM_THE_HUB:
        unset_key(env, name)
    set_variables(env, invitation.variables | {"COPYDESK_DATABASE_URL": database, "COPYDESK_REDIS_URL": str(redis)})
