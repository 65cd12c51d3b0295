"""Turns the bytes of a file or a page into a document."""

import re
from dataclasses import replace
from itertools import islice

import chardet

from copydesk_core.base.addresses import addresses_in, strip_credentials
from copydesk_core.base.errors import BadInput
from copydesk_core.base.text import clean
from copydesk_core.library.document import Document
from copydesk_core.library.passages import MAX_HEADING, sections, split_sections

MAX_CHARACTERS = 10_000_000
MAX_LINKS = 3000
_LONGEST_LINK = 4000

# A title, and then each heading with its text.
Parsed = tuple[str, list[tuple[str, str]]]

# What a server's label means in practice. Others, such as ISO-8859-1, are often just the server's default.
_DECLARED = {"utf-8": "utf-8-sig", "gb2312": "gb18030", "gbk": "gb18030", "gb18030": "gb18030", "big5": "cp950"}
_EMBEDDED_PICTURE = re.compile(r"data:image/[\w.+-]{1,20};base64,[A-Za-z0-9+/=]+")
_MARKDOWN_LINK = re.compile(r"(?<!!)\[([^\[\]\n]{0,100})\]\(([^\s()]{1,2000})\)")
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n((?:[\w-]+:.*\n)(?:.*\n)*?)---[ \t]*(?:\n|\Z)")


def parse(data: bytes, suffix: str, source: str, name: str, charset: str | None = None) -> Document:
    """`name` is the title of last resort. An error's message goes on from its subject: "holds no text."."""
    links: dict[str, str] = {}
    try:
        if suffix == ".pdf":
            from copydesk_core.library.formats.pdf import read_pdf

            parsed = read_pdf(data, MAX_CHARACTERS)
        elif suffix == ".docx":
            from copydesk_core.library.formats.docx import read_docx

            parsed = read_docx(data)
        elif suffix in (".html", ".htm"):
            from copydesk_core.library.formats.html import links_of, read_html

            text = _decode(data, charset)
            parsed, links = read_html(text), links_of(text)
        else:
            text = _decode(data, charset)
            parsed, links = markdown(text), {target: words for words, target in _MARKDOWN_LINK.findall(text)}
    except BadInput:
        raise
    except Exception as error:
        # Given a damaged file, a parser may raise anything.
        kind = suffix[1:].upper()
        raise BadInput(f"is damaged, or is not a {kind} file ({type(error).__name__}).") from None
    read = document(parsed, source, name)
    links = dict.fromkeys(islice(addresses_in(parsed), MAX_LINKS), "") | links
    usable = (link for link in links.items() if len(link[0]) <= _LONGEST_LINK)
    return replace(read, links=clean(dict(islice(usable, MAX_LINKS))))


def document(parsed: Parsed, source: str, name: str) -> Document:
    title, parts = clean(parsed)
    if sum(len(text) for _, text in parts) > MAX_CHARACTERS:
        raise BadInput(f"holds more than {MAX_CHARACTERS:,} characters. Split it.")
    title, parts = strip_credentials((title, parts))
    passages = split_sections((_plain_spaces(heading), _plain_spaces(text)) for heading, text in parts)
    if not passages:
        raise BadInput("holds no text.")
    opening = parts[1][0] if len(parts) > 1 and not parts[0][1].strip() else ""
    return Document(source, " ".join((title.strip() or opening or name).split())[:MAX_HEADING], passages)


def markdown(text: str) -> Parsed:
    title = None
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        title = re.search(r"^title:[ \t]*(\S.*)$", front[1], re.MULTILINE)
    return title[1].strip(" \t\"'") if title else "", list(sections(_EMBEDDED_PICTURE.sub("", text)))


def _plain_spaces(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.replace("\xa0", " ").split("\n"))


def _decode(data: bytes, charset: str | None) -> str:
    label = (charset or "").lower()
    encoding = _DECLARED.get(label) or chardet.detect(data, prefer_superset=True, max_bytes=len(data) or 1)["encoding"]
    if not encoding:
        raise BadInput("is not text.")
    return re.sub("\r\n?", "\n", data.decode(encoding, "replace"))
