"""Puts other people's text into Markdown as text."""

import re
from urllib.parse import quote


def escape(text: str) -> str:
    """Return one line in which nothing is markup, a link or HTML."""
    line = re.sub(r"[\\`*_\[\]~|]|&(?=#?\w+;)|^[#>+-]", r"\\\g<0>", " ".join(text.split()))
    return unlinked(re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", line)).replace("<", "&lt;")


def unescaped(markdown: str) -> str:
    return re.sub(r"\\([\W_])", r"\1", markdown).replace("&lt;", "<")


def as_plain_text(line: str) -> str:
    """The words that a line of Markdown shows."""
    from markdown_it import MarkdownIt  # Slow to import, and most commands need none of it.

    (parsed,) = MarkdownIt("commonmark", {"html": False}).enable("strikethrough").parseInline(line)
    return " ".join("".join(token.content for token in parsed.children or []).split())


def unlinked(markdown: str) -> str:
    """Most renderers make a link of a bare address. A backslash, which they do not show, stops that."""
    return re.sub(r"(?i)(?<=\w)(?=://)|(?<=\bwww)(?=\.)", r"\\", markdown)


def is_web_address(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def link(text: str, url: str) -> str:
    return f"[{escape(text)}]({quote(url, safe=':/?#@!$&*+,;=%')})"
