"""Reads a web page, or a PDF on the web, as a document."""

import asyncio
import re
import socket
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, replace
from io import BytesIO
from typing import IO, Any
from urllib.parse import unquote
from weakref import WeakValueDictionary

import aiohttp
from protego import Protego
from yarl import URL

from copydesk_core.base.addresses import credentials_of, has_credentials, strip_credentials, without_credentials
from copydesk_core.base.errors import BadInput
from copydesk_core.base.process_pool import Died, Runner
from copydesk_core.library.dates import is_today
from copydesk_core.library.document import Document, Garbled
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
    "application/vnd.openxmlformats-officedocument.presentationml.presentation": ".pptx",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
    "application/epub+zip": ".epub",
    "text/csv": ".csv",
    "application/csv": ".csv",
    "text/tab-separated-values": ".tsv",
}
_NEEDS_NO_QUOTING = re.compile(r"(?:[\w.~:/?#\[\]@!$&'()*+,;=-]|%[0-9A-Fa-f]{2})+", re.ASCII)
_MAY_BE_A_WORD = re.compile(r".{0,5}|[A-Za-z][a-z]{0,11}")
_DOWNLOADS = (
    "application/octet-stream",
    "binary/octet-stream",
    "application/x-download",
    "application/x-pdf",
    "application/zip",
    "application/vnd.ms-excel",
)
_LIST_OF_PAGES = re.compile(
    rb"(?:\xef\xbb\xbf)?(?>(?:\s++|<\?[^>]*+>|<!--.*?-->)*)<(?:\w+:)?(?:urlset|sitemapindex|rss|feed|RDF)[\s>]",
    re.DOTALL,
)


class Unreadable(BadInput):
    """A page cannot be had. If the fault is `passing`, a later try may succeed. `status` is the site's refusal."""

    def __init__(self, message: str, passing: bool = False, status: int | None = None, no_host: bool = False) -> None:
        super().__init__(message)
        self.passing, self.status, self.no_host = passing, status, no_host

    @property
    def is_dead(self) -> bool:
        """The page or its host does not exist. One that refuses a robot, or is down just now, is not dead."""
        return self.no_host or self.status in (404, 410)


class ListsPages(Unreadable):
    """It is a sitemap or a feed."""


class GarbledPage(Unreadable, Garbled):
    pass


@dataclass(frozen=True)
class _Answer:
    status: int
    target: URL | None = None
    media_type: str = ""
    charset: str | None = None

    @property
    def passing(self) -> bool:
        return self.status in (408, 429) or self.status >= 500


class Pages:
    """`seconds` limits each request, and then the extraction of the text. Waiting for a turn is not timed."""

    def __init__(
        self, allow_hosts: Sequence[str], pool: Runner, *, seconds: float = 30, obeys_robots: bool = True
    ) -> None:
        self._allow_hosts, self._pool, self._seconds, self._obeys_robots = allow_hosts, pool, seconds, obeys_robots
        self._session: aiohttp.ClientSession | None = None
        self._turns: WeakValueDictionary[tuple[str, int], asyncio.Semaphore] = WeakValueDictionary()
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._robots: dict[str, tuple[float, Protego]] = {}
        self._private_hosts: set[str] = set()

    async def read(self, url: str, language: str | None = None, left_out: list[str] | None = None) -> Document:
        """The address's credentials go to its server, and are not in the document or an error. A link keeps its own.

        `left_out` gets a sentence about each part of it that cannot be read."""
        headers = {"Accept-Language": f"{language}, *;q=0.5"} if language else {}
        with self._explained(url), BytesIO() as body:
            async with self._fetched(url, headers, body, MAX_MB) as (final, answer, private):
                page, parts = await self._document(url, final, answer, body.getvalue())
        if left_out is not None:
            left_out += [f"A part of {page.source}, which {part}" for part in parts]
        return replace(page, private=private)

    async def download(self, url: str, file: IO[bytes], max_mb: int) -> str:
        """Write what is at the address to a file. Returns where it redirected to, with any login."""
        with self._explained(url):
            async with self._fetched(url, {}, file, max_mb) as (final, _, _):
                return str(final)

    async def sitemaps(self, url: str) -> list[str]:
        """Those that the site's robots.txt names."""
        with self._explained(url):
            return list((await self._rules(_web_address(_parsed(url)))).sitemaps)

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    @contextmanager
    def _explained(self, url: str) -> Iterator[None]:
        kind, status, no_host = Unreadable, None, False
        try:
            yield
            return
        except Unreadable as error:
            kind, problem, passing, status = type(error), str(error), error.passing, error.status
        except (Refused, Died) as error:
            problem, passing = str(error), False
        except TimeoutError:
            problem, passing = f"it took more than {self._seconds:g} s.", True
        except ValueError:
            problem, passing = "it is not a valid address, or redirects to one that is not.", False
        except aiohttp.ClientError as error:
            lasting = aiohttp.ClientSSLError | aiohttp.ClientConnectorDNSError | aiohttp.ClientResponseError
            # A response error quotes the proxy's address, with its password.
            cause = error.message if isinstance(error, aiohttp.ClientResponseError) else error
            problem, passing = f"the connection failed ({cause}).", not isinstance(error, lasting)
            no_host = isinstance(error, aiohttp.ClientConnectorDNSError) and error.errno == socket.EAI_NONAME
        message = f"Cannot read {without_credentials(url)}: {strip_credentials(problem)}"
        raise kind(message, passing, status, no_host) from None

    @asynccontextmanager
    async def _fetched(
        self, source: str, headers: dict[str, str], body: IO[bytes], max_mb: int
    ) -> AsyncIterator[tuple[URL, _Answer, bool]]:
        """The last address, its answer, and whether it is private. The turn lasts while the caller uses the body."""
        url, private = _web_address(_parsed(source)), has_credentials(source)
        for _ in range(MAX_REDIRECTS + 1):
            if self._obeys_robots and not (await self._rules(url)).can_fetch(str(url), USER_AGENT.partition("/")[0]):
                raise Unreadable(f"the robots.txt of {url.host} forbids it.")
            async with self._turn(url.host or "", PER_HOST), self._slots:
                answer = await self._get(url, headers, body, max_mb * 2**20)
                private |= url.raw_host in self._private_hosts
                if not answer.target:
                    if answer.status != 200:
                        raise Unreadable(f"the site answered HTTP {answer.status}.", answer.passing, answer.status)
                    if body.tell() > max_mb * 2**20:
                        raise Unreadable(f"it is larger than {max_mb} MB.")
                    yield url, answer, private
                    return
            url = URL(with_login_of(str(url), str(answer.target)), encoded=True)
        raise Unreadable(f"it redirects more than {MAX_REDIRECTS} times.")

    async def _document(self, source: str, url: URL, answer: _Answer, body: bytes) -> tuple[Document, list[str]]:
        if _lists_pages(url, answer, body):
            raise ListsPages("it is a sitemap or a feed. `copydesk library add` takes the pages that it lists.")
        suffix = _SUFFIXES.get(answer.media_type)
        if body.startswith(b"%PDF-"):
            suffix = ".pdf"
        elif answer.media_type in _DOWNLOADS:
            suffix = url.suffix.lower() if url.suffix.lower() in _SUFFIXES.values() else ".html"
        if not suffix:
            raise Unreadable(f"it is {answer.media_type[:80]}, not a page or a document.")
        final = URL(without_credentials(str(url)), encoded=True)
        return await self._pool.run(_extract, body, answer.charset, suffix, source, final, timeout=self._seconds)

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
        url, body = page.origin() / "robots.txt", BytesIO()
        for _ in range(MAX_REDIRECTS + 1):
            async with self._slots:
                answer = await self._get(url, {}, body, _ROBOTS_BYTES)
            if answer.passing:
                raise Unreadable(f"the site answered HTTP {answer.status} for its robots.txt.", passing=True)
            if not answer.target:
                return body.getvalue().decode("utf-8-sig", "replace")
            url = answer.target
        return ""

    async def _get(self, url: URL, headers: dict[str, str], body: IO[bytes], most: int) -> _Answer:
        """The body is counted as decompressed, and read no further than just past `most` bytes."""
        self._session = self._session or guarded_session(self._allow_hosts, self._private_hosts.add)
        async with (
            asyncio.timeout(self._seconds),
            self._session.get(url, headers=headers, allow_redirects=False) as response,
        ):
            if response.status in (301, 302, 303, 307, 308) and (location := response.headers.get("Location")):
                return _Answer(response.status, _web_address(url.join(_parsed(location))))
            while response.status == 200 and body.tell() <= most and (chunk := await response.content.read(2**16)):
                body.write(chunk)
            return _Answer(response.status, None, response.content_type, response.charset)

    def _turn(self, key: str, at_once: int) -> asyncio.Semaphore:
        return self._turns.setdefault((key, at_once), asyncio.Semaphore(at_once))


def _lists_pages(url: URL, answer: _Answer, body: bytes) -> bool:
    """A page or a text may quote a feed, and a server may call a feed either."""
    if answer.media_type in ("text/html", "text/plain", "text/markdown") and "sitemap" not in url.name.lower():
        return bool(_LIST_OF_PAGES.match(body[:4000]))
    from copydesk_core.library.listings import is_listing

    return _SUFFIXES.get(answer.media_type) in (None, ".html", ".txt") and is_listing(BytesIO(body))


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


def _extract(body: bytes, charset: str | None, suffix: str, source: str, final: URL) -> tuple[Document, list[str]]:
    from copydesk_core.library.formats import ZIPPED, parse  # Only the subprocess needs the parsers in memory.

    parts: list[str] = []
    try:
        page = parse(body, suffix, without_credentials(source), final.name or final.host or "", charset, parts)
    except BadInput as error:
        raise (GarbledPage if isinstance(error, Garbled) else Unreadable)(f"it {error}") from None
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
    date = None if suffix in (".pdf", *ZIPPED) and is_today(page.date) else page.date
    about: dict[str, Any] = {"date": date, "publisher": page.publisher and hide(page.publisher), "address": None}
    return replace(page, title=hide(page.title), passages=passages, links=links, **about), parts
