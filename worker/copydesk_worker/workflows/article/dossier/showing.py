"""A dossier as a model reads it, and how many tokens that comes to."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypedDict

from copydesk_core.base.text import estimate_tokens
from copydesk_core.content.article import Passage
from copydesk_core.content.sources import is_public
from copydesk_worker.workflows.article.state import Numbered, number_of

GAP = "[…]"
# Those of the tags that a prompt puts round a source.
_TAG_TOKENS = 40

_OUR_TAG = re.compile(r"(?i)<(?=\s*(?:/\s*)?(?:sources?|passage|draft|s\d+)(?![\w-]))")
_FENCE = re.compile(r"[\s>]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}(?!.*`)|~{3,})")
_MAY_BE_A_FOOTNOTE = re.compile(r"\[\d")
# Code that has lost its fence is told by its index following a name with a dot or an underscore, or by what comes next.
_CODE_OR_FOOTNOTE = re.compile(
    r"(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)"
    r"|(?<![\w.])[a-z_]\w*[._][a-z_][\w.]*+(?:\[\d+\])+"
    r"|(?<=[\w)])(?>(?:\[\d+\])+)(?= ?[=+*<>(\[]|\.[a-z_]|\);)"
    r"|=\s?[\w.]*+(?:\[\d+\])+"
    r"|(\[\d{1,3}\])",
    re.ASCII,
)


class Shown(TypedDict):
    """One source, ready to print. What is not known is empty."""

    title: str
    text: str
    date: str
    publisher: str
    address: str
    """Only if any reader could open it."""
    whole: bool


def shown(passages: Sequence[Numbered], ids: Iterable[int]) -> dict[int, Shown]:
    """The sources of these passages, by number."""
    sources: dict[int, list[Numbered]] = {}
    for id in sorted({id for id in ids if 1 <= id <= len(passages)}):
        sources.setdefault(number_of(passages, id), []).append(passages[id - 1])
    return {number: _source(sources[number]) for number in sorted(sources)}


def tokens(passages: Sequence[Numbered], ids: Iterable[int]) -> int:
    return sum(
        _TAG_TOKENS + estimate_tokens(each["title"] + each["publisher"] + each["address"] + each["text"])
        for each in shown(passages, ids).values()
    )


def source_tokens(passage: Passage) -> int:
    """The most that its source takes, apart from the passages."""
    return _TAG_TOKENS + estimate_tokens("".join(_about(passage)) + f"{GAP}\n\n")


def passage_tokens(passage: Passage, before: Passage | None) -> int:
    """The most that it adds to its source. `before` is the passage that it follows there, if that is shown too."""
    return estimate_tokens(
        _OUR_TAG.sub("&lt;", "".join(f"{each}\n\n" for each in [*_lead(passage, before), passage["text"]]))
    )


def as_label(text: str) -> str:
    """One line, which can stand inside a tag, between quotation marks."""
    return " ".join(text.split()).replace('"', "'").replace("<", "&lt;").replace(">", "&gt;")


def open_fence(text: str, fence: str = "") -> str:
    """The fence of the block of code that is open after this text, given the one that was open before it."""
    for line in text.split("\n") if "```" in text or "~~~" in text else ():
        fence = _fence_after(line, fence)
    return fence


def _source(passages: Sequence[Numbered]) -> Shown:
    ordered = sorted(passages, key=lambda each: each.get("position", 0))
    blocks: list[str] = []
    before: Numbered | None = None
    fence, whole = "", ordered[-1].get("last", False)
    for passage in ordered:
        lead = list(_lead(passage, before))
        whole = whole and GAP not in lead
        fence = "" if lead else fence
        blocks += [*lead, _without_footnotes(passage["text"], fence)]
        before, fence = passage, open_fence(passage["text"], fence)
    if "position" in ordered[-1] and not ordered[-1].get("last"):
        blocks.append(GAP)
    title, date, publisher, address = _about(ordered[0])
    text = _OUR_TAG.sub("&lt;", "\n\n".join(blocks))
    return Shown(title=title, text=text, date=date, publisher=publisher, address=address, whole=whole)


def _lead(passage: Passage, before: Passage | None) -> Iterator[str]:
    """What stands between the two."""
    follows = passage.get("position") == (before.get("position", -1) if before else 0) + 1
    if not follows and (before or "position" in passage):
        yield GAP
    if (heading := passage.get("heading")) and heading != (before.get("heading") if before else passage["title"]):
        yield f"## {_without_footnotes(heading)}"


def _about(passage: Passage) -> list[str]:
    address = passage["source"] if is_public(passage) else ""
    facts = [_without_footnotes(passage["title"]), passage.get("date", ""), passage.get("publisher", ""), address]
    return list(map(as_label, facts))


def _without_footnotes(text: str, fence: str = "") -> str:
    """A source's own marks would pass for our citations."""
    if not _MAY_BE_A_FOOTNOTE.search(text):
        return text
    lines = []
    for line in text.split("\n"):
        is_code = fence or line.startswith(("    ", "\t", ">>> ", "$ "))
        lines.append(line if is_code else _CODE_OR_FOOTNOTE.sub(lambda found: "" if found[2] else found[0], line))
        fence = _fence_after(line, fence)
    return "\n".join(lines)


def _fence_after(line: str, fence: str) -> str:
    if not (mark := _FENCE.match(line)):
        return fence
    if not fence:
        return mark[1]
    return "" if mark[1].startswith(fence) and not line[mark.end() :].strip() else fence
