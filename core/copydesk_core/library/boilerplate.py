"""Takes out of Markdown what says nothing to its reader: comments, anchors, pictures' addresses and contents lists."""

import re
from itertools import groupby

from copydesk_core.library.blocks import fenced

_EMBEDDED_PICTURE = re.compile(r"data:image/[\w.+-]{1,20};base64,[A-Za-z0-9+/=]+")
_TARGET = r"\((?>(?:[^()\n]|\([^()\n]{0,200}\)){0,2000})\)"
_PICTURE = rf"!\[(?P<alt>[^\[\]\n]{{0,500}}+)\]{_TARGET}"
_ANCHOR_LINK = r"\[[^\[\]\n]{1,200}+\]\(#[^()\n]{0,200}+\)"
_UNSEEN = re.compile(
    "|".join(
        [
            r"(?P<code>^(?: {4}|\t).*|(?<!`)(?P<ticks>`{1,3}+)(?!`)[^\n]{1,500}?(?P=ticks))",
            r"(?P<comment><!--)",
            # Badges, and a table of contents.
            rf"^(?>(?:\[!\[[^\[\]\n]{{0,200}}+\]{_TARGET}\]{_TARGET} *+)+)$",
            rf"(?P<contents>(?>(?:^[ \t]*+(?:[-*+]|[\d.]{{2,9}}) ++{_ANCHOR_LINK} *+(?:\n|\Z)){{2,}}))",
            r"(?i:^\[\[?_?toc_?\]\]? *+$)",
            _PICTURE,
            r"(?P<img><img\b[^<>]{0,2000}+>)",
            r"^ {0,3}(?>(?:(?:</?(?:p|div|center|picture|source|br)\b[^<>\n]{0,500}+>) *+)+)$",
            r"<a (?:name|id)=[^<>\n]{1,200}+></a>|\[[¶#§🔗\u200b]?\]\([^()\n]{0,500}+\)",
            r" ?(?:\{: ?|\{ ?)#[\w-]++ ?\}$|¶$",
        ]
    ),
    re.MULTILINE,
)
_ALT = re.compile(r"""\balt=(["'])(.*?)\1""")
# What an editor fills in for a picture that nobody has described.
_NO_WORDS = re.compile(
    r"(?:image|img|picture|alt text|图片|在这里插入图片描述)[\W\d]*|\S*\.(?:png|jpe?g|gif|webp|svg)", re.I
)


def without_boilerplate(markdown: str) -> str:
    """Code is left as it is, unless a comment holds it."""
    markdown = _EMBEDDED_PICTURE.sub("", markdown)
    kept: list[str] = []
    start = reached = 0
    last_close = markdown.rfind("-->")
    for is_code, lines in groupby(fenced(markdown.split("\n")), lambda each: bool(each[1])):
        end = start + sum(len(line) + 1 for line, _ in lines)
        while not is_code and reached < end and (found := _UNSEEN.search(markdown, reached, end)):
            kept.append(markdown[reached : found.start()])
            closed = found["comment"] and found.end() <= last_close
            reached = markdown.index("-->", found.end()) + len("-->") if closed else found.end()
            kept.append("" if closed else _seen(found))
            # Left empty, its line would end the list or the paragraph that it was in.
            if not kept[-1] and markdown[found.start() - 1 : found.start()] in "\n" and not found["contents"]:
                reached += markdown.startswith("\n", reached)
        kept.append(markdown[reached:end])
        start, reached = end, max(reached, end)
    return "".join(kept)


def _seen(found: re.Match[str]) -> str:
    if found["code"] or found["comment"]:
        return found[0]
    alt = words[2] if (words := _ALT.search(found["img"] or "")) else found["alt"] or ""
    return f"![{alt}]()" if alt.strip() and not _NO_WORDS.fullmatch(alt) else ""
