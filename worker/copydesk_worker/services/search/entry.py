"""One entry of `[search]` on this worker: its address and its key, or the plug-in's function that serves it."""

import json
import os
import re
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import quote_plus, urlsplit

import aiohttp

from copydesk_core.base.addresses import map_text
from copydesk_core.base.errors import BadInput
from copydesk_core.net.http import USER_AGENT, body_within, proxy_for
from copydesk_core.net.redaction import Redactor
from copydesk_core.settings.search import PLUGIN, SearchSettings
from copydesk_worker.outbound.error_text import error_text, short
from copydesk_worker.services.chat.faults import retry_after
from copydesk_worker.services.search.types import Cause, SearchFault

Provider = TypeVar("Provider", bound=Callable[..., Any])

SEARCH_PROVIDERS: dict[str, Callable[..., Any]] = {}
MAX_REPLY_MB = 10
# No two providers give this the same status: Serper 400, SerpAPI 429, Tavily 432 and 433.
_NO_CREDIT = re.compile("(not enough|insufficient|out of) (credits|searches)", re.IGNORECASE)
_CAUSES = {
    **dict.fromkeys([400, 413, 414, 422], Cause.REJECTED),
    **dict.fromkeys([401, 403], Cause.NO_ACCESS),
    **dict.fromkeys([402, 432, 433], Cause.NO_CREDIT),
    429: Cause.RATE_LIMITED,
}
# Wikipedia's names for these languages are not their usual codes.
_WIKIS = {"nb": "no", "fil": "tl"}


def search_provider(name: str) -> Callable[[Provider], Provider]:
    """Serve `[search.NAME]` with a function of `query`, `language` and `limit` that returns `WebResult`s."""
    if not isinstance(name, str):
        raise BadInput('a search provider needs a name, as in @search_provider("acme")')

    def register(function: Provider) -> Provider:
        if SEARCH_PROVIDERS.setdefault(name, function) is not function:
            raise BadInput(f"search provider {name!r} is already registered")
        return function

    return register


class Entry:
    def __init__(self, name: str, settings: SearchSettings, redact: Redactor | None = None) -> None:
        self.name = name
        self.settings = settings
        self.key = os.environ.get(settings.api_key_env or "", "").strip()
        self._redact = (redact or Redactor()).with_service(self.key, self.url("en"))
        self._session: aiohttp.ClientSession | None = None

    def check(self) -> None:
        variable = self.settings.api_key_env
        if self.settings.provider == PLUGIN:
            if self.name not in SEARCH_PROVIDERS:
                raise SearchFault(Cause.NOT_CONFIGURED, "no plug-in of this worker has registered it")
        elif not self.settings.base_url:
            raise SearchFault(Cause.NOT_CONFIGURED, f"set search.{self.name}.base_url to the address of your server")
        if variable and not self.key:
            raise SearchFault(Cause.NOT_CONFIGURED, f"set {self._variable()} on the worker, in .env if you like")
        if not (self.key.isascii() and self.key.isprintable()):
            problem = "holds a line break or a character that is not ASCII; copy the key again"
            raise SearchFault(Cause.NOT_CONFIGURED, f"{self._variable()} {problem}")

    def url(self, language: str, route: str = "") -> str:
        """`base_url` may be the provider's own address or that of its search route."""
        code = language.partition("-")[0]
        base = (self.settings.base_url or "").replace("{language}", _WIKIS.get(code, code)).rstrip("/")
        return re.sub(r"(?<!/)/(search|search\.json|w/api\.php)$", "", base) + route

    async def request(self, method: str, url: str, **options: Any) -> dict[str, Any]:
        """The JSON object of a 200 reply. Anything else is a `SearchFault`, whose message holds no secret."""
        try:
            # A redirect would take the key to wherever it points.
            sent = self._open().request(method, url, allow_redirects=False, proxy=proxy_for(url), **options)
            async with sent as response:
                if (body := await body_within(response, MAX_REPLY_MB * 2**20)) is None:
                    raise SearchFault(Cause.BAD_REPLY, f"it is larger than {MAX_REPLY_MB} MB")
        except (aiohttp.ClientError, OSError, ValueError) as error:
            raise self.down(error) from None
        text = self._without_key(body.decode("utf-8-sig", errors="replace"))
        try:
            reply = json.loads(text)
        except (ValueError, RecursionError):
            reply = None
        if response.status == 200 and isinstance(reply, dict):
            return reply
        said = error_text(map_text(reply, self._redact)) or short(re.sub("<[^<>]*>", " ", self._redact(text[:2000])))
        said = said or "no details"
        if response.status == 200:
            raise SearchFault(Cause.BAD_REPLY, said)
        if 300 <= response.status < 400:
            said = f"a redirect; set search.{self.name}.base_url to the final address"
        raise refusal(response.status, said, retry_after(response.headers, said))

    def down(self, error: Exception) -> SearchFault:
        return SearchFault(Cause.DOWN, short(self._redact(str(error) or type(error).__name__)))

    async def close(self) -> None:
        session, self._session = self._session, None
        if session:
            await session.close()

    def _open(self) -> aiohttp.ClientSession:
        if self._session is None:
            contact = f" ({self.settings.contact})" if self.settings.contact else ""
            self._session = aiohttp.ClientSession(
                # A request that is lost on a reused connection would look like an outage.
                connector=aiohttp.TCPConnector(limit=0, force_close=True),
                headers={"User-Agent": f"{USER_AGENT}{contact} aiohttp/{aiohttp.__version__}"},
                cookie_jar=aiohttp.DummyCookieJar(),
                timeout=aiohttp.ClientTimeout(total=None),
            )
        return self._session

    def _variable(self) -> str:
        """Someone who pastes the key itself into `api_key_env` must not find it in a job's error."""
        name = self.settings.api_key_env or ""
        return name if name.isupper() and "_" in name else f"the variable that search.{self.name}.api_key_env names"

    def _without_key(self, text: str) -> str:
        """Even a good reply may quote the address with the key in it."""
        for secret in (self.key, quote_plus(self.key), urlsplit(self.url("en")).password or ""):
            # Hiding anything shorter could garble the JSON.
            if len(secret) >= 8:
                text = text.replace(secret, "[key]")
        return text


def refusal(status: int, said: str, wait: float | None = None) -> SearchFault:
    cause = Cause.NO_CREDIT if _NO_CREDIT.search(said) else _CAUSES.get(status, Cause.DOWN)
    return SearchFault(cause, f"{status}: {said}", status, wait)
