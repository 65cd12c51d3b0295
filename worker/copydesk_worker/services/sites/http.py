"""Requests to a site's JSON API, and the two ways in which they fail."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import aiohttp

from copydesk_core.base.errors import Code, CopydeskError, JobFailure
from copydesk_core.base.text import clean
from copydesk_core.net.http import USER_AGENT, body_within, proxy_for
from copydesk_core.net.redaction import Redactor
from copydesk_worker.services.chat.faults import retry_after

_LONGEST_REPLY = 20 * 2**20


class SiteDown(CopydeskError):
    """The site may well work later, so the job waits: for `wait` seconds, if the site has asked for that."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait


class SiteRefusal(JobFailure):
    """Sending the same request again would change nothing. `status` is HTTP's, and `reply` the error's JSON."""

    def __init__(self, site: str, status: int, said: str, reply: dict[str, Any] | None = None) -> None:
        code = Code.SITE_AUTH if status in (401, 403) else Code.SITE_REJECTED
        super().__init__(code, f"Site {site!r} refuses ({status}): {said}")
        self.status, self.said, self.reply = status, said, reply or {}


class JsonClient:
    def __init__(self, site: str, timeout: float, secrets: Iterable[str]) -> None:
        self._site, self._timeout, self._redact = site, timeout, Redactor(secrets)

    async def request(self, method: str, url: str, *, headers: dict[str, str] | None = None, **options: Any) -> Any:
        """The reply's JSON, or None for a 204. `options` are aiohttp's, such as `params`, `json` and `data`."""
        try:
            async with aiohttp.request(
                method,
                url,
                headers={"User-Agent": USER_AGENT} | (headers or {}),
                # A redirect would take the login to wherever it points.
                allow_redirects=False,
                proxy=proxy_for(url),
                timeout=aiohttp.ClientTimeout(total=self._timeout),
                **options,
            ) as response:
                if (data := await body_within(response, _LONGEST_REPLY)) is None:
                    raise SiteDown("its reply is too large")
        except (aiohttp.ClientError, OSError) as error:
            # A response error quotes the proxy's address, with its password.
            cause = error.message if isinstance(error, aiohttp.ClientResponseError) else str(error)
            raise SiteDown(cause or f"no answer in {self._timeout:g} s") from None
        return self._read(response, data.decode("utf-8-sig", errors="replace"))

    def _read(self, response: aiohttp.ClientResponse, text: str) -> Any:
        status, reply = response.status, _parse(text)
        if 200 <= status < 300 and (reply is not None or status == 204):
            return clean(reply)
        error = reply if isinstance(reply, dict) else {}
        words = re.sub("<[^<>]*>", " ", self._redact(str(error.get("message") or text[:2000])))
        said = clean(" ".join(words.split())[:200])
        if 300 <= status < 400:
            target = response.headers.get("Location", "").partition("?")[0][:200]
            said = f"it redirects to {target}. Set sites.{self._site}.url to the site's own address."
        elif status < 300:
            said = f"it answers with a page. Are the provider and the url of sites.{self._site} right?"
        elif self._may_pass(status, error):
            raise SiteDown(f"{status}: {said}", retry_after(response.headers, said))
        raise self._refusal(status, said, error)

    def _may_pass(self, status: int, error: dict[str, Any]) -> bool:
        return status >= 500 or status in (408, 429)

    def _refusal(self, status: int, said: str, error: dict[str, Any]) -> SiteRefusal:
        return SiteRefusal(self._site, status, said, error)


def _parse(text: str) -> Any:
    """On a PHP site, warnings may come before the JSON."""
    opening = re.search(r'\[?\{"|\[\]\s*$', text)
    for start in (0, opening.start()) if opening else (0,):
        with suppress(ValueError, RecursionError):
            return json.loads(text[start:])
    return None
