"""Requests to one WordPress site's REST API."""

import base64
import json
import os
import re
from contextlib import suppress
from datetime import timedelta, timezone, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

import aiohttp

from copydesk_core.base.errors import Code, JobFailure
from copydesk_core.base.text import clean
from copydesk_core.content.sources import is_public_address
from copydesk_core.net.http import USER_AGENT, body_within, proxy_for
from copydesk_core.settings.sites import SiteSettings
from copydesk_worker.services.chat.faults import retry_after

_LONGEST_REPLY = 20 * 2**20
_AUTH_ADVICE = (
    "Check its user and application password. WordPress ignores them over plain HTTP, and some hosts drop the "
    "Authorization header."
)


class Down(Exception):
    """The site may well work later."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait


class Refusal(JobFailure):
    """Sending the same request again would change nothing."""

    def __init__(self, site: str, status: int, said: str, reply: dict[str, Any]) -> None:
        advice = f" {_AUTH_ADVICE}" if status == 401 else ""
        code = Code.SITE_AUTH if status in (401, 403) else Code.SITE_REJECTED
        super().__init__(code, f"Site {site!r} refuses ({status}): {said}{advice}")
        self.status, self.said, self.reply = status, said, reply


class WordPress:
    def __init__(self, name: str, settings: SiteSettings) -> None:
        self.name, self.settings = name, settings
        self._password = os.environ.get(settings.password_env, "").strip()
        # People paste the address of the dashboard or of the API.
        self._home = re.sub(r"/(wp-admin|wp-json|wp-login\.php)(/.*)?$", "", settings.url).rstrip("/") + "/"

    def check(self) -> None:
        if not self._password:
            message = f"The variable that sites.{self.name}.password_env names is not set on this worker."
            raise JobFailure(Code.SITE_NOT_CONFIGURED, message)
        if self._home.startswith("http://") and is_public_address(self._home):
            message = (
                f"sites.{self.name}.url must start with https://, or its password would cross the internet as text."
            )
            raise JobFailure(Code.SITE_NOT_CONFIGURED, message)

    async def get(self, route: str, **params: Any) -> Any:
        return await self._request("GET", f"/wp/v2/{route}", params)

    async def post(self, route: str, body: dict[str, Any] | aiohttp.FormData) -> Any:
        sent = {"json" if isinstance(body, dict) else "data": body}
        return await self._request("POST", f"/wp/v2/{route}", {}, **sent)

    async def delete(self, route: str) -> None:
        # Many hosts block the method itself.
        await self._request("POST", f"/wp/v2/{route}", {"_method": "DELETE", "force": "true"})

    async def zone(self) -> tzinfo:
        about = await self._request("GET", "/", {"_fields": "timezone_string,gmt_offset"})
        if about.get("timezone_string"):
            return ZoneInfo(about["timezone_string"])
        return timezone(timedelta(hours=float(about.get("gmt_offset") or 0)))

    async def _request(self, method: str, route: str, params: dict[str, Any], **body: Any) -> Any:
        try:
            async with aiohttp.request(
                method,
                self._home,
                # Unlike /wp-json, this works whatever the site's permalinks are.
                params={"rest_route": route, **params},
                headers={"User-Agent": USER_AGENT, "Authorization": self._authorization()},
                allow_redirects=False,
                proxy=proxy_for(self._home),
                timeout=aiohttp.ClientTimeout(total=self.settings.timeout),
                **body,
            ) as response:
                if (data := await body_within(response, _LONGEST_REPLY)) is None:
                    raise Down("its reply is too large")
        except (aiohttp.ClientError, OSError) as error:
            # A response error quotes the proxy's address, with its password.
            cause = error.message if isinstance(error, aiohttp.ClientResponseError) else str(error)
            raise Down(cause or f"no answer in {self.settings.timeout:g} s") from None
        return self._read(response, data.decode("utf-8-sig", errors="replace"))

    def _authorization(self) -> str:
        return "Basic " + base64.b64encode(f"{self.settings.user}:{self._password}".encode()).decode()

    def _read(self, response: aiohttp.ClientResponse, text: str) -> Any:
        status, reply = response.status, _parse(text)
        if 200 <= status < 300 and reply is not None:
            return clean(reply)
        error = reply if isinstance(reply, dict) else {}
        words = re.sub("<[^<>]*>", " ", str(error.get("message") or text[:2000])).replace(self._password, "[key]")
        said = clean(" ".join(words.split())[:200])
        if "rest_forbidden_status" in text:
            # Whoever is not logged in gets a 400 for asking after drafts.
            status, said = 401, "that user is not logged in, or may not write posts."
        elif 300 <= status < 400:
            target = response.headers.get("Location", "").partition("?")[0][:200]
            said = f"it redirects to {target}. Set sites.{self.name}.url to the site's own address."
        elif status < 300:
            said = f"it answers with a page. Is sites.{self.name}.url the address of a WordPress site?"
        # A file that WordPress will not take is a 500 too.
        elif (status >= 500 or status in (408, 429)) and not str(error.get("code")).startswith("rest_upload"):
            raise Down(f"{status}: {said}", retry_after(response.headers, said))
        raise Refusal(self.name, status, said, error)


def _parse(text: str) -> Any:
    """A plug-in's PHP warnings may come before the JSON."""
    opening = re.search(r'\[?\{"|\[\]\s*$', text)
    for start in (0, opening.start()) if opening else (0,):
        with suppress(ValueError, RecursionError):
            return json.loads(text[start:])
    return None
