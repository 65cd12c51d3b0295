"""Addresses are judged as a pure function. Requests go only to this test's own servers on loopback."""

import asyncio
import os
import socket

import pytest

from copydesk_core.net.address_guard import Refused, check_address, guarded_session
from copydesk_core.net.http import USER_AGENT, proxy_addresses, proxy_for
from testbed.site import Page, Site, redirect


@pytest.fixture(autouse=True)
def _no_proxy_of_the_developers(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def site():
    with Site() as site:
        site.pages["/"] = Page("Inside")
        yield site


@pytest.fixture
def dns(monkeypatch):
    """Names lead to the listed addresses, and no look-up leaves the machine."""
    names, real = {}, socket.getaddrinfo

    def look_up(host, port, *args, **kwargs):
        if host not in names:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return real(names[host], port, type=socket.SOCK_STREAM)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return names


def get(url, *allow_hosts):
    async def go():
        async with guarded_session(allow_hosts) as session, session.get(url) as response:
            return await response.text()

    return asyncio.run(go())


PRIVATE = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 198.18.0.1 224.0.0.1 240.0.0.1
:: ::1 fe80::1%eth0 fc00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1::"""


@pytest.mark.parametrize("address", PRIVATE.split())
def test_an_address_that_is_not_public_is_refused(address):
    with pytest.raises(Refused, match=r"add 'a\.example' to allow_hosts"):
        check_address("a.example", address, ["b.example", "172.20.0.0/16"])


@pytest.mark.parametrize(
    ("host", "address", "allowed"),
    [
        ("a.example", "93.184.216.34", []),
        ("a.example", "2606:2800:220:1::1", []),
        ("a.example", "64:ff9b::93.184.216.34", []),
        ("N8N.internal.", "10.0.0.5", ["n8n.Internal"]),
        ("a.example", "::ffff:10.0.0.5", ["10.0.0.0/8"]),
        ("::1", "::1", ["[::1]"]),
    ],
)
def test_a_public_or_listed_address_passes(host, address, allowed):
    assert check_address(host, address, allowed) is None


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "127.1", "2130706433", "0x7f.0.0.1", "[::ffff:127.0.0.1]"])
def test_no_spelling_of_loopback_is_connected_to(site, host):
    with pytest.raises(Refused):
        get(f"http://{host}:{site.server_port}/")
    assert site.requests == []


def test_each_redirect_is_judged_by_where_its_name_leads(site, dns):
    dns |= {"allowed.test": "127.0.0.1", "other.test": "127.0.0.1"}
    start = f"http://allowed.test:{site.server_port}/away"
    for target in (f"http://other.test:{site.server_port}/", site.url):
        site.pages["/away"] = redirect(target)
        with pytest.raises(Refused):
            get(start, "allowed.test")
    assert site.paths == ["/away", "/away"]
    assert get(start, "127.0.0.0/8") == "Inside"
    assert site.requests[-1].headers["User-Agent"] == USER_AGENT


def test_a_private_proxy_carries_requests_but_opens_no_private_address(site, dns, monkeypatch):
    dns |= {"proxy.test": "127.0.0.1", "inside.test": "127.0.0.1"}
    monkeypatch.setenv("http_proxy", f"user:word@proxy.test:{site.server_port}")
    # Behind some proxies, only the proxy can look names up.
    site.pages["http://outside.test/"] = Page("Outside")
    assert get("http://outside.test/", "outside.test") == "Outside"
    assert site.requests[0].headers["Proxy-Authorization"] == "Basic dXNlcjp3b3Jk"
    monkeypatch.setenv("no_proxy", "proxy.test")
    for host in ("inside.test", "127.0.0.1", "proxy.test"):
        with pytest.raises(Refused):
            get(f"http://{host}:{site.server_port}/")
    assert len(site.requests) == 1


def test_a_name_that_only_the_proxy_can_look_up_needs_allow_hosts(site, dns, monkeypatch):
    dns |= {"proxy.test": "127.0.0.1", "inside.test": "127.0.0.1"}
    monkeypatch.setenv("http_proxy", f"proxy.test:{site.server_port}")
    site.pages["http://wiki.corp.test/"] = site.pages["http://wiki/"] = Page("Carried")
    site.pages["http://outside.test/"] = redirect("http://wiki.corp.test/")
    with pytest.raises(Refused, match=r"add 'wiki\.corp\.test' to allow_hosts.*add '\*'"):
        get("http://outside.test/", "outside.test", "10.0.0.0/8")
    for host in ("wiki", "wiki.internal", "inside.test"):
        with pytest.raises(Refused, match=f"add '{host}' to allow_hosts.$"):
            get(f"http://{host}/", "*", "*.test")
    assert site.paths == ["http://outside.test/"]
    for allowed in ("Wiki.corp.test.", "*.corp.test", "*"):
        assert get("http://wiki.corp.test/", allowed) == "Carried"
    assert get("http://wiki/", "wiki") == "Carried"


def test_the_proxy_variables_are_honoured(monkeypatch):
    assert proxy_for("https://a.example/") is None
    monkeypatch.setenv("HTTPS_PROXY", "secure.test:3128")
    monkeypatch.setenv("ALL_PROXY", "http://any.test")
    monkeypatch.setenv("NO_PROXY", ".internal")
    urls = ["https://a.example/", "http://a.example/", "https://me:word@n8n.internal:5678/"]
    assert list(map(proxy_for, urls)) == ["http://secure.test:3128", "http://any.test", None]
    assert proxy_addresses() == {("secure.test", 3128), ("any.test", 80)}
