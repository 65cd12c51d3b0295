"""The address guard: what a job or a web page names may lead only to the public internet."""

import asyncio
import ipaddress
import re
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase

import aiohttp
from aiohttp.abc import ResolveResult
from yarl import URL

from copydesk_core.base.errors import BadInput
from copydesk_core.net.hosts import is_public_address
from copydesk_core.net.http import USER_AGENT, proxy_addresses, proxy_for

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
# A proxy that takes over a machine's DNS gives every name an address from here, so it says nothing about a host.
_STAND_INS = ipaddress.ip_network("198.18.0.0/15")


class Refused(BadInput):
    """The address is not public, and `allow_hosts` does not have it."""


def check_address(host: str, address: str, allow_hosts: Sequence[str]) -> None:
    """`address` is what `host` resolves to. `allow_hosts` holds names, addresses and networks such as 10.0.0.0/8."""
    if _is_public(ip := _destination(address)):
        return
    if _spelled(host) in map(_spelled, allow_hosts) or any(ip in network for network in _networks(allow_hosts)):
        return
    what = f"{host} is" if host == address else f"{host} leads to {address},"
    raise Refused(f"{what} a private address. To allow it, add {host!r} to allow_hosts.")


def check_name(host: str, allow_hosts: Sequence[str]) -> None:
    """For a name that only the proxy can look up, and that may therefore lead anywhere."""
    if _is_listed(host, allow_hosts):
        return
    looks_public = is_public_address(f"http://{host}")
    if not ("*" in allow_hosts and looks_public):
        others = " If only the proxy can look up any name, add '*', and have the proxy refuse private addresses."
        raise Refused(
            f"{host} cannot be looked up here, so the proxy might lead to a private address. "
            f"To allow it, add {host!r} to allow_hosts.{others * looks_public}"
        )


async def needs_allowing(host: str, allow_hosts: Sequence[str]) -> bool:
    """Whether a host is private, as far as `allow_hosts` tells. Its "*" says nothing of which names are."""
    if _is_listed(host, allow_hosts):
        return True
    networks = list(_networks(allow_hosts))
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None) if networks else []
    except (OSError, UnicodeError):
        return False
    addresses = [ipaddress.ip_address(each[4][0]) for each in found]
    return any(ip in network for ip in addresses if not (ip.is_global or ip in _STAND_INS) for network in networks)


def guarded_session(
    allow_hosts: Sequence[str], on_private: Callable[[str], object] = lambda host: None
) -> aiohttp.ClientSession:
    """A session whose every request, each redirect too, raises `Refused` before it connects to a private address.

    `on_private` is told of each host that is private, and allowed."""

    def check(host: str, address: str) -> None:
        check_address(host, address, allow_hosts)
        if not (_is_public(ip := _destination(address)) or ip in _STAND_INS):
            on_private(host)

    resolver = _Resolver(check)

    async def guard(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
        host = request.url.raw_host or ""
        # aiohttp connects to these without asking the resolver.
        if ":" in host or re.fullmatch(r"[\d.]+", host):
            try:
                check(host, host)
            except ValueError:
                raise Refused(f"{host} is not a host name or an address in its usual form.") from None
        proxy = proxy_for(str(request.url))
        # A proxy does the connecting, so our own look-up is all that there is to check.
        if proxy or (host, request.url.port) in proxy_addresses():
            try:
                await resolver.resolve(host)
            except OSError:
                if not proxy:
                    raise Refused(f"{host} cannot be looked up. Try again.") from None
                check_name(host, allow_hosts)
                if _is_listed(host, allow_hosts):
                    on_private(host)
        if proxy:
            request.update_proxy(URL(proxy), None, None)
        return await send(request)

    return aiohttp.ClientSession(
        # No cache, so the addresses that are checked are those of the connection that follows.
        connector=aiohttp.TCPConnector(resolver=resolver, use_dns_cache=False, limit=0, force_close=True),
        middlewares=[guard],
        headers={"User-Agent": USER_AGENT},
        cookie_jar=aiohttp.DummyCookieJar(),
    )


def _destination(address: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        # These three forms carry an IPv4 address, which is where the packets end up.
        return ipaddress.IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour or ip
    return ip


def _is_public(ip: ipaddress.IPv4Address | ipaddress.IPv6Address) -> bool:
    return ip.is_global and not (ip.is_multicast or ip.is_reserved or getattr(ip, "is_site_local", False))


def _is_listed(host: str, allow_hosts: Sequence[str]) -> bool:
    """By its name, or by a pattern such as *.corp.example."""
    return any(entry != "*" and fnmatchcase(_spelled(host), _spelled(entry)) for entry in allow_hosts)


def _networks(allow_hosts: Sequence[str]) -> Iterator[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    for entry in allow_hosts:
        with suppress(ValueError):
            yield ipaddress.ip_network(entry.strip("[]"), strict=False)


def _spelled(name: str) -> str:
    return name.lower().rstrip(".")


class _Resolver(aiohttp.ThreadedResolver):
    def __init__(self, check: Callable[[str, str], None]) -> None:
        super().__init__()
        self._check = check

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_UNSPEC
    ) -> list[ResolveResult]:
        found = await super().resolve(host, port, family)
        # The operator's own proxy is usually on a private address.
        if (host, port) not in proxy_addresses():
            for each in found:
                self._check(host, each["host"])
        return found
