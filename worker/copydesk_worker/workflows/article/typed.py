"""Reads a person's text. It stays as they typed it: only the title and the reference list are taken out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from copydesk_core.base.addresses import strip_credentials
from copydesk_core.base.markdown import escape
from copydesk_core.content import references
from copydesk_core.content.article import Source
from copydesk_core.content.sources import identity
from copydesk_worker.workflows.article import drafts
from copydesk_worker.workflows.article.checks.blocks import blocks

_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable("inline")
_ENTRY = re.compile(r" {0,3}\\?\[(\d{1,3})\\?\] +(\S(?:.*\S)?)\s*")
_CODE_SPAN = r"(?<![`\\])(?P<ticks>`+)(?!`).*?(?<!`)(?P=ticks)(?!`)"
_SEVERAL = re.compile(_CODE_SPAN + r"|(?<!\\)\[(?P<numbers>\d{1,3}(?: ?[,，、–-] ?\d{1,3})+)\](?=[.,;!?。，；！？]|$)")


@dataclass
class Typed:
    title: str = ""
    """In Markdown."""
    body: str = ""
    list_heading: str = ""
    entries: dict[str, str] = field(default_factory=dict)
    """The references that they have reworded, by the `identity` of the source. Empty for one that is as built."""


def read(text: str, sources: Sequence[Source], language: str | None) -> Typed:
    """`sources` are those that a number on their page can stand for."""
    typed = Typed()
    typed.title, text = _without_title(text)
    text = _ReferenceList(text, sources, language).taken_out(typed)

    def one_by_one(citation: re.Match[str]) -> str:
        numbers = drafts.numbers_in(citation["numbers"] or "")
        cites = numbers and set(numbers) <= {each["number"] for each in sources}
        return "".join(f"[{n}]" for n in numbers) if cites else citation[0]

    code = _code_lines(_PARSER.parse(text))
    lines = (line if place in code else _SEVERAL.sub(one_by_one, line) for place, line in enumerate(text.split("\n")))
    typed.body = "\n".join(lines).strip("\n").rstrip()
    return typed


def in_parts(body: str, count: int) -> list[str]:
    """Cut before sections, so that a blank line between the parts gives the text back."""
    sections = {body.rfind("\n", 0, each.start) - 1 for each in blocks(body) if each.kind == "heading"}
    cuts = {0: -2}
    for place in sorted(sections):
        if place > 0 and body.startswith("\n\n## ", place):
            cuts.setdefault((place + 2) * count // len(body), place)
    return [body[start + 2 : end] for start, end in pairwise([*cuts.values(), len(body)])]


def _without_title(text: str) -> tuple[str, str]:
    # Typed with a Chinese keyboard, the space is often wide or left out.
    text = re.sub(r"\A\s*#(?:[\u3000\xa0]+|(?=[^\x00-\x7f]))", "# ", text)
    tokens = _PARSER.parse(text)
    first = next((place for place, each in enumerate(tokens) if each.type == "heading_open" and not each.level), None)
    if first is None or tokens[first].tag != "h1":
        return "", text
    lines = text.split("\n")
    start, end = tokens[first].map or (0, 0)
    return tokens[first + 1].content.replace("\n", " "), _closed_up("\n".join(lines[:start]), "\n".join(lines[end:]))


def _code_lines(tokens: Sequence[Token]) -> set[int]:
    return {line for each in tokens if each.map and each.type in ("fence", "code_block") for line in range(*each.map)}


def _closed_up(before: str, after: str) -> str:
    return "\n\n".join(filter(str.strip, [before.rstrip("\n"), after.lstrip("\n")]))


class _ReferenceList:
    """Finds the lines that were built from the sources. Whatever else stands among them is the editor's."""

    def __init__(self, text: str, sources: Sequence[Source], language: str | None) -> None:
        self._lines = text.split("\n")
        self._sources, self._language = {each["number"]: each for each in reversed(sources)}, language
        tokens = _PARSER.parse(text + "\n\n.")
        self._code = _code_lines(tokens)
        self._headings: list[tuple[int, str]] = []
        for token, following in pairwise(tokens):
            if token.map and token.type == "heading_open" and token.markup[0] == "#" and not token.level:
                self._headings.append((token.map[0], following.content))

    def taken_out(self, typed: Typed) -> str:
        """The text without the list."""
        entries = {
            place: (source, references.OTHER_NUMBERS.sub("", found[2], count=1))
            for place, line in enumerate(self._lines)
            if place not in self._code and (found := _ENTRY.fullmatch(line))
            if (source := self._sources.get(int(found[1])))
        }
        built = {place for place, entry in entries.items() if self._is_built(*entry)}
        section = self._section(entries, built, typed)
        left: dict[int, str | None] = dict.fromkeys(section[:1])
        seen = {identity(entries[place][0]) for place in built}
        listed = [place for place in entries if place in built or place in section]
        for place in listed:
            source, words = entries[place]
            quote = self._quote_below(place)
            as_released = words.endswith(f"({escape(source['source'])})")
            if quote and (as_released or self._lines[quote[0]].rstrip() == f"> {escape(source['text'])}"):
                left[quote[0]], quote = None, []
            elif quote and " ".join(self._lines[each].lstrip("> ") for each in quote) == escape(source["text"]):
                left, quote = left | dict.fromkeys(quote), []
            own = source.get("entry", "")
            if as_released or (place in built and words != own.partition("\n")[0]):
                left[place] = None
                typed.entries.setdefault(identity(source), "")
            elif place == listed[-1] and (added := self._added_to(source, words)):
                left[place] = added
            elif place in built or identity(source) not in seen:
                seen.add(identity(source))
                quote = quote if "\n" in own or place not in built else []
                below = "".join(f"\n{self._lines[each]}" for each in quote)
                typed.entries[identity(source)] = words + (below and f"\n{below}")
                left |= dict.fromkeys([place, *quote])
        return self._without(left)

    def _names(self, source: Source) -> list[str]:
        """An entry may be from an earlier version of the page, or from a file of the first release."""
        plain: Source = source | {"entry": ""}
        kinds: list[Source] = [source, plain | {"kind": "snippet"}, plain | {"kind": "page"}]
        names = [references.name_of([each], self._language).partition("\n")[0] for each in kinds]
        # The first release kept neither, so an entry without them is the editor's.
        if source.get("date") or source.get("publisher"):
            return names
        return [*names, references.first_released_entry(source, self._language).partition("\n")[0].partition(" ")[2]]

    def _is_built(self, source: Source, words: str) -> bool:
        return strip_credentials(words) in self._names(source) or words in self._names(source)

    def _added_to(self, source: Source, words: str) -> str:
        """What was typed on the list's last line, behind the entry."""
        added = min((words.removeprefix(name) for name in self._names(source)), key=len).strip()
        return "" if added == words or added.startswith(tuple(",，(（:：")) else added

    def _section(self, entries: dict[int, tuple[Source, str]], built: set[int], typed: Typed) -> range:
        """The lines from the list's heading to the next one."""
        ends = [*(place for place, _ in self._headings[1:]), len(self._lines)]
        found = []
        for (start, heading), end in zip(self._headings, ends, strict=False):
            filled = [place for place in range(start + 1, end) if self._lines[place].strip()]
            named = bool(drafts.REFERENCES_HEADING.fullmatch(heading))
            is_ours = heading == references.wording(self._language).heading
            if not built.isdisjoint(filled) and (named or filled[0] in entries):
                found.append((2, start, end, heading))
            elif (named and filled and filled[0] in entries) or (is_ours and not filled):
                found.append((is_ours, start, end, heading))
        if not found:
            return range(0)
        _, start, end, typed.list_heading = max(found)
        return range(start, end)

    def _quote_below(self, place: int) -> list[int]:
        """With the lines that run on from it."""
        lines, start = self._lines, place + 1
        start += start < len(lines) and not lines[start].strip()
        end = start
        while end < len(lines) and (lines[end].startswith(">") or (end > start and re.match(r"[^\s#]", lines[end]))):
            end += 1
        return list(range(start, end))

    def _without(self, left: dict[int, str | None]) -> str:
        text = ""
        run: list[str] = []
        for place, line in enumerate(self._lines):
            if place in left:
                text, run = _closed_up(text, "\n".join(run)), []
            if (kept := left.get(place, line)) is not None:
                run.append(kept)
        return _closed_up(text, "\n".join(run))
