"""What to ask each provider, and how to read its reply. Each returns no results only if it says that there are none."""

import asyncio
import html
import inspect
import re
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import quote, urlsplit

from copydesk_core.base.languages import country_name, english_name, region
from copydesk_worker.outbound.faults import Fault, Kind
from copydesk_worker.outbound.http import unreached, within
from copydesk_worker.services.search.entry import SEARCH_PROVIDERS, Entry, refusal
from copydesk_worker.services.search.types import WebResult, tidied

# Each article's text takes a request of its own, and the entry's default `rpm` allows for this many.
_MOST_ARTICLES = 5
_SURE_TO_FIND = "weather forecast for tomorrow"
# Of Serper and SerpAPI, Tavily, SearXNG and MediaWiki.
_DATE_FIELDS = ("date", "published_date", "publishedDate", "timestamp")
_WIKIPEDIA_KINDS = {
    "ratelimited": Kind.RATE_LIMITED,
    "readapidenied": Kind.NO_ACCESS,
    "request_too_long": Kind.REJECTED,
    "cirrussearch-query-too-long": Kind.REJECTED,
    "missingparam": Kind.REJECTED,
}


@dataclass(frozen=True)
class Query:
    text: str
    language: str
    limit: int

    @property
    def plain(self) -> str:
        """Without what an engine would take for an operator, such as SearXNG's `!g`, which redirects."""
        return " ".join(re.sub(r'["“”!:*?？~()|<\\]|(?<!\S)-+', " ", self.text).split())

    @property
    def code(self) -> str:
        return self.language.partition("-")[0]

    @property
    def locale(self) -> str:
        """Such as "en-US". Chinese is one of the two that tell the script."""
        if self.code == "zh":
            return "zh-TW" if english_name(self.language) == "Traditional Chinese" else "zh-CN"
        return f"{self.code}-{self.country}" if self.country else self.code

    @property
    def country(self) -> str:
        """Some regions are numbers, such as 419 for Latin America, and no provider takes those."""
        return found if (found := region(self.language)).isalpha() else ""

    @property
    def for_google(self) -> dict[str, str]:
        interface = self.locale if self.code == "zh" or self.locale in ("pt-BR", "pt-PT") else self.code
        return {"q": self.text, "hl": interface.lower()} | ({"gl": self.country.lower()} if self.country else {})


async def serper(entry: Entry, query: Query) -> list[WebResult]:
    url, headers = entry.url(query.language, "/search"), {"X-API-KEY": entry.key}
    try:
        reply = await entry.request("POST", url, headers=headers, json=query.for_google)
    except Fault as fault:
        # A free account may not use quotes or operators.
        if fault.kind is not Kind.REJECTED or query.plain == query.text:
            raise
        reply = await entry.request("POST", url, headers=headers, json=query.for_google | {"q": query.plain})
    # With nothing found, the list may be left out.
    rows = reply.get("organic", [] if "searchParameters" in reply else None)
    return _results(entry, reply, rows, "link", "snippet")


async def tavily(entry: Entry, query: Query) -> list[WebResult]:
    url, headers = entry.url(query.language, "/search"), {"Authorization": f"Bearer {entry.key}"}
    body = {"query": query.text, "max_results": query.limit, "search_depth": "basic", "include_raw_content": "text"}
    local = {"language": query.code} | ({"country": country_name(query.language).lower()} if query.country else {})
    try:
        reply = await entry.request("POST", url, headers=headers, json=body | local)
    except Fault as fault:
        # It has its own list of countries and languages, and refuses any other.
        if fault.kind is not Kind.REJECTED:
            raise
        reply = await entry.request("POST", url, headers=headers, json=body)
    return _results(entry, reply, reply.get("results"), "url", "content")


async def serpapi(entry: Entry, query: Query) -> list[WebResult]:
    params = query.for_google | {"engine": "google", "api_key": entry.key}
    reply = await entry.request("GET", entry.url(query.language, "/search"), params=params)
    # A search that found nothing has an `error` too, so only the status tells the two apart.
    if _at(reply, "search_metadata", "status") != "Success":
        raise refusal(200, entry.error_in(reply) or "the search did not finish")
    return _results(entry, reply, reply.get("organic_results", []), "link", "snippet")


async def searxng(entry: Entry, query: Query) -> list[WebResult]:
    async def ask(text: str) -> dict[str, Any]:
        params = {"q": text, "format": "json", "language": query.locale, "categories": "general"}
        # It takes no key itself, but a proxy in front of it may.
        headers = {"Authorization": f"Bearer {entry.key}"} if entry.key else {}
        try:
            return await entry.request("GET", entry.url(query.language, "/search"), params=params, headers=headers)
        except Fault as fault:
            if fault.status == 403:
                raise refusal(403, "add json to search.formats in its settings.yml") from None
            raise

    reply = await ask(query.plain)
    results = _results(entry, reply, reply.get("results"), "url", "content")
    # It names only the engines that failed, and on most servers one always does. A query that any engine
    # can answer shows whether some still work.
    engines = reply.get("unresponsive_engines")
    if not results and engines and not (await ask(_SURE_TO_FIND)).get("results"):
        raise Fault(Kind.DOWN, f"its engines did not answer: {str(engines)[:160]}")
    return results


async def wikipedia(entry: Entry, query: Query) -> list[WebResult]:
    async def ask(**params: Any) -> dict[str, Any]:
        params |= {"action": "query", "format": "json", "formatversion": 2}
        # Its Chinese articles mix both scripts until they are converted.
        params |= {"variant": query.locale.lower()} if query.code == "zh" else {}
        reply = await entry.request("GET", entry.url(query.language, "/w/api.php"), params=params)
        if "error" in reply:
            kind = _WIKIPEDIA_KINDS.get(str(_at(reply, "error", "code")), Kind.DOWN)
            raise Fault(kind, entry.error_in(reply) or "no details")
        return reply

    reply = await ask(
        list="search", srsearch=query.plain, srlimit=min(query.limit, _MOST_ARTICLES), srprop="snippet|timestamp"
    )
    site = urlsplit(entry.url(query.language, "/wiki/"))
    articles = site._replace(netloc=site.netloc.rpartition("@")[2]).geturl()
    results = []
    for found in _results(entry, reply, _at(reply, "query", "search"), "title", "snippet")[:_MOST_ARTICLES]:
        page = await ask(prop="extracts", explaintext=1, exsectionformat="wiki", titles=found.title)
        text = _text(_at(page, "query", "pages", 0, "extract"))
        results.append(
            replace(
                found,
                url=articles + quote(found.title.replace(" ", "_"), safe="/:,", errors="replace"),
                snippet=html.unescape(re.sub("<[^<>]*>", "", found.snippet)),
                text=re.sub(r"(?m)^(={2,6}) (.+) \1$", lambda match: f"{'#' * len(match[1])} {match[2]}", text),
                publisher="Wikipedia" if (site.hostname or "").endswith(".wikipedia.org") else None,
            )
        )
    return results


async def plugin(entry: Entry, query: Query) -> list[WebResult]:
    function, asked = SEARCH_PROVIDERS[entry.name], (query.text, query.language, query.limit)
    try:
        found = function(*asked) if inspect.iscoroutinefunction(function) else asyncio.to_thread(function, *asked)
        return tidied(await found)
    except Exception as error:
        raise unreached(error, entry.redact) from None


_PROVIDERS = {each.__name__: each for each in (serper, tavily, serpapi, searxng, wikipedia, plugin)}


async def find(entry: Entry, query: Query) -> list[WebResult]:
    async with within(entry.settings.timeout):
        return tidied(await _PROVIDERS[entry.settings.provider](entry, query))[: query.limit]


def _results(entry: Entry, reply: dict[str, Any], rows: Any, url: str, snippet: str) -> list[WebResult]:
    """`url` and `snippet` are the provider's names for those fields."""
    usable = [row for row in rows if _text(_at(row, url))] if isinstance(rows, list) else []
    if not usable and rows != []:
        raise Fault(Kind.BAD_REPLY, entry.error_in(reply) or "it has no list of results")
    return [
        WebResult(
            row[url],
            _text(row.get("title")),
            _text(row.get(snippet)),
            _text(row.get("raw_content")),
            next(filter(None, (_text(row.get(name)) for name in _DATE_FIELDS)), None),
            _text(row.get("source")),
        )
        for row in usable
    ]


def _at(value: Any, *path: str | int) -> Any:
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""
