"""Turns the bytes of a file or a page into a document."""

import re
from dataclasses import replace
from itertools import islice

import chardet

from copydesk_core.base.addresses import addresses_in, has_credentials, strip_credentials
from copydesk_core.base.errors import BadInput
from copydesk_core.base.text import clean
from copydesk_core.library.document import ADDRESS, Document
from copydesk_core.library.formats.markdown import read_markdown
from copydesk_core.library.formats.parsed import Parsed
from copydesk_core.library.passages import MAX_HEADING, split_sections

MAX_CHARACTERS = 10_000_000
MAX_LINKS = 3000
_LONGEST_LINK = 4000

# What a server's label means in practice. Others, such as ISO-8859-1, are often just the server's default.
_DECLARED = {"utf-8": "utf-8-sig", "gb2312": "gb18030", "gbk": "gb18030", "gb18030": "gb18030", "big5": "cp950"}
_MARKDOWN_LINK = re.compile(r"(?<!!)\[([^\[\]\n]{0,100})\]\(([^\s()]{1,2000})\)")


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
            parsed, links = read_markdown(text), {target: words for words, target in _MARKDOWN_LINK.findall(text)}
    except BadInput:
        raise
    except Exception as error:
        # Given a damaged file, a parser may raise anything.
        kind = suffix[1:].upper()
        raise BadInput(f"is damaged, or is not a {kind} file ({type(error).__name__}).") from None
    read = document(parsed, source, name)
    links = dict.fromkeys(islice(addresses_in((parsed.title, parsed.parts)), MAX_LINKS), "") | links
    usable = (link for link in links.items() if len(link[0]) <= _LONGEST_LINK)
    return replace(read, links=clean(dict(islice(usable, MAX_LINKS))))


def document(parsed: Parsed, source: str, name: str) -> Document:
    if sum(len(text) for _, text in parsed.parts) > MAX_CHARACTERS:
        raise BadInput(f"holds more than {MAX_CHARACTERS:,} characters. Split it.")
    read = _document(parsed, source, name)
    if not read.passages:
        raise BadInput("holds no text.")
    return read


def of_text(text: str, name: str) -> Document:
    """Markdown or plain text that is in no file. It may have no passages."""
    return _document(read_markdown(text), name, name)


def _document(parsed: Parsed, source: str, name: str) -> Document:
    title, parts, date, publisher, address = strip_credentials(clean(parsed))
    passages = split_sections((_plain_spaces(heading), _plain_spaces(text)) for heading, text in parts)
    opening = parts[1][0] if len(parts) > 1 and not parts[0][1].strip() else ""
    title, publisher = (" ".join(each.split())[:MAX_HEADING] for each in (title.strip() or opening or name, publisher))
    usable = re.fullmatch(ADDRESS, address) and not has_credentials(parsed.address)
    return Document(
        source, title, passages, date=date, publisher=publisher or None, address=address if usable else None
    )


def _plain_spaces(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.replace("\xa0", " ").split("\n"))


def _decode(data: bytes, charset: str | None) -> str:
    label = (charset or "").lower()
    encoding = _DECLARED.get(label) or chardet.detect(data, prefer_superset=True, max_bytes=len(data) or 1)["encoding"]
    if not encoding:
        raise BadInput("is not text.")
    return re.sub("\r\n?", "\n", data.decode(encoding, "replace"))
