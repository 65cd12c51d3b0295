"""The copy of a user's text that the review works on, in which every source is cited as an article cites it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from typing import NamedTuple
from urllib.parse import urljoin

from copydesk_core.base.markdown import ADDRESS, is_web_address, readings, unescaped, without_code
from copydesk_core.library.formats.markdown import FRONT_MATTER
from copydesk_worker.workflows.article.drafts import numbers_in

Edit = tuple[int, int, str]
"""What takes the place of the text from a start to an end."""
Moves = list[list[int]]
"""For each edit, its start and end in the copy, and then in the original."""

_WORDS = r"(?>(?:\\.|\[[^\[\]\n]{0,200}+\](?:\([^()\s]{0,2000}+\))?|[^\[\]\\]){0,500})"
_TARGET = r"""\(\s?<?(?P<target>(?>(?:[^()\s<>]|\([^()\s]{0,200}+\)){0,2000}))>?(?:\s+["'][^\n()]{0,500}["'])?\s?\)"""
_IN_A_SENTENCE = re.compile(
    rf"(?P<gap> ?)(?:(?<!\\)(?P<picture>!)?\[(?P<words>{_WORDS})\]"
    rf"(?:{_TARGET}|\[(?P<label>[^\[\]\n^\d]{{0,200}}+)\])?"
    rf"|<(?P<auto>https?://[^\s<>]{{1,2000}}+)>|(?P<bare>{ADDRESS.pattern}))"
)
_NUMBERS = re.compile(r"\d{1,3}(?: ?[,，、–-] ?\d{1,3}){0,20}")
_DEFINITION = re.compile(r" {0,3}\[([^\[\]\n]{1,200})\]: *(\S*)")
_ENTRY = re.compile(r"\s*(?:[-*+] +)?(?:\\?\[(\d{1,3})\\?\]|(\d{1,3})[.)、](?!\d))")
_LIST_HEADING = re.compile(
    r"[#*\s]*+(?:references|sources|(?:foot|end)?notes|bibliography|works cited|links|further reading|see also"
    r"|[参參]考(?:资料|資料|文献|文獻|链接|連結)?|(?:资料|資料)?[来來]源|注释|註釋|脚注|延伸阅读)[\s*:：#]*+",
    re.IGNORECASE,
)
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_MOST_IN_A_RANGE = 20


class Link(NamedTuple):
    start: int
    end: int
    words: str
    """What a reader sees of it. A citation mark has none."""
    addresses: list[str]


class Marked(NamedTuple):
    """What a text has beside its own words."""

    links: list[Link]
    citations: list[Link]
    unread: list[tuple[int, int]]
    """Where its front matter, comments and reference list are."""
    listed: dict[str, str]
    """The addresses in that list, by their labels."""
    numbers: set[int]
    """Those that it uses for its own citations."""

    @property
    def addresses(self) -> list[str]:
        cited = [each for link in sorted(self.citations + self.links) for each in link.addresses]
        return list(dict.fromkeys(filter(None, [*cited, *self.listed.values()])))


def read(text: str, base: str = "") -> Marked:
    """`base` is the text's own address."""
    prose = without_code(text)
    front = FRONT_MATTER.match(re.sub("[\r\ufeff]", " ", text))
    unread = [each.span() for each in [front, *_COMMENT.finditer(prose)] if each]
    listed, lines = _reference_list(_blanked(prose, unread), base)
    marked = Marked([], [], unread + lines, listed, {int(label) for label in listed if label.isdecimal()})
    for found in _IN_A_SENTENCE.finditer(_blanked(prose, marked.unread)):
        start, end = found.start() + len(found["gap"]), found.end()
        if found["bare"] or found["auto"]:
            address = found["auto"] or readings(ADDRESS.match(text, start) or found)[0]
            end = end if found["auto"] else start + len(address)
            whole = address if is_web_address(address) else f"https://{address}"
            marked.citations.append(Link(found.start(), end, "", [whole]))
            continue
        words, target = text[slice(*found.span("words"))], absolute(found["target"] or "", base)
        label = (found["label"] or words).casefold()
        if found["picture"]:
            marked.links.append(Link(start, end, "", []))
        elif _NUMBERS.fullmatch(mark := unescaped(words).strip("[]^")) and not found["label"]:
            numbers = numbers_in(mark)[:_MOST_IN_A_RANGE]
            marked.numbers.update(numbers)
            listed.setdefault(mark, target)
            addresses = [target] if target else [listed.get(str(number), "") for number in numbers]
            marked.citations.append(Link(found.start(), end, "", addresses))
        elif words.startswith("^"):
            marked.citations.append(Link(found.start(), end, "", [listed.get(label[1:], "")]))
        elif found["target"] is not None or label in listed:
            words = "" if words.startswith("![") or ADDRESS.fullmatch(words) else words
            marked.links.append(Link(start, end, words, [target or listed.get(label, "")]))
    return marked


def plain(text: str, marked: Marked, numbers: Mapping[str, int]) -> tuple[str, Moves]:
    """Links leave their words. A citation becomes the number that its page has in `numbers`, or else goes."""
    edits = [(start, end, "") for start, end in marked.unread]
    edits += [(link.start, link.end, link.words) for link in marked.links]
    for mark in marked.citations:
        edits.append((mark.start, mark.end, as_marks(numbers[each] for each in mark.addresses if each in numbers)))
    return edited(text, edits)


def as_marks(numbers: Iterable[int]) -> str:
    return "".join(f"[{number}]" for number in dict.fromkeys(numbers))


def edited(text: str, edits: Iterable[Edit]) -> tuple[str, Moves]:
    pieces, moves, reached, length = [], [], 0, 0
    for start, end, new in sorted(edits):
        if start >= reached:
            pieces += [text[reached:start], new]
            length += start - reached + len(new)
            moves.append([length - len(new), length, start, end])
            reached = end
    return "".join(pieces) + text[reached:], moves


def original(place: int, moves: Sequence[Sequence[int]]) -> int:
    """Where a place in the copy was. What was taken out at that place counts as coming before it."""
    if not (passed := bisect_right(moves, place, key=lambda move: move[0])):
        return place
    start, end, old_start, old_end = moves[passed - 1]
    if place >= end:
        return old_end + place - end
    # The words of a link follow its bracket.
    return min(old_start + place - start + (place > start), old_end)


def as_written(place: int, rounds: Iterable[Moves]) -> int:
    """Through several rounds of edits, the last first."""
    return reduce(original, rounds, place)


def _reference_list(prose: str, base: str) -> tuple[dict[str, str], list[tuple[int, int]]]:
    """The address of each entry, which may be empty, and where the entries and their heading are."""
    listed: dict[str, str] = {}
    spans: list[tuple[int, int]] = []
    heading: tuple[int, int] | None = None
    for line in re.finditer(r"[^\r\n]+", prose):
        if _LIST_HEADING.fullmatch(line[0]):
            heading = line.span()
            continue
        heading = None if line[0].startswith("#") else heading
        defined, entry, address = _DEFINITION.match(line[0]), _ENTRY.match(line[0]), _first_address(line[0], base)
        if defined and (defined[1].startswith("^") or address or defined[2].startswith(("/", "#", "."))):
            listed.setdefault(defined[1].casefold().removeprefix("^"), address or absolute(defined[2], base, "/"))
        elif entry and entry[1] and (heading or address):
            listed.setdefault(entry[1], address)
        # A section on the sources of a vitamin may have a numbered list too.
        elif entry and heading and (address or heading in spans or f"[{entry[2]}]" in prose):
            listed.setdefault(entry[2], address)
        elif heading and address and re.match(r"\s*(?:[-*+] |\[|<?http)", line[0]):
            listed.setdefault(address, address)
        else:
            continue
        spans += [line.span(), *filter(None, [heading])]
    return listed, list(dict.fromkeys(spans))


def _first_address(line: str, base: str) -> str:
    if linked := re.search(rf"\]{_TARGET}", line):
        return absolute(linked["target"], base)
    found = ADDRESS.search(line)
    return absolute(readings(found)[0], "") if found else ""


def absolute(target: str, base: str, opening: str = "") -> str:
    """Empty unless it is a page on the web."""
    try:
        address = urljoin(base, unescaped(target)) if target.startswith(opening) and target else ""
    except ValueError:
        return ""
    return address.partition("#")[0] if is_web_address(address) else ""


def _blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Every other character keeps its place."""
    return edited(text, ((start, end, "\n" * (end - start)) for start, end in spans))[0]
