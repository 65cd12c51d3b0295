"""Cuts text into passages, word for word. A list, a table or code stays whole, with the words that introduce it."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import groupby

from copydesk_core.base.text import estimate_tokens
from copydesk_core.library.blocks import Line, classified, fenced
from copydesk_core.library.boilerplate import without_boilerplate

MAX_HEADING = 200
# Short enough for an editor to check at a glance.
MAX_PROSE_TOKENS = 220
# A whole recipe or configuration file, and still a small part of a small model's context.
MAX_BLOCK_TOKENS = 1500

_HEADING = re.compile(rf"(#{{1,6}})[ \t\xa0\u3000]++(\S.{{0,{MAX_HEADING - 1}}}?)(?:[ \t]++#+)?")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")


def split(markdown_or_text: str) -> list[tuple[str, str]]:
    """Each passage, after the heading that it stands under."""
    return split_sections(sections(markdown_or_text))


def split_sections(parts: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """A passage never crosses a heading. The heading is not part of it, but helps to find it."""
    return [(heading, passage) for heading, text in parts for passage in _passages(text)]


def sections(markdown: str) -> list[tuple[str, str]]:
    """The text before the first heading, then each heading with its text."""
    blocks: list[tuple[int, str]] = []
    lines: list[str] = []
    # In a block of code, # starts a comment.
    for line, fence in fenced(without_boilerplate(markdown).split("\n")):
        if not fence and (found := _HEADING.fullmatch(line.rstrip())):
            blocks += [(0, "\n".join(lines)), (len(found[1]), found[2])]
            lines = []
        elif not fence and _UNDERLINE.fullmatch(line.rstrip()) and _ends_with_a_lone_line(lines):
            blocks += [(0, "\n".join(lines[:-1])), (1 if line[0] == "=" else 2, lines[-1])]
            lines = []
        else:
            lines.append(line)
    return grouped([*blocks, (0, "\n".join(lines))])


def grouped(blocks: Iterable[tuple[int, str]]) -> list[tuple[str, str]]:
    """Gather paragraphs under their headings. Each block has its level as a heading, or 0.

    A heading with nothing below it but a lower one would be lost, so it goes in front: "Install › Linux". The one that
    opens a document does not, since it is the title."""
    parts: list[tuple[str, list[str]]] = [("", [])]
    bare: list[tuple[int, str]] = []
    for level, block in blocks:
        if level and 0 < len(heading := block.strip()) <= MAX_HEADING:
            bare = [*(each for each in bare[-2:] if each[0] < level), (level, heading)]
            parts.append((" › ".join(words for _, words in bare), []))
            bare = [] if level == 1 and len(parts) == 2 and not parts[0][1] else bare
        elif text := _trimmed(block):
            parts[-1][1].append(text)
            bare = []
    return [(heading, "\n\n".join(texts)) for heading, texts in parts]


def raised(text: str) -> str:
    """Superscript as plain text. Set on the line, its digits would turn 10⁶ into 106."""
    return text.translate(_RAISED)


def _passages(text: str) -> list[str]:
    passages: list[str] = []
    gap, introduces = "", False
    for in_block, lines in _runs(text):
        if not (pieces := list(filter(None, _pieces(lines))) if in_block else _cut_prose(_text(lines))):
            continue
        if passages and (introduces or estimate_tokens(passages[-1] + gap + pieces[0]) <= MAX_PROSE_TOKENS):
            pieces[0] = passages.pop() + gap + pieces[0]
        passages += pieces
        gap, introduces = "\n" if lines[-1].text.strip() else "\n\n", not in_block
    return passages


def _cut_prose(text: str) -> list[str]:
    """Between paragraphs or, failing that, sentences."""
    return _splitter()(text)


@cache
def _splitter() -> Callable[[str], list[str]]:
    from langchain_text_splitters import RecursiveCharacterTextSplitter  # Large, and the API seldom needs it.

    return RecursiveCharacterTextSplitter(
        separators=[r"\n\s*\n", r"[.!?][\"”’)]?\s|[。！？][”’」）]?", r"\n", r"\s|[，；]", r".{20}"],
        is_separator_regex=True,
        keep_separator="end",
        chunk_size=MAX_PROSE_TOKENS,
        chunk_overlap=0,
        length_function=estimate_tokens,
    ).split_text


def _runs(text: str) -> list[tuple[bool, list[Line]]]:
    """Prose and blocks by turns. The paragraphs between two steps of a numbered list are a part of that list."""
    runs: list[tuple[bool, list[Line]]] = []
    step, home = 0, 0
    for in_block, group in groupby(classified(text), lambda line: line.in_block):
        runs.append((in_block, list(group)))
        if numbers := [line.number for line in runs[-1][1] if line.number]:
            if step and numbers[0] == step + 1:
                runs[home][1].extend(line for _, lines in runs[home + 1 :] for line in lines)
                del runs[home + 1 :]
            step, home = numbers[-1], len(runs) - 1
    return runs


def _pieces(block: list[Line]) -> Iterator[str]:
    """The block whole or, if it is too long, in pieces that are each well-formed."""
    if estimate_tokens(whole := _trimmed(_text(block))) <= MAX_BLOCK_TOKENS:
        yield whole
        return
    lines = [part for line in block for part in _shortened(line)]
    sizes = [estimate_tokens(f"{line.text}\n") for line in lines]
    start = 0
    while start < len(lines):
        end, size = start + 1, sizes[start]
        while end < len(lines) and (size := size + sizes[end]) <= MAX_BLOCK_TOKENS:
            end += 1
        if end < len(lines):
            end = min(range(end, start, -1), key=lambda place: lines[place].cut)
        piece = _trimmed(_text(lines[start:end]))
        yield piece and lines[start].reopen + piece + (lines[end].close if end < len(lines) else "")
        start = end


def _shortened(line: Line) -> list[Line]:
    if estimate_tokens(line.text) <= MAX_BLOCK_TOKENS:
        return [line]
    return [line._replace(text=part) for part in _cut_prose(line.text)]


def _text(lines: list[Line]) -> str:
    return "\n".join(line.text for line in lines)


def _trimmed(text: str) -> str:
    """Without blank lines around it. Its first line keeps its indentation."""
    return text[text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1 :].rstrip()


def _ends_with_a_lone_line(lines: list[str]) -> bool:
    """A sentence above a row of dashes is text: people type such rows between their notes."""
    *_, before, last = "", "", *(line.strip() for line in lines[-2:])
    return not before and 0 < len(last) <= MAX_HEADING and not last.endswith((".", "。"))
