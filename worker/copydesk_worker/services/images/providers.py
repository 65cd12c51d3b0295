"""What to ask each image service, and how to read its reply."""

import base64
import binascii
import json
import os
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

import aiohttp
from yarl import URL

from copydesk_core.net.address_guard import Refused, guarded_session
from copydesk_core.net.http import USER_AGENT, body_within, proxy_for
from copydesk_core.settings.images import ImageSettings
from copydesk_worker.outbound.error_text import error_text
from copydesk_worker.services.chat.faults import retry_after
from copydesk_worker.services.images.resizing import NoPicture

_MOST_BYTES = 30 * 2**20


class Refusal(NoPicture):
    """The service answered with an error, so it has billed nothing."""

    def __init__(self, message: str, status: int, wait: float | None) -> None:
        super().__init__(message)
        self.status, self.wait = status, wait


async def generate(settings: ImageSettings, prompt: str, seed: int, allow_hosts: Sequence[str]) -> bytes:
    key = os.environ.get(settings.api_key_env or "", "").strip()
    headers = {"User-Agent": USER_AGENT} | ({"Authorization": f"Bearer {key}"} if key else {})
    base, model = settings.base_url.rstrip("/"), {"model": settings.name} if settings.name else {}
    # A redirect would take the key to wherever it points.
    options: dict[str, Any] = {"headers": headers, "allow_redirects": False, "proxy": proxy_for(base)}
    try:
        if settings.provider == "pollinations":
            # It bills the same prompt and seed once, however often they are sent.
            width, height = settings.size.split("x")
            params = {"width": width, "height": height, "seed": seed} | model | settings.extra_body
            url = URL(f"{base}/image/{quote(prompt, safe='').replace('.', '%2E')}", encoded=True)
            query = {name: value if isinstance(value, str) else json.dumps(value) for name, value in params.items()}
            async with aiohttp.request("GET", url, params=query, **options) as response:
                return await _body(response, key)
        body = {"prompt": prompt, "n": 1, "size": settings.size} | model | settings.extra_body
        async with aiohttp.request("POST", f"{base}/images/generations", json=body, **options) as response:
            return await _from_reply(await _body(response, key), allow_hosts)
    except (aiohttp.ClientError, ValueError) as error:
        raise NoPicture(f"the connection failed ({type(error).__name__})") from None


async def _from_reply(reply: bytes, allow_hosts: Sequence[str]) -> bytes:
    try:
        first = json.loads(reply)["data"][0]
        if inline := first.get("b64_json") or (first["url"].startswith("data:") and first["url"]):
            return base64.b64decode(inline.rpartition(",")[2])
        async with guarded_session(allow_hosts) as session, session.get(first["url"]) as response:
            return await _body(response, "")
    except (Refused, Refusal) as error:
        raise NoPicture(f"its picture could not be fetched: {error}") from None
    except (LookupError, TypeError, AttributeError, binascii.Error, json.JSONDecodeError, RecursionError):
        raise NoPicture("its reply holds no picture") from None


async def _body(response: aiohttp.ClientResponse, key: str) -> bytes:
    if (data := await body_within(response, _MOST_BYTES)) is None:
        raise NoPicture("its reply is too large")
    if response.status == 200:
        return data
    text = data[:5000].decode(errors="replace")
    try:
        said = error_text(json.loads(text.replace(key, "[key]") if key else text))
    except (ValueError, RecursionError):
        said = ""
    message = f"it answered {response.status} {said}".strip()
    raise Refusal(message, response.status, retry_after(response.headers, said))
