"""Turns the bytes of a file or a page into a document."""

import re
from dataclasses import replace
from itertools import islice

from copydesk_core.base.addresses import addresses_in, has_credentials, strip_credentials
from copydesk_core.base.errors import BadInput
from copydesk_core.base.text import clean
from copydesk_core.library.document import ADDRESS, Document, Garbled
from copydesk_core.library.formats.garbage import cause_of_garbage
from copydesk_core.library.formats.markdown import read_markdown
from copydesk_core.library.formats.parsed import Parsed
from copydesk_core.library.passages import MAX_HEADING, split_sections

ZIPPED = (".docx", ".pptx", ".xlsx", ".epub")
TABLES = (".csv", ".tsv")
MAX_CHARACTERS = 10_000_000
MAX_LINKS = 3000
_LONGEST_LINK = 4000

# What a server's label means in practice. Others, such as ISO-8859-1, are often just the server's default.
_DECLARED = {"utf-8": "utf-8-sig", "gb2312": "gb18030", "gbk": "gb18030", "gb18030": "gb18030", "big5": "cp950"}
_DECLARED |= {"shift_jis": "cp932", "euc-kr": "cp949", "windows-1250": "cp1250", "windows-1251": "cp1251"}
_MARKDOWN_LINK = re.compile(r"(?<!!)\[([^\[\]\n]{0,100})\]\(([^\s()]{1,2000})\)")


def parse(
    data: bytes, suffix: str, source: str, name: str, charset: str | None = None, left_out: list[str] | None = None
) -> Document:
    """`name` is the title of last resort. `left_out` gets a message on each part that cannot be read.

    A message goes on from its subject, as does an error's: "holds no text."."""
    links: dict[str, str] = {}
    left_out = [] if left_out is None else left_out
    try:
        if suffix == ".pdf":
            from copydesk_core.library.formats.pdf import read_pdf

            parsed = read_pdf(data, MAX_CHARACTERS, left_out)
        elif suffix in ZIPPED:
            from copydesk_core.library.formats.office import read_office

            parsed = read_office(data, suffix)
        elif suffix in TABLES:
            from copydesk_core.library.formats.office import read_csv

            parsed = read_csv(_decode(data, charset))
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
        raise BadInput(f"is damaged, or is not {kind} ({type(error).__name__}).") from None
    read = document(parsed, source, name, suffix, left_out)
    links = dict.fromkeys(islice(addresses_in((parsed.title, parsed.parts)), MAX_LINKS), "") | links
    usable = (link for link in links.items() if len(link[0]) <= _LONGEST_LINK)
    return replace(read, links=clean(dict(islice(usable, MAX_LINKS))))


def document(parsed: Parsed, source: str, name: str, suffix: str, left_out: list[str]) -> Document:
    if sum(len(text) for _, text in parsed.parts) > MAX_CHARACTERS:
        raise BadInput(f"holds more than {MAX_CHARACTERS:,} characters. Split it.")
    causes: list[str] = []

    def readable(text: str) -> str:
        judged = [(each, cause_of_garbage(each, suffix)) for each in text.split("\n\n")]
        causes.extend(cause for _, cause in judged if cause)
        return "\n\n".join(each for each, cause in judged if not cause)

    parts = [(readable(heading), readable(text)) for heading, text in parsed.parts]
    title = "" if cause_of_garbage(parsed.title, suffix) else parsed.title
    read = _document(parsed._replace(title=title, parts=parts), source, name)
    if not read.passages:
        raise Garbled(f"holds only garbage: {causes[0]}.") if causes else BadInput("holds no text.")
    if causes:
        left_out.append(f"holds garbage in {len(causes):,} of its paragraphs: {causes[0]}.")
    return read


def of_text(text: str, name: str) -> Document:
    """Markdown or plain text that is in no file. It may have no passages."""
    return _document(read_markdown(text), name, name)


def _document(parsed: Parsed, source: str, name: str) -> Document:
    title, parts, date, publisher, address = strip_credentials(clean(parsed))
    passages = split_sections((_plain_spaces(heading), _plain_spaces(text)) for heading, text in parts)
    opening = parts[1][0] if len(parts) > 1 and not parts[0][1].strip() else ""
    # A title that may pass for the file's name counts only as a heading, so the first passage must show that it is one.
    if passages and opening and (opening in name or "_" in opening) and not parts[1][1].strip():
        passages[0] = f"{opening} › {passages[0][0]}", passages[0][1]
    title, publisher = (" ".join(each.split())[:MAX_HEADING] for each in (title.strip() or opening or name, publisher))
    usable = re.fullmatch(ADDRESS, address) and not has_credentials(parsed.address)
    return Document(
        source, title, passages, date=date, publisher=publisher or None, address=address if usable else None
    )


def _plain_spaces(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.replace("\xa0", " ").split("\n"))


def _decode(data: bytes, charset: str | None) -> str:
    label = (charset or "").lower()
    import chardet  # Large, and a service may never read a document.

    encoding = _DECLARED.get(label) or chardet.detect(data, prefer_superset=True, max_bytes=len(data) or 1)["encoding"]
    if not encoding:
        raise BadInput("is not text.")
    return re.sub("\r\n?", "\n", data.decode(encoding, "replace"))
