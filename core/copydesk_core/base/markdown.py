"""Markdown: other people's text put into it as text, and the code and addresses that it holds."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from copydesk_core.base.remembered import remembered
from copydesk_core.base.text import UNSPACED

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_IN_ADDRESS = r"[!#-&*-;=?-Z_a-z~]"
_BRACKETED = rf"\({_IN_ADDRESS}{{1,100}}\)"
ADDRESS = re.compile(
    rf"(?P<ascii>(?i:https?://|www\.)(?:{_IN_ADDRESS}|(?<=[\w/]){_BRACKETED})*(?:[A-Za-z0-9/=_-]|(?<=_){_BRACKETED}))"
    rf"(?=(?P<more>(?:(?<=[/=#_-])(?=[^\W!-~])|(?=[\u00c0-\u024f]))(?:{_IN_ADDRESS}|\w){{0,300}}[\w/])?)"
)
"""`more` is the letters of another script that follow. They may be its path, or the rest of a Chinese sentence."""

_LINKABLE = re.compile(r"(?i)(?<=\w)(?=://)|(?<=\bwww)(?=\.)|(?<=[^\x00-\x7f]www)(?=\.)")
# After a backtick without a partner on its line, nothing is surely code up to the paragraph's end.
_CODE_SPAN = re.compile(r"\\.|(?P<code>(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`))|`(?>(?:.++|\n(?![ \t]*\n))*)")


def escape(text: str) -> str:
    """Return one line in which nothing is markup, a link or HTML."""
    line = re.sub(r"[\\`*_\[\]~|]|&(?=#?\w+;)|^[#>+-]", r"\\\g<0>", " ".join(text.split()))
    return unlinked(re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", line)).replace("<", "&lt;")


def unescaped(markdown: str) -> str:
    return re.sub(r"\\([\W_])", r"\1", markdown).replace("&lt;", "<")


def new_parser() -> "MarkdownIt":
    """It takes HTML for text."""
    from markdown_it import MarkdownIt  # Slow to import, and most commands need none of it.

    from copydesk_core.base.emphasis import beside_cjk

    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).use(beside_cjk)


def as_plain_text(line: str) -> str:
    """The words that a line of Markdown shows."""
    (parsed,) = new_parser().parseInline(line)
    return " ".join("".join(token.content for token in parsed.children or []).split())


def code_spans(markdown: str) -> Iterator[tuple[int, int]]:
    """Where the blocks of code and the code within lines are, in order."""
    reached = 0
    for start, end in [*_code_blocks(markdown), (len(markdown), len(markdown))]:
        yield from (found.span() for found in _CODE_SPAN.finditer(markdown, reached, start) if found["code"])
        if start < end:
            yield start, end
        reached = end


def outside_code(markdown: str, change: Callable[[str], str]) -> str:
    pieces, reached = [], 0
    for start, end in code_spans(markdown):
        pieces += [change(markdown[reached:start]), markdown[start:end]]
        reached = end
    return "".join(pieces) + change(markdown[reached:])


def without_code(markdown: str) -> str:
    """Every other character keeps its place."""
    text = list(markdown)
    for start, end in code_spans(markdown):
        text[start:end] = "`" * (end - start)
    return "".join(text)


@cache
def _block_parser() -> "MarkdownIt":
    return new_parser().disable(["inline", "reference"])


def _code_blocks(markdown: str) -> tuple[tuple[int, int], ...]:
    return _parsed_blocks(markdown) if re.search("```|~~~|    |\t", markdown) else ()


@remembered(megabytes=1)
def _parsed_blocks(markdown: str) -> tuple[tuple[int, int], ...]:
    """Each step of an article asks about the same draft."""
    lines = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", markdown)), len(markdown)]
    blocks = (each.map for each in _block_parser().parse(markdown) if each.type in ("fence", "code_block"))
    places = ((lines[first], lines[after]) for first, after in filter(None, blocks))
    return tuple((start, start + len(markdown[start:end].rstrip("\r\n"))) for start, end in places)


def unlinked(markdown: str, allowed: Collection[str] = ()) -> str:
    """Most renderers make a link of a bare address. A backslash, which they do not show, stops that."""
    kept = [found.span() for found in ADDRESS.finditer(markdown) if among(allowed, *readings(found))] if allowed else []
    return _LINKABLE.sub(lambda at: "" if any(start < at.start() < end for start, end in kept) else "\\", markdown)


def readings(address: re.Match[str]) -> list[str]:
    """What a match of `ADDRESS` can mean, the likelier first. Whoever puts no space before one puts none after it."""
    if not address["more"]:
        return [address[0]]
    both = [address[0] + address["more"], address[0]]
    return both[::-1] if re.match(f"[{UNSPACED}]", address.string[address.start() - 1 : address.start()]) else both


def among(allowed: Collection[str], *addresses: str) -> str:
    """The first of them that is allowed, as it is spelled there. Empty if none is."""
    known = {_page(each): each for each in allowed}
    return next((known[page] for page in map(_page, addresses) if page in known), "")


def _page(address: str) -> str:
    host, path = re.findall(r"(?is)^(?:https?://)?([^/?#]*)(.*)", address.replace("&amp;", "&"))[0]
    return f"{host.lower()} {unquote(re.sub(r'/(?=[?#]|$)', '', path))}"


def is_web_address(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def link(text: str, url: str) -> str:
    return f"[{escape(text)}]({quote(url, safe=':/?#@!$&*+,;=%')})"
