"""The model entries that this worker can call, and which of them serves a role."""

import os
import time
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

import aiohttp
from pydantic import SecretStr

from copydesk_core.base.errors import BadInput, Code, JobFailure
from copydesk_core.base.validation import unknown
from copydesk_core.net.http import proxy_for
from copydesk_core.net.redaction import Redactor
from copydesk_core.settings.models import Dialect, ModelSettings
from copydesk_core.settings.profiles import Profile
from copydesk_worker.services.chat.connections import CAN_BE_KEPT, Connections, KeptConnections

_FIRST_CAP = 4096
_NO_REUSE_FOR = 300


class Endpoint:
    def __init__(self, name: str, settings: ModelSettings, redact: Redactor) -> None:
        self.name = name
        self.settings = settings
        self.dialect = Dialect(**settings.model_dump(include=set(Dialect.model_fields)))
        """The entry's settings, as corrected by the endpoint's refusals."""
        self.refused_options: list[tuple[str, Any]] = []
        """Sampling options, each with a value that the endpoint does not take."""
        self.reply_cap = min(_FIRST_CAP, settings.context // 4)
        """For a request that must have a cap and was given none. It grows when a reply outgrows it."""
        self.needs_cap = False
        """The server's own cap is too low, or it has none and wants one."""
        self.stock_count = 0
        """The number of input tokens that it reports whatever the prompt, if it does."""
        self.longest_prompt = 0
        """The most tokens that the server has been shown to read whole."""
        self.starts_in_thought = False
        """Its last text opened with reasoning that no tag announced, so a stream's first words prove nothing."""
        self._key = _key(name, settings)
        self.redact = redact
        """Gateways quote a refused key in their errors."""
        self._sessions: dict[bool, aiohttp.ClientSession] = {}
        self._reuse_again_at = 0.0
        self._address = urlsplit(settings.base_url)
        self._host = self._address.netloc.rpartition("@")[2]

    def __str__(self) -> str:
        return f"Model {self.name!r} ({self.settings.name} at {self._host})"

    def url(self, route: str, *, versioned: bool = True) -> str:
        """A server's own routes lie beside `/v1`, and not under it."""
        base = self._address.path.rstrip("/").removesuffix("/chat/completions")
        base = base if versioned else base.removesuffix("/v1")
        # A request has one Authorization header, so a key displaces a password in the address.
        host = self._host if self._key else self._address.netloc
        return self._address._replace(netloc=host, path=f"{base}/{route}").geturl()

    def session(self, *, reuse: bool = False) -> aiohttp.ClientSession:
        """Without `reuse`, each request has a connection of its own, so a failure says something of the endpoint."""
        reuse = reuse and CAN_BE_KEPT and time.monotonic() >= self._reuse_again_at
        if reuse not in self._sessions:
            self._sessions[reuse] = aiohttp.ClientSession(
                connector=KeptConnections() if reuse else Connections(force_close=True),
                headers={"Authorization": f"Bearer {self._key.get_secret_value()}"} if self._key else {},
                cookie_jar=aiohttp.DummyCookieJar(),
                timeout=aiohttp.ClientTimeout(total=None, connect=20),
                proxy=proxy_for(self.settings.base_url),
            )
        return self._sessions[reuse]

    def suspend_reuse(self) -> None:
        """What befell one kept connection has probably befallen the rest, and each loss is charged to a job."""
        self._reuse_again_at = time.monotonic() + _NO_REUSE_FOR

    async def aclose(self) -> None:
        while self._sessions:
            await self._sessions.popitem()[1].close()


class Endpoints:
    def __init__(self, models: Mapping[str, ModelSettings], redact: Redactor) -> None:
        self.redact = redact
        self.by_name = {name: Endpoint(name, settings, self.redact) for name, settings in models.items()}

    def resolve(self, role: str, profile: Profile) -> Endpoint:
        """The profile's entry for the role, or else the entry named like the role, or else the default."""
        fallback = role if role in self.by_name else profile.models.get("default", "default")
        name = profile.models.get(role, fallback)
        if name not in self.by_name:
            advice = "" if self.by_name else " Set one up with `copydesk init`."
            raise JobFailure(
                Code.MODEL_NOT_CONFIGURED,
                f"This worker has no model for the role {role!r}: {unknown('model', name, self.by_name)}.{advice}",
            )
        return self.by_name[name]


def _key(name: str, settings: ModelSettings) -> SecretStr | None:
    if not settings.api_key_env:
        return None
    key = os.environ.get(settings.api_key_env, "").strip()
    variable = f"The variable that models.{name}.api_key_env names"
    if not key:
        raise BadInput(f"{variable} is not set. Set it, in .env if you like.")
    if not (key.isascii() and key.isprintable()):
        raise BadInput(f"{variable} holds a line break or a character that is not ASCII. Copy the key again.")
    return SecretStr(key)
