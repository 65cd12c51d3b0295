"""The text that an editor hands in, which may be a whole file of the Markdown export."""

import re
from contextlib import suppress
from typing import Any

import yaml

from copydesk_core.base.markdown import escape, unescaped

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?\n)---[ \t]*(?:\n|\Z)", re.DOTALL)
_NOTICE = re.compile(r"\A\s*> \*\*Held: [^\n*]*\*\*[ \t]*\n(?:(?:>[ \t]*\n)?(?:> - .*\n)+)?")
_PICTURE = re.compile(r"\n?^!\[featured\.jpg\]\([^)\n]*/featured\.jpg\)[ \t]*", re.MULTILINE)
_BULLET = re.compile(r"^(?:#+(?![#\d]) ?|[-*+•] |\d{1,2}[.)] |\d{1,2}、)")


def unwrapped(text: str) -> tuple[dict[str, Any], str]:
    """The front matter, and the text without what the export puts around it."""
    text = re.sub("\r\n?", "\n", text.lstrip("\ufeff"))
    front: dict[str, Any] = {}
    # Two rules with ordinary text between them are no front matter.
    if (found := _FRONT_MATTER.match(text)) and re.search(r"(?m)^(?:title|id):", found[1]):
        text = text[found.end() :]
        with suppress(yaml.YAMLError, RecursionError, TypeError, ValueError):
            front = dict(yaml.load(found[1], yaml.BaseLoader))
    return front, _PICTURE.sub("", _NOTICE.sub("", text)).lstrip("\n").rstrip()


def headings(outline: str, topic: str) -> list[str]:
    """One a line. The held outline's Markdown opens with the topic, which is none of them."""
    lines = (unescaped(line).strip() for line in outline.splitlines() if line.strip() != f"# {escape(topic)}")
    return list(filter(None, (_BULLET.sub("", line).strip() for line in lines)))
