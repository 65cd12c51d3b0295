"""What all outgoing requests share: our name, the proxy variables, and a cap on the reply."""

from importlib.metadata import version
from typing import TYPE_CHECKING
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from yarl import URL

if TYPE_CHECKING:
    from aiohttp import ClientResponse

USER_AGENT = f"copydesk/{version('copydesk')}"


async def body_within(response: "ClientResponse", most: int) -> bytes | None:
    """None as soon as it is longer than `most` bytes."""
    body = bytearray()
    async for piece in response.content.iter_any():
        body += piece
        if len(body) > most:
            return None
    return bytes(body)


def proxy_for(url: str) -> str | None:
    """aiohttp's `trust_env` would look this up in a thread for each request, and read ~/.netrc too."""
    parts, proxies = urlsplit(url), _proxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    return None if not proxy or proxy_bypass(parts.netloc.rpartition("@")[2]) else proxy


def proxy_addresses() -> set[tuple[str | None, int | None]]:
    return {(url.raw_host, url.port) for url in map(URL, _proxies().values())}


def _proxies() -> dict[str, str]:
    stated = {scheme: proxy for scheme, proxy in getproxies().items() if scheme in ("http", "https", "all")}
    return {scheme: proxy if "://" in proxy else f"http://{proxy}" for scheme, proxy in stated.items()}
