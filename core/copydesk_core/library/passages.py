"""Cuts text into passages, word for word."""

import re
from collections.abc import Iterable, Iterator

from langchain_text_splitters import RecursiveCharacterTextSplitter

from copydesk_core.base.text import estimate_tokens

MAX_HEADING = 200

_HEADING = re.compile(rf"#{{1,6}}[ \t\xa0\u3000]+(\S.{{0,{MAX_HEADING - 1}}}?)(?:[ \t]+#+)?")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_FENCE = re.compile(r" {0,3}(`{3,}(?!.*`)|~{3,})")

# Short enough for an editor to check at a glance; cut between paragraphs or, failing that, sentences.
_SPLITTER = RecursiveCharacterTextSplitter(
    separators=[r"\n\s*\n", r"[.!?][\"”’)]?\s|[。！？][”’」）]?", r"\n", r"\s|[，；]", r".{20}"],
    is_separator_regex=True,
    keep_separator="end",
    chunk_size=220,
    chunk_overlap=0,
    length_function=estimate_tokens,
)


def split(markdown_or_text: str) -> list[tuple[str, str]]:
    """Each passage, after the heading that it stands under."""
    return split_sections(sections(markdown_or_text))


def split_sections(parts: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """A passage never crosses a heading. The heading is not part of it, but helps to find it."""
    return [(heading, passage) for heading, text in parts for passage in _SPLITTER.split_text(text)]


def sections(markdown: str) -> Iterator[tuple[str, str]]:
    """The text before the first heading, then each heading with its text."""
    heading, fence = "", ""
    lines: list[str] = []
    for line in markdown.split("\n"):
        # In a block of code, # starts a comment.
        if (mark := _FENCE.match(line)) and mark[1].startswith(fence):
            fence = "" if fence else mark[1]
        if not fence and (found := _HEADING.fullmatch(line.rstrip())):
            yield heading, "\n".join(lines)
            heading, lines = found[1], []
        elif not fence and _UNDERLINE.fullmatch(line.rstrip()) and _ends_with_a_lone_line(lines):
            yield heading, "\n".join(lines[:-1])
            heading, lines = lines[-1].strip(), []
        else:
            lines.append(line)
    yield heading, "\n".join(lines)


def grouped(blocks: Iterable[tuple[bool, str]]) -> list[tuple[str, str]]:
    """Gather paragraphs under their headings. Each block says whether it is a heading."""
    parts: list[tuple[str, list[str]]] = [("", [])]
    for is_heading, block in blocks:
        text = block.strip()
        if is_heading and 0 < len(text) <= MAX_HEADING:
            parts.append((text, []))
        elif text:
            parts[-1][1].append(text)
    return [(heading, "\n\n".join(texts)) for heading, texts in parts]


def raised(text: str) -> str:
    """Superscript as plain text. Set on the line, its digits would turn 10⁶ into 106."""
    return text.translate(_RAISED)


def _ends_with_a_lone_line(lines: list[str]) -> bool:
    """A sentence above a row of dashes is text: people type such rows between their notes."""
    *_, before, last = "", "", *(line.strip() for line in lines[-2:])
    return not before and 0 < len(last) <= MAX_HEADING and not last.endswith((".", "。"))
