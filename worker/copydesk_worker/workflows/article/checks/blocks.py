"""Where the headings, the prose and the code of a Markdown text are."""

import re
from itertools import zip_longest
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt

_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["inline", "reference"])


class Block(NamedTuple):
    kind: Literal["heading", "paragraph", "quote", "row", "header", "code"]
    start: int
    end: int
    level: int = 0
    listed: bool = False
    """It is in a list or a table."""


def blocks(body: str, *, headers: bool = False) -> list[Block]:
    """A span leaves out the marks that open its block: a bullet, "#" or ">". `headers` adds those of tables."""
    lines = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", body)), len(body)]
    # The parser reads NUL as U+FFFD, and its text is looked for here.
    body = body.replace("\x00", "\ufffd")
    found = []
    quotes = items = 0
    tokens = _PARSER.parse(body)
    for token, following in zip_longest(tokens, tokens[1:]):
        quotes += token.nesting if token.tag == "blockquote" else 0
        items += token.nesting if token.tag == "li" else 0
        if not token.map:
            continue
        start, end = lines[token.map[0]], lines[token.map[1]]
        source = body[start:end]
        end = start + len(source.rstrip())
        if token.type in ("fence", "code_block"):
            found.append(Block("code", start, end, listed=items > 0))
        elif following and token.type == "tr_open" and (headers or following.type == "td_open"):
            kind: Literal["row", "header"] = "row" if following.type == "td_open" else "header"
            found.append(Block(kind, end - len(source.rstrip().lstrip("> \t")), end, listed=True))
        elif following and token.type == "heading_open":
            title = following.content.partition("\n")[0]
            start += max(source.find(title, source.find(" ") if token.markup[0] == "#" else 0), 0)
            found.append(Block("heading", start, start + len(title), int(token.tag[1])))
        elif following and token.type == "paragraph_open" and following.content:
            first_line = body[start : lines[token.map[0] + 1]].rstrip()
            start += max(len(first_line) - len(following.content.partition("\n")[0].rstrip()), 0)
            found.append(Block("quote" if quotes else "paragraph", start, end, listed=items > 0))
    return found
