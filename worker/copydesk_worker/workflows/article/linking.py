"""Puts a link on words of a finished article, and takes it off again. Its claims move along."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from copydesk_core.base.markdown import ADDRESS, among, link, without_code
from copydesk_core.content.article import Claim

_LONGEST = 80
_TAKEN = re.compile(rf"!?\[(?>(?:\\.|[^\[\]]){{0,500}})\](?:\([^()\s]*\))?|<[^<>]*>|&#?\w+;|{ADDRESS.pattern}")
_LINK = re.compile(r"(?<!!)\[([^\[\]]+)\]\(([^()\s]+)\)")
_LATIN = "A-Za-z0-9\u00c0-\u024f"


def place_of(words: str, sentence: Claim, markdown: str) -> tuple[int, int] | None:
    """Where the sentence has these words, whole and as plain text."""
    words = words.strip(" \"'“”‘’「」.,:;!?。，、：；！？")
    if not 2 <= len(words) <= _LONGEST or re.search(r"[\[\]`*_~<>|\\&\n]|^[\W\d]+$", words):
        return None
    prose = without_code(markdown)[sentence["start"] : sentence["end"]]
    prose = _TAKEN.sub(lambda found: "`" * len(found[0]), prose)
    # After "!" it would be a picture, and next to "*" some renderers would lose the emphasis.
    whole = rf"(?<![!\\*_])(?!(?<=[{_LATIN}'’-])[{_LATIN}]){re.escape(words)}(?!(?<=[{_LATIN}])['’-]?[{_LATIN}]|[*_])"
    found = re.search(whole, prose, re.IGNORECASE)
    return (sentence["start"] + found.start(), sentence["start"] + found.end()) if found else None


def as_link(words: str, address: str) -> str:
    """The words are Markdown already."""
    return f"[{words}]{link('', address).removeprefix('[]')}"


def without_links(sentence: str, addresses: Collection[str]) -> str:
    """A link to one of these says nothing, so a sentence that gets one keeps its verdict."""
    return _LINK.sub(lambda found: found[1] if among(addresses, found[2]) else found[0], sentence)


def with_text(article: Mapping[str, Any], start: int, end: int, text: str) -> dict[str, Any]:
    """The `markdown` and the `review`, with `text` in the place of a part of one sentence."""
    markdown, by = article["markdown"], len(text) - (end - start)
    claims = [
        claim | {edge: claim[edge] + by for edge in ("start", "end") if claim[edge] >= end}
        for claim in article["review"]["claims"]
    ]
    return {"markdown": markdown[:start] + text + markdown[end:], "review": article["review"] | {"claims": claims}}
