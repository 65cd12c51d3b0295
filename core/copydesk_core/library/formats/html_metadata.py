"""What a web page says of itself.

htmldate always finds a date, if need be in a copyright line, a picture's address or the story. Here only a date counts
that the page declares to be its own."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import unescape
from itertools import islice
from typing import Any

from copydesk_core.library.dates import is_today, read_date

# The names of <meta> elements and of properties, without their punctuation. Best first.
_CHANGED = "articlemodifiedtime datemodified ogupdatedtime dctermsmodified dcdatemodified msdate lastmod"
_PUBLISHED = (
    "articlepublishedtime datepublished citationpublicationdate citationdate dctermsissued dcdateissued dctermsdate "
    "dcdate pubdate publishdate publisheddate publishtime parselypubdate sailthrudate date"
)
_PUBLISHER = "ogsitename citationjournaltitle citationpublisher dctermspublisher dcpublisher publisher sitename"
_ANY_HOME = re.compile(r"^\W*+\w*+\W*+$|\b(?:home|page|top|start|index|contents)\b|[首主][页頁]", re.IGNORECASE)
_WORK = re.compile(r"Article|Posting|Page|Recipe|HowTo\b|Report")
# Dates in these are of other things: comments, other stories, events, or the site's last build.
_ELSEWHERE = re.compile(r"comment|related|sidebar|widget|teaser|recommend|footer|copyright|event", re.IGNORECASE)
_NOT_OF_THE_PAGE = ("aside", "nav", "blockquote", "table", "pre", "code", "figure", "script", "style")
_DATELINE = re.compile(
    r"(?:(?:last |first )?(?:updated|modified|published|posted)(?: on| at)?"
    r"|(?:最后|最後)?(?:发布|發布|发表|更新)(?:时间|時間|日期|于))"
    r"[:：]? ?(.{6,40})",
    re.IGNORECASE,
)
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+) -->")
_MOST_CANDIDATES = 200


def date_of(tree: Any) -> str | None:
    """When it was last changed, or else published. Some servers give every page the present time as its last change."""
    said = _declared(tree)
    changed = (day for day in _dates(said, _CHANGED) if not is_today(day))
    return next(changed, None) or next(_dates(said, _PUBLISHED), None) or _dateline(tree)


def publisher_of(tree: Any) -> str:
    """Or else the manual that the page belongs to, without which "11.1. Introduction" says nothing."""
    said = _declared(tree)
    homes = tree.xpath("//link[@rel='home' or @rel='start' or @rel='top']/@title | //a[@accesskey='h']/@title")
    names = [*map(said.get, _PUBLISHER.split()), *(each.strip() for each in homes if not _ANY_HOME.search(each))]
    return next((name for name in names if name and "://" not in name), "")


def address_of(tree: Any, text: str) -> str:
    given = tree.xpath("//link[@rel='canonical']/@href | //meta[@property='og:url']/@content")
    return next((each.strip() for each in [*given, *_SAVED_FROM.findall(text[:2000])] if "://" in each), "")


def _dates(said: dict[str, str], keys: str) -> Iterator[str]:
    return filter(None, (read_date(said.get(key)) for key in keys.split()))


def _declared(tree: Any) -> dict[str, str]:
    """By name, what the page's <meta> elements, JSON-LD and microdata say. The first of a name counts."""
    found = [
        (each.get("property") or each.get("name") or each.get("itemprop", ""), each.get("content"))
        for each in tree.xpath("//meta[@property or @name] | //head/meta[@itemprop]")
    ]
    found += _linked_data(tree)
    found += [
        (name, each.get("datetime") or each.get("content") or each.text_content())
        for each in _of_the_page(tree, tree.xpath("//*[contains(@itemprop, 'date')]"))
        for name in each.get("itemprop").split()
        if name in ("datePublished", "dateModified")
    ]
    named = ((re.sub(r"[\W_]", "", name).lower(), value) for name, value in reversed(found) if isinstance(value, str))
    return {name: unescape(value).strip() for name, value in named if value.strip()}


def _linked_data(tree: Any) -> Iterator[tuple[str, Any]]:
    nodes: list[dict[str, Any]] = []
    for script in tree.xpath("//script[@type='application/ld+json']"):
        with suppress(ValueError, RecursionError):
            for top in _objects(json.loads(script.text or "", strict=False)):
                nodes += [top, *_objects(top.get("@graph")), *_objects(top.get("mainEntity"))]
    names = {str(node["@id"]): node.get("name") for node in nodes if "@id" in node}
    for node in (each for each in nodes if _WORK.search(str(each.get("@type")))):
        yield from ((key, node.get(key)) for key in ("datePublished", "dateModified", "publisher"))
        for publisher in _objects(node.get("publisher")):
            yield "publisher", publisher.get("name") or names.get(str(publisher.get("@id")))


def _objects(value: Any) -> list[dict[str, Any]]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]


def _dateline(tree: Any) -> str | None:
    """A date that stands by itself in the page. Several in different places are those of a list's entries."""
    found = {each: each.get("datetime") or each.text_content() for each in tree.iter("time") if _stands_alone(each)}
    found |= {
        each: line[1]
        for each in tree.iter("p", "div", "span", "small", "em", "li")
        if len(each) == 0 and (line := _DATELINE.fullmatch(" ".join((each.text or "").split())))
    }
    days = {each: day for each in _of_the_page(tree, found) if (day := read_date(found[each]))}
    one_line = len({each.getparent() for each in days}) == 1 and len(days) <= 2
    return max(days.values()) if one_line or len(set(days.values())) == 1 else None


def _stands_alone(time: Any) -> bool:
    """It is not a part of a sentence."""
    before = time.getprevious().tail if time.getprevious() is not None else time.getparent().text
    before, after = (before or "").strip(), (time.tail or "").strip()
    labelled = re.search(r"(?i)updated|modified|published|posted|\bby\b|发布|發布|更新|发表", before)
    return bool(labelled or (len(before) < 4 and not re.match(r"[.。,，]|[a-z]{3}", after))) and "©" not in before


def _is_of_the_page(element: Any, titled: set[Any]) -> bool:
    """What holds the page's title may have any class, such as "has-sidebar"."""
    around = [element, *element.iterancestors()]
    tags = [each.tag for each in around]
    within = "article" in tags or "main" in tags
    apart = [each for each in around if each not in titled and each.tag not in ("main", "body", "html")]
    return tags.count("article") < 2 and not any(
        each.tag in _NOT_OF_THE_PAGE
        or (each.tag in ("header", "footer") and not within)
        or _ELSEWHERE.search(_names(each))
        for each in apart
    )


def _of_the_page(tree: Any, elements: Iterable[Any]) -> list[Any]:
    titled = {each for title in tree.iter("h1") for each in title.iterancestors()}
    return [each for each in islice(elements, _MOST_CANDIDATES) if _is_of_the_page(each, titled)]


def _names(element: Any) -> str:
    return " ".join(element.get(name, "") for name in ("class", "id", "itemprop", "itemtype"))
