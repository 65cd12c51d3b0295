"""Reads a web page, or a PDF on the web, as a document."""

import asyncio
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import unquote
from weakref import WeakValueDictionary

import aiohttp
from protego import Protego
from yarl import URL

from copydesk_core.base.addresses import credentials_of, has_credentials, strip_credentials, without_credentials
from copydesk_core.base.errors import BadInput
from copydesk_core.base.process_pool import Died, Runner
from copydesk_core.library.dates import is_today
from copydesk_core.library.document import Document
from copydesk_core.net.address_guard import Refused, guarded_session
from copydesk_core.net.given_addresses import with_login_of
from copydesk_core.net.http import USER_AGENT
from copydesk_core.net.redaction import Redactor

MAX_MB = 20
MAX_REDIRECTS = 5
PER_HOST = 2
# Each holds up to MAX_MB in memory until it has been read.
AT_ONCE = 16

_ROBOTS_BYTES = 512_000  # RFC 9309 asks for at least 500 KiB.
_ROBOTS_SECONDS = 3600
_ROBOTS_KEPT = 500
_SUFFIXES = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "text/plain": ".txt",
    "text/markdown": ".md",
    "application/pdf": ".pdf",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
}
_NEEDS_NO_QUOTING = re.compile(r"(?:[\w.~:/?#\[\]@!$&'()*+,;=-]|%[0-9A-Fa-f]{2})+", re.ASCII)
_MAY_BE_A_WORD = re.compile(r".{0,5}|[A-Za-z][a-z]{0,11}")
_DOWNLOADS = ("application/octet-stream", "binary/octet-stream", "application/x-download", "application/x-pdf")


class Unreadable(BadInput):
    """A page cannot be had. If the fault is `passing`, a later try may succeed."""

    def __init__(self, message: str, passing: bool = False) -> None:
        super().__init__(message)
        self.passing = passing


@dataclass(frozen=True)
class _Answer:
    status: int
    target: URL | None = None
    media_type: str = ""
    charset: str | None = None
    body: bytes = b""

    @property
    def passing(self) -> bool:
        return self.status in (408, 429) or self.status >= 500


class Pages:
    """`seconds` limits each request, and then the extraction of the text. Waiting for a turn is not timed."""

    def __init__(self, allow_hosts: Sequence[str], pool: Runner, *, seconds: float = 30) -> None:
        self._allow_hosts, self._pool, self._seconds = allow_hosts, pool, seconds
        self._session: aiohttp.ClientSession | None = None
        self._turns: WeakValueDictionary[tuple[str, int], asyncio.Semaphore] = WeakValueDictionary()
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._robots: dict[str, tuple[float, Protego]] = {}
        self._private_hosts: set[str] = set()

    async def read(self, url: str, language: str | None = None) -> Document:
        """The address's credentials go to its server, and are not in the document or an error. A link keeps its own."""
        try:
            return await self._read(url, language)
        except (Unreadable, Refused, Died) as error:
            problem, passing = str(error), isinstance(error, Unreadable) and error.passing
        except TimeoutError:
            problem, passing = f"it took more than {self._seconds:g} s.", True
        except ValueError:
            problem, passing = "it is not a valid address, or redirects to one that is not.", False
        except aiohttp.ClientError as error:
            lasting = aiohttp.ClientSSLError | aiohttp.ClientConnectorDNSError | aiohttp.ClientResponseError
            # A response error quotes the proxy's address, with its password.
            cause = error.message if isinstance(error, aiohttp.ClientResponseError) else error
            problem, passing = f"the connection failed ({cause}).", not isinstance(error, lasting)
        raise Unreadable(f"Cannot read {without_credentials(url)}: {strip_credentials(problem)}", passing)

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def _read(self, source: str, language: str | None) -> Document:
        url, private = _web_address(_parsed(source)), has_credentials(source)
        headers = {"Accept-Language": f"{language}, *;q=0.5"} if language else {}
        for _ in range(MAX_REDIRECTS + 1):
            if not (await self._rules(url)).can_fetch(str(url), USER_AGENT.partition("/")[0]):
                raise Unreadable(f"the robots.txt of {url.host} forbids it.")
            async with self._turn(url.host or "", PER_HOST), self._slots:
                answer = await self._get(url, headers, MAX_MB * 2**20)
                private |= url.raw_host in self._private_hosts
                if not answer.target:
                    return replace(await self._document(source, url, answer), private=private)
            url = URL(with_login_of(str(url), str(answer.target)), encoded=True)
        raise Unreadable(f"it redirects more than {MAX_REDIRECTS} times.")

    async def _document(self, source: str, url: URL, answer: _Answer) -> Document:
        if answer.status != 200:
            raise Unreadable(f"the site answered HTTP {answer.status}.", answer.passing)
        if len(answer.body) > MAX_MB * 2**20:
            raise Unreadable(f"it is larger than {MAX_MB} MB.")
        suffix = _SUFFIXES.get(answer.media_type)
        if answer.body.startswith(b"%PDF-"):
            suffix = ".pdf"
        elif answer.media_type in _DOWNLOADS:
            suffix = url.suffix.lower() if url.suffix.lower() in _SUFFIXES.values() else ".html"
        if not suffix:
            raise Unreadable(f"it is {answer.media_type[:80]}, not a page, a PDF, a DOCX or text.")
        final = URL(without_credentials(str(url)), encoded=True)
        return await self._pool.run(_extract, answer, suffix, source, final, timeout=self._seconds)

    async def _rules(self, url: URL) -> Protego:
        origin = str(url.origin())
        async with self._turn(origin, 1):
            if origin not in self._robots or self._robots[origin][0] < time.monotonic():
                rules = await self._pool.run(Protego.parse, await self._robots_text(url), timeout=self._seconds)
                if len(self._robots) >= _ROBOTS_KEPT:
                    del self._robots[next(iter(self._robots))]
                self._robots[origin] = time.monotonic() + _ROBOTS_SECONDS, rules
            return self._robots[origin][1]

    async def _robots_text(self, page: URL) -> str:
        """By RFC 9309, a missing file allows everything, and a failing server nothing."""
        url = page.origin() / "robots.txt"
        for _ in range(MAX_REDIRECTS + 1):
            async with self._slots:
                answer = await self._get(url, {}, _ROBOTS_BYTES)
            if answer.passing:
                raise Unreadable(f"the site answered HTTP {answer.status} for its robots.txt.", passing=True)
            if not answer.target:
                return answer.body.decode("utf-8-sig", "replace")
            url = answer.target
        return ""

    async def _get(self, url: URL, headers: dict[str, str], most: int) -> _Answer:
        """The body is counted as decompressed, and read no further than just past `most` bytes."""
        self._session = self._session or guarded_session(self._allow_hosts, self._private_hosts.add)
        async with (
            asyncio.timeout(self._seconds),
            self._session.get(url, headers=headers, allow_redirects=False) as response,
        ):
            if response.status in (301, 302, 303, 307, 308) and (location := response.headers.get("Location")):
                return _Answer(response.status, _web_address(url.join(_parsed(location))))
            body = bytearray()
            while response.status == 200 and len(body) <= most and (chunk := await response.content.read(2**16)):
                body += chunk
            return _Answer(response.status, None, response.content_type, response.charset, bytes(body))

    def _turn(self, key: str, at_once: int) -> asyncio.Semaphore:
        return self._turns.setdefault((key, at_once), asyncio.Semaphore(at_once))


def _parsed(address: str) -> URL:
    """A signature covers the address as it is spelled, which yarl would tidy."""
    url = URL(address)
    if has_credentials(address) and _NEEDS_NO_QUOTING.fullmatch(address):
        spelled = URL(address, encoded=True)
        path, query = spelled.raw_path, spelled.raw_query_string
        return URL.build(scheme=url.scheme, authority=url.raw_authority, path=path, query_string=query, encoded=True)
    return url


def _web_address(url: URL) -> URL:
    if url.scheme not in ("http", "https") or not url.host:
        raise Unreadable("only http and https addresses are read.")
    return url


def _extract(answer: _Answer, suffix: str, source: str, final: URL) -> Document:
    from copydesk_core.library.formats import parse  # Only the subprocess needs the parsers in memory.

    try:
        page = parse(answer.body, suffix, without_credentials(source), final.name or final.host or "", answer.charset)
    except BadInput as error:
        raise Unreadable(f"it {error}") from None
    # A page may repeat what it was sent.
    sent = (each for typed in credentials_of(source) for each in (typed, unquote(typed)))
    hide = Redactor(each for each in sent if not _MAY_BE_A_WORD.fullmatch(each))
    links = {str(final): ""}
    for target, words in page.links.items():
        with suppress(ValueError, Unreadable):
            links.setdefault(str(_web_address(final.join(_parsed(target)))), hide(words))
    links = {link: words for link, words in links.items() if hide(link) == without_credentials(link)}
    passages = [(hide(heading), hide(text)) for heading, text in page.passages]
    # A file that the server makes on request bears the day of the request.
    date = None if suffix in (".pdf", ".docx") and is_today(page.date) else page.date
    about: dict[str, Any] = {"date": date, "publisher": page.publisher and hide(page.publisher), "address": None}
    return replace(page, title=hide(page.title), passages=passages, links=links, **about)
