"""An article's citations in the styles that have no reference list: as links in the text, or not at all."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from copydesk_core.base.markdown import escape, link, unescaped, without_code
from copydesk_core.base.text import UNSPACED
from copydesk_core.content import references
from copydesk_core.content.article import Source
from copydesk_core.content.sources import PrivateNames, declared_title, is_public
from copydesk_core.net.hosts import host_of, is_public_address

_MARK = re.compile(r"\\?\[(\d{1,3}|\?)\]")
_RUN = rf"{_MARK.pattern}(?:[ ,，、;；–-]{{0,3}}{_MARK.pattern})*"
_CITATIONS = re.compile(
    r"\]\([^()\s]*\)|<\w+:[^<>\s]*>"
    rf"|(?P<stop>(?<![.。])[.。])?(?P<gap>[ \u3000]?)(?P<run>[(（]{_RUN}[)）]|{_RUN})(?!\((?:\w+:|[/#]))"
)
# The items of a list, and whatever is indented below them, count as one paragraph.
_PARAGRAPH = re.compile(r"\n#|\n[ \t]*\n(?![\s]|[-*+] |\d{1,3}[.)] )")
_AS_A_NAME = re.compile(
    r"(?:\baccording to|\b(?:described|shown|reported|stated) (?:in|by)|(?<![有无的])根据|[参详]见)\Z", re.I
)
_SITE_NAME = re.compile(r" [|·•»–—-] |[｜|]|(?<=[^\x00-\x7f])_|[:：] ?")
_WIDEST_NAME = 48


class _Credit(NamedTuple):
    name: str
    address: str

    @property
    def markdown(self) -> str:
        return link(self.name, self.address) if self.address else escape(self.name)


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def is_numbered(article: Mapping[str, Any]) -> bool:
    return bool(article.get("citations", "numbered") == "numbered")


def restyled(article: dict[str, Any], style: str) -> dict[str, Any]:
    """`article` is a finished result. It keeps its `sources`, and its claims move along with their text."""
    if style == "numbered" or not is_numbered(article):
        return article
    text = references.cut(article["markdown"], article.get("sources", []))[0]
    edits = list(_edits(text, _credits(article), linked=style == "links"))
    starts, ends = [0, *(each.end for each in edits)], [*(each.start for each in edits), len(text)]
    added = [*(each.text for each in edits), "\n"]
    markdown = "".join(text[start:end] + new for start, end, new in zip(starts, ends, added, strict=True))
    article = article | {"markdown": markdown, "citations": style}
    if not (review := article.get("review")):
        return article
    shifts = list(accumulate((len(each.text) - (each.end - each.start) for each in edits), initial=0))

    def moved(place: int) -> int:
        """A place within a citation goes to its end."""
        passed = bisect_right(edits, place - 1, key=lambda each: each.start)
        return max(place, edits[passed - 1].end if passed else 0) + shifts[passed]

    claims = [each | {"start": moved(each["start"]), "end": moved(each["end"])} for each in review["claims"]]
    return article | {"review": review | {"claims": claims}}


def public_address(group: Sequence[Source]) -> str:
    """Where a reader can open the source of these passages, if anywhere. An editor may have given an address."""
    own = " ".join(each.get("entry", "") for each in group)
    given: list[str] = [each.rstrip(".,;。，") for each in re.findall(r"https?://[^\s<>()]+", own)]
    if public := [each for each in given if is_public_address(each) and not PrivateNames(group).found_in(each)]:
        return public[0]
    return group[0]["source"] if all(map(is_public, group)) else ""


def _edits(text: str, credits: Mapping[str, _Credit], linked: bool) -> Iterator[_Edit]:
    prose = without_code(text)
    paragraphs = [each.start() for each in _PARAGRAPH.finditer(prose)]
    lines = [0, *(each.end() for each in re.finditer("\n", prose))]
    steps = _step_numbers(prose)
    seen: set[tuple[int, str]] = set()
    for found in _CITATIONS.finditer(prose):
        written = _MARK.findall(found["run"] or "")
        # A number that no source has is the editor's own.
        if found.start("run") in steps or not any(each in credits or each == "?" for each in written):
            continue
        line_start = lines[bisect_right(lines, found.start()) - 1]
        # Only its end is read, since one line may have any number of citations.
        line = prose[max(line_start, found.start() - 80) : found.start()]
        after, stop = prose[found.end() : found.end() + 1], found["stop"] or ""
        chinese = stop == "。" or after in tuple("。，；：！？") or _is_chinese(line)
        cited = [credits[each] for each in dict.fromkeys(written) if each in credits]
        paragraph = bisect_right(paragraphs, found.start())
        fresh = [each for each in dict.fromkeys(cited) if each.address and (paragraph, each.address) not in seen]
        fresh = fresh if linked and not prose.startswith("#", line_start) else []
        seen.update((paragraph, each.address) for each in fresh)
        own = "".join(f"[{each}]" for each in written if each not in credits and each != "?")
        if cited and not stop and _AS_A_NAME.search(line[-20:]):
            names = dict.fromkeys(each.markdown if each in fresh else escape(each.name) for each in cited)
            new = found["gap"] + ("、" if chinese else " and ").join(names)
        elif links := [each.markdown for each in fresh]:
            new = f"（{'、'.join(links)}）" if chinese else f" ({'; '.join(links)})"
        else:
            new = ""
        new += own and found["gap"] + own
        # A link belongs inside its sentence, but the dot of "U.S." or "etc." belongs to its word.
        inside = after not in (".", "。") and not re.search(r"\.[A-Za-z]\Z|\betc\Z", line[-4:])
        end = found.end() + (after == " " and not (line + stop + new).strip())
        yield _Edit(found.start(), end, new + stop if inside else stop + new)


def _is_chinese(text: str) -> bool:
    """Rather than English that names something in Chinese."""
    return len(re.findall(f"[{UNSPACED}]", text)) > len(re.findall("[A-Za-z]+", text))


def _step_numbers(prose: str) -> set[int]:
    """Lines that open with [1], [2] and so on are steps: a citation follows its sentence."""
    marks = {each.start(1): int(each[2]) for each in re.finditer(r"(?m)^[ >]*(\\?\[(\d{1,3})\]) ?\w", prose)}
    numbers = set(marks.values())
    return {place for place, number in marks.items() if {number - 1, number + 1} & numbers}


def _credits(article: Mapping[str, Any]) -> dict[str, _Credit]:
    """By the number that cites it. Two pages of one publisher go by their titles."""
    groups = references.grouped(article.get("sources", []))
    publishers = Counter(group[0].get("publisher") for group in groups if public_address(group))
    unnamed = references.wording(article.get("language")).unnamed
    credits: dict[str, _Credit] = {}
    for group in groups:
        first, address = group[0], public_address(group)
        own = re.search(r"\[((?:\\.|[^\[\]\\]){1,500})\]\(", " ".join(each.get("entry", "") for each in group))
        publisher = first.get("publisher", "") if address == first["source"] else ""
        title = _SITE_NAME.split(whole := declared_title(first))[0] or whole
        names = [publisher, title] if publishers[publisher] == 1 else [whole, title, publisher]
        names = [unescaped(own[1]) if own else "", *names]
        name = next((each for each in names if 0 < len(each.encode("gb18030", "replace")) <= _WIDEST_NAME), "")
        name = name or (host_of(address).removeprefix("www.") if address else title or unnamed)
        credits |= {str(each["number"]): _Credit(name, address) for each in group}
    return credits
