"""The reference list of an article, a chart or an answer. It holds no passage, file name or private address."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from babel import Locale, UnknownLocaleError
from babel.dates import format_date, format_skeleton

from copydesk_core.base.addresses import has_credentials, without_credentials
from copydesk_core.base.markdown import escape, is_web_address, link
from copydesk_core.content.article import SNIPPET_ONLY, Passage, Source
from copydesk_core.content.sources import declared_publisher, declared_title, identity, is_public
from copydesk_core.net.hosts import host_of


class Wording(NamedTuple):
    heading: str
    snippet_only: str
    unnamed: str
    also: str
    stop: str
    """After a title."""
    comma: str


_WORDINGS = {
    "en": Wording("References", SNIPPET_ONLY, "Internal document", "also", ". ", ", "),
    "zh": Wording("参考资料", "仅为搜索摘要，未能读取原网页", "内部资料", "亦即", "，", "，"),
    "zh-TW": Wording("參考資料", "僅為搜尋摘要，未能讀取原網頁", "內部資料", "亦即", "，", "，"),
}
OTHER_NUMBERS = re.compile(rf" \((?:{'|'.join(each.also for each in _WORDINGS.values())}) (?:\[\d+\])+\)")
_ENTRY = re.compile(r"\n\n\[(?:\d+|\?)\] (.+)(\n\n> .*)?")
_CODE = re.compile(r"`([^`]+)`")
_LAST_HEADING = re.compile(r"\n\n(?:##+ .*|\*\*.*\*\*)\Z")


def wording(language: str | None) -> Wording:
    return _WORDINGS.get(language or "") or _WORDINGS.get((language or "")[:2], _WORDINGS["en"])


def grouped(sources: Iterable[Source]) -> list[list[Source]]:
    """The passages of each page or document."""
    groups: dict[str, list[Source]] = {}
    for source in sources:
        groups.setdefault(identity(source), []).append(source)
    return list(groups.values())


def name_of(group: Sequence[Source], language: str | None) -> str:
    """One source as its entry names it, in Markdown."""
    first, words = group[0], wording(language)
    if own := next(filter(None, (each.get("entry") for each in group)), None):
        return own
    note = f" ({words.snippet_only})" if all(each["kind"] == "snippet" for each in group) else ""
    public = all(map(is_public, group))
    title = (first["title"].strip() or first["source"]) if public else declared_title(first) or words.unnamed
    # A heading in Markdown gives its title the marks round its code.
    title = _CODE.sub(r"\1", title)
    publisher = " ".join(first.get("publisher", "").split()) if public else declared_publisher(first)
    # A title such as "6.2. Commands" does not say whose it is.
    if public and not publisher and title != first["source"]:
        publisher = host_of(first["source"]).removeprefix("www.")
    # Many pages' titles end with their site's name.
    facts = [publisher * (not title.endswith(publisher)), _date_in_words(first.get("date", ""), language)]
    about = escape(words.comma.join(filter(None, facts)))
    stop = " " if title.endswith((".", "?", "!", "。", "？", "！")) else words.stop
    return (link(title, first["source"]) if public else escape(title)) + (about and stop + about) + note


def _date_in_words(given: str, language: str | None) -> str:
    """No more exact than it is known."""
    locale = Locale("en")
    with suppress(ValueError, UnknownLocaleError):
        locale = Locale.parse(language or "en", sep="-")
    with suppress(ValueError):
        if len(given) == len("2024-03-05"):
            return format_date(date.fromisoformat(given), "long", locale)
        if len(given) == len("2024-03"):
            return format_skeleton("yMMMM", date.fromisoformat(f"{given}-01"), locale=locale)
        return format_skeleton("y", date.fromisoformat(f"{given}-01-01"), locale=locale)
    return given


def entries(sources: Iterable[Source], language: str | None = None) -> list[str]:
    """A paragraph for each source, with each number that its passages have."""
    listed = []
    for group in grouped(sources):
        first, *others = dict.fromkeys(f"[{each['number']}]" for each in group)
        also = f" ({wording(language).also} {''.join(others)})" if others else ""
        line, end, below = name_of(group, language).partition("\n")
        listed.append(f"{first} {line}{also}{end}{below}")
    return listed


def joined(text: str, listed: Sequence[str]) -> str:
    return "\n\n".join([text, *listed]) + "\n"


def cut(markdown: str, sources: Sequence[Source]) -> tuple[str, str]:
    """An article's text, and the heading of its reference list."""
    text, _, rest = markdown.rpartition("\n\n## ")
    heading = re.match(r"(.*)\n\n\[\d+\] ", rest)
    return (text, heading[1]) if sources and heading else (markdown.removesuffix("\n"), "")


def shown(passage: Passage) -> Passage:
    """A passage that was stored with the credentials of its address, without them."""
    if not has_credentials(passage["source"]):
        return passage
    address, title = without_credentials(passage["source"]), without_credentials(passage["title"])
    return passage | {"source": address, "title": title, "private": True}


def upgraded(kind: str, result: dict[str, Any]) -> dict[str, Any]:
    """Release 0.1.0 stored lists that quote passages and name files. They are built again whenever one is read."""
    if not result.get("sources"):
        return result
    sources: Any = [shown(each) for each in result["sources"]]
    if result.get("citations", "numbered") != "numbered":
        return result | {"sources": sources}
    if kind == "article":
        result = _without_stray_entries(result)
    if listed := _start_of_list(kind, result):
        result = result | {"markdown": joined(listed, entries(sources, result.get("language")))}
    return result | {"sources": sources}


def as_first_released(kind: str, result: dict[str, Any]) -> str:
    """The Markdown as 0.1.0 had it, by which the files that it exported are recognised."""
    if not (start := result.get("answer") if kind == "answer" else _start_of_list(kind, result)):
        return str(result.get("markdown", ""))
    return joined(start, [first_released_entry(each, result.get("language")) for each in result["sources"]])


def first_released_entry(source: Source, language: str | None) -> str:
    number, name, address = f"[{source['number']}]", source["title"], source["source"]
    if is_web_address(address):
        note = f" ({wording(language).snippet_only})" if source["kind"] == "snippet" else ""
        return f"{number} {link(name or address, address)}{note}"
    return f"{number} {escape(name)} ({escape(address)})\n\n> {escape(source['text'])}"


def _without_stray_entries(result: dict[str, Any]) -> dict[str, Any]:
    """If an editor changed the list's heading, 0.1.0 kept that list as their text, with its passages."""
    sources, markdown = result["sources"], result.get("markdown", "")
    for entry in reversed(list(_ENTRY.finditer(cut(markdown, sources)[0]))):
        if entry[2] and any(entry[1].endswith(f" ({escape(each['source'])})") for each in sources):
            start, end = entry.span()
        elif any(entry[1] == first_released_entry(each, result.get("language")).partition(" ")[2] for each in sources):
            start, end = entry.start(), entry.end(1)
        else:
            continue
        if markdown.startswith("\n\n#", end) and (heading := _LAST_HEADING.search(markdown, 0, start)):
            start = heading.start()
        result = spliced(result, start, end)
        markdown = result["markdown"]
    return result


def spliced(article: dict[str, Any], start: int, end: int, text: str = "") -> dict[str, Any]:
    """With `text` in the place of a part of its Markdown. The claims that follow move along."""
    markdown, by = article["markdown"], len(text) - (end - start)
    article = article | {"markdown": markdown[:start] + text + markdown[end:]}
    if not (review := article.get("review")):
        return article

    def moved(claim: dict[str, Any]) -> dict[str, Any]:
        if claim["start"] >= end:
            return claim | {"start": claim["start"] + by, "end": claim["end"] + by}
        # A block of code may have the part inside it.
        return claim | {"end": claim["end"] + by if claim["end"] > end else min(claim["end"], start)}

    claims = [moved(each) for each in review["claims"] if not start <= each["start"] < end]
    return article | {"review": review | {"claims": claims}}


def _start_of_list(kind: str, result: dict[str, Any]) -> str:
    """All that comes before the first entry. Empty if there is none."""
    markdown = result.get("markdown", "")
    if kind == "chart":
        return str(markdown.partition("\n\n[1] ")[0]) if "\n\n[1] " in markdown else ""
    text, heading = cut(markdown, result.get("sources", []))
    return heading and f"{text}\n\n## {heading}"
