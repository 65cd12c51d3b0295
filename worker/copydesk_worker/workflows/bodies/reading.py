"""The words that a body shows, each letter with its place in the source."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from copydesk_core.base.markdown import without_code
from copydesk_core.base.text import UNSPACED
from copydesk_worker.workflows.article import checks
from copydesk_worker.workflows.article.checks.blocks import blocks

Format = Literal["html", "markdown"]
Kind = Literal["text", "item", "heading", "row", "code"]

TAG = r"""<(?P<closes>/)?(?P<tag>[A-Za-z][\w:.-]*+)(?>(?:"[^"]*+"|'[^']*+'|[^<>"']++|["'])*)>"""
TARGET = r"\((?>(?:[^()\n]++|\([^()\n]*+\))*)\)"
CITATION = r"(?:\\?\[|&#0?91;)\^?\d{1,3}(?:\]|&#0?93;)|⁽[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3}⁾"
# What a reader is not shown, or what is not the author's prose.
_UNREAD = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"|<(script|style|textarea|svg|math|template|select|iframe|noscript)\b.*?(?:</\1\s*>|\Z)"
    r"|\[(code|sourcecode)\b[^\[\]]*\](?:(?!\[\2\b).)*?\[/\2\]"
    r"|\{\{[<%] *highlight\b(?:(?!\{\{[<%] *highlight\b).)*?/highlight *[>%]\}\}"
    r"|\{% *(codeblock|raw)\b(?:(?!\{% *\3\b).)*?end\3 *%\}",
    re.DOTALL | re.IGNORECASE,
)
_NO_PROSE = re.compile(r"^(?: {0,3}\[[^\]\n]+\]: *\S+.*|(?:import|export) .*(?:from ['\"].*|=.*))$", re.MULTILINE)
_EITHER = rf"{TAG}|(?P<citation>{CITATION})(?!\()|(?P<entity>&#?\w{{1,32}};)|(?P<hidden>\x00+)"
_HTML = re.compile(
    rf"{_EITHER}|(?P<shortcode>\[/?[A-Za-z][\w-]*+(?:\s[^\[\]]*+)?/?\])|(?P<space>[ \t\r\n]+)|.", re.DOTALL
)
_MARKDOWN = re.compile(
    r"(?P<shortcode>\{\{(?:(?!\{\{).)*?\}\}|\{%(?:(?!\{%).)*?%\}|\{[#.][^{}\n]*\}|<\w+:[^\s<>]+>)"
    rf"|{_EITHER}"
    r"|\\(?P<escaped>[!-/:-@\[-`{-~])|(?<![^\\]`)(?P<ticks>`++)(?P<code>.+?)(?<!`)(?P=ticks)(?!`)"
    rf"|(?P<mark>!\[[^\]]{{0,500}}+\]{TARGET}|\[\^[^\]\s]{{1,100}}+\]:?|\[\d{{1,3}}\]{TARGET}"
    r"|\[(?=(?>(?:\\.|[^\[\]]){0,500})\][(\[])"
    rf"|\](?:{TARGET}|\[[^\[\]\n]*+\])|(?<![\s*])\*++|(?<![^\\]\*)\*++(?=\S)"
    r"|(?<!\w)_++(?=\S)|(?<=\S)(?<![^\\]_)_++(?!\w)|~~|\\(?=\r?\n))"
    r"|(?P<space>[ \t]*+(?>(?:\r?\n[ \t>]*+)+)|[ \t]+)|.",
    re.DOTALL,
)
_LINK = re.compile(
    r"(?<!!)\[[^\[\]]*+\]\(<?((?>(?:[^()\s<>]++|\([^()\s]*+\))+))"
    r"|^ {0,3}\[[^\]\n]+\]: *<?([^\s<>]+)|<(https?:[^\s<>]+)>",
    re.MULTILINE,
)
_INLINE = frozenset(
    re.findall(
        r"\w+",
        "a abbr b bdi bdo big cite code data del dfn em font i img ins kbd mark q ruby s samp small span strike strong "
        "sub sup time tt u var wbr",
    )
)
_KINDS: dict[str, Kind] = {f"h{level}": "heading" for level in range(1, 7)}
_KINDS |= {"li": "item", "tr": "row", "pre": "code"}
_HAN = re.compile(f"[{UNSPACED}\u3000-\u303f\uff00-\uffef]")


class Letter(NamedTuple):
    char: str
    start: int
    end: int
    role: Literal["text", "code", "fixed"] = "text"
    """In Markdown's `code` nothing is escaped. What is `fixed`, such as a shortcode, is shown but never changed."""


class Prose(NamedTuple):
    """A paragraph, a heading, an item of a list, a row of a table, or a sentence of one."""

    kind: Kind
    letters: Sequence[Letter]

    @property
    def text(self) -> str:
        return "".join(each.char for each in self.letters)


def prose(source: str, format: Format) -> list[Prose]:
    """Markup and citation marks have no letters."""
    masked = source if format == "html" else without_code(source)
    unread = [*_UNREAD.finditer(masked), *(_NO_PROSE.finditer(masked) if format == "markdown" else ())]
    shown = list(source)
    for each in unread:
        shown[each.start() : each.end()] = (
            re.sub(r"[^\n]", "\x00", each[0]) if format == "markdown" else "\x00" * len(each[0])
        )
    text = "".join(shown)
    found = _scanned(text, 0, len(text), "html", "text") if format == "html" else _of_markdown(text)
    return [Prose(kind, kept) for kind, letters in found if (kept := _trimmed(letters))]


def sentences(source: str, format: Format) -> list[Prose]:
    """A heading and a row count as one each. Blocks of code have none."""
    found = []
    for block in prose(source, format):
        split = checks.split(block.text) if block.kind in ("text", "item") else []
        spans = [(each.start, each.end) for each in split] or [(0, len(block.letters))]
        found += [Prose(block.kind, block.letters[start:end]) for start, end in spans if block.kind != "code"]
    return found


def addresses(source: str, format: Format) -> list[str]:
    """Of its links, as they are written."""
    text = _UNREAD.sub("", source if format == "html" else without_code(source))
    found = re.findall(r"""<a\s[^<>]*?\bhref=["']?([^"'\s<>]+)""", text, re.IGNORECASE)
    if format == "markdown":
        found += map("".join, _LINK.findall(text))
    return list(dict.fromkeys(map(html.unescape, found)))


def _of_markdown(text: str) -> Iterator[tuple[Kind, list[Letter]]]:
    for block in blocks(text, headers=True):
        if block.kind == "code":
            lines = text[block.start : block.end].partition("\n")
            start = block.start + (len(lines[0]) + 1 if re.match(r"[ >]*(?:```|~~~)", lines[0]) else 0)
            end = block.start + len("".join(lines).rstrip("`~"))
            yield "code", [Letter(text[at], at, at + 1, "code") for at in range(start, end)]
        elif block.kind in ("row", "header"):
            yield from _scanned(text, block.start, block.end, "markdown", "row")
        else:
            kind: Kind = "heading" if block.kind == "heading" else "item" if block.listed else "text"
            yield from _scanned(text, block.start, block.end, "markdown", kind)


def _scanned(text: str, start: int, end: int, format: Format, kind: Kind) -> Iterator[tuple[Kind, list[Letter]]]:
    letters: list[Letter] = []
    for token in (_HTML if format == "html" else _MARKDOWN).finditer(text, start, end):
        span, groups, tag = token.span(), token.groupdict(), (token["tag"] or "").lower()
        if tag in _INLINE or token["hidden"] or groups.get("mark"):
            continue
        if tag in ("td", "th") or (kind == "row" and format == "markdown" and token[0] == "|"):
            letters += _cell_border(letters, span[0]) if not token["closes"] else []
        elif tag and kind in ("row", "code") and _KINDS.get(tag) != kind:
            letters += [Letter(" " if kind == "row" else "\n", *span, "fixed")] * (tag == "br")
        elif tag or (kind == "text" and format == "html" and (token["space"] or "").count("\n") > 1):
            yield kind, letters
            letters, kind = [], kind if tag == "br" else "text" if token["closes"] else _KINDS.get(tag, "text")
        elif kind == "code":
            letters += [Letter(each, *span) for each in html.unescape(token[0])]
        elif token["citation"]:
            # The space before a citation goes with it.
            del letters[len(letters) - bool(letters and letters[-1].char == " ") :]
        elif token["space"]:
            # In Chinese, a line that is wrapped has no space in it.
            wrapped = "\n" in token[0] and letters and _HAN.match(letters[-1].char)
            letters += [Letter(" ", *span)] * (bool(letters) and letters[-1].char != " " and not wrapped)
        elif token["shortcode"]:
            letters += [Letter(each, *span, "fixed") for each in token[0]]
        elif groups.get("code"):
            letters += [Letter(text[at], at, at + 1, "code") for at in range(*token.span("code"))]
        else:
            letters += [Letter(each, *span) for each in groups.get("escaped") or html.unescape(token[0])]
    yield kind, letters


def _cell_border(letters: Sequence[Letter], at: int) -> Iterable[Letter]:
    return (Letter(each, at, at, "fixed") for each in (" | " if letters and letters[-1].char != " " else "| "))


def _trimmed(letters: list[Letter]) -> list[Letter]:
    """A shortcode that stands before or after the words is no part of a sentence."""
    worded = [place for place, each in enumerate(letters) if each.role != "fixed" and not each.char.isspace()]
    return letters[worded[0] : worded[-1] + 1] if worded else []
