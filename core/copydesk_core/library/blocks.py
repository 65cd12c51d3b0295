"""Tells the lists, tables and code of a Markdown text from its prose, line by line.

A CommonMark parser would miss the blocks of other dialects and of plain text, and is slow on a long document."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from copydesk_core.base.text import UNSPACED, estimate_tokens

_MARKER = rf"[-*+][ \t]|[•·▪◦●①-⑳]|[(（]?(?P<number>\d{{1,3}})(?:[.)](?:[ \t]|(?=[{UNSPACED}]))|[、．）])"
_ITEM = re.compile(_MARKER)
_OPENING = re.compile(r"(?P<indent>[ \t>]*+(?:[-*+] +|\d{1,3}[.)] +)?)(?P<marks>`{3,}+(?!.*`)|~{3,}+)")
_DELIMITER_ROW = re.compile(r"(?=.*\|)(?=.*-)[-:| \t]+$")
# A table's row, a quotation, a block in HTML, and the boxes and tabs of MkDocs.
_OTHER_BLOCK = re.compile(r"[|>]|.* \| |</?(?:table|t[rdh]|thead|tbody|[uod]l|li|pre)\b|(?:!!!|\?\?\?\+?|===) \S")
_SENTENCE_END = tuple(".!?。！？")
_LONGEST_REPEAT = 300


class Cut(IntEnum):
    """How well a block bears being cut above a line. The lowest is the best."""

    BETWEEN_ITEMS = 0
    WITHIN_AN_ITEM = 1
    BETWEEN_ROWS = 2
    WITHIN_CODE = 3
    LAST_RESORT = 4


class Line(NamedTuple):
    text: str
    in_block: bool
    cut: Cut = Cut.LAST_RESORT
    number: int = 0
    """Of the outermost item that it starts."""
    reopen: str = ""
    """What a piece that starts here needs above it: the code's fence, or the table's header."""
    close: str = ""
    """What a piece that ends above here needs below it."""


def fenced(lines: Iterable[str]) -> Iterator[tuple[str, re.Match[str] | None]]:
    """Each line, with the opening fence of the code that it belongs to. Both fences belong to it."""
    fence = None
    for line in lines:
        # A fence that is never closed ends with the item or the quotation that holds it.
        if fence and (len(fence["indent"]) > 3 or ">" in fence["indent"]) and line[:1] not in " \t>`~":
            fence = None
        if not fence:
            fence = _OPENING.match(line)
            yield line, fence
        else:
            yield line, fence
            fence = None if _closes(line, fence) else fence


def classified(text: str) -> Iterator[Line]:
    """A blank line is of the same kind as the line above it."""
    above, said, header, fence_above = Line("", False), "", "", None
    for line, fence in fenced(text.split("\n")):
        words = line.lstrip(" \t")
        header = header if "|" in line and not fence else ""
        if fence and fence is fence_above:
            indent = re.sub(r"[^\s>]", " ", fence["indent"][:_LONGEST_REPEAT])
            marks = fence["marks"][:_LONGEST_REPEAT]
            cut = Cut.LAST_RESORT if not above.reopen or _closes(line, fence) else Cut.WITHIN_CODE
            language = fence.string[fence.end() : fence.end() + 40]
            above = Line(line, True, cut, 0, f"{indent}{marks}{language}\n", f"\n{indent}{marks}")
        elif not words:
            above = Line(line, above.in_block)
        elif header:
            above = Line(line, True, Cut.BETWEEN_ROWS if above.reopen else Cut.LAST_RESORT, reopen=header)
        elif _DELIMITER_ROW.match(words):
            header = f"{above.text}\n{line}\n" if estimate_tokens(above.text + line) <= _LONGEST_REPEAT else ""
            above = Line(line, True)
        else:
            introduced = said.endswith((":", "：")) or bool(fence and not _OPENING.match(said))
            above = _outside_code(line, above, bool(fence), introduced)
        said, fence_above = words.rstrip() or said, fence
        yield above


def _outside_code(line: str, above: Line, opens_code: bool, introduced: bool) -> Line:
    words = line.lstrip(" \t")
    indent, item = len(line[: -len(words)].expandtabs(4)), _ITEM.match(words)
    starts = bool(opens_code or item or _OTHER_BLOCK.match(words))
    # An item's words may run on to the next line with no indentation.
    wraps = bool(above.text.strip()) and not (above.reopen or above.text.rstrip().endswith(_SENTENCE_END))
    in_block = starts or indent >= 4 or (above.in_block and (indent >= 2 or wraps))
    if introduced:
        cut = Cut.LAST_RESORT
    elif item or not above.text.strip():
        cut = Cut.WITHIN_AN_ITEM if indent >= 2 else Cut.BETWEEN_ITEMS
    else:
        cut = Cut.BETWEEN_ROWS
    return Line(line, in_block, cut, int(item["number"] or 0) if item and indent < 2 else 0)


def _closes(line: str, fence: re.Match[str]) -> bool:
    marks = line.lstrip(" \t>").rstrip()
    deeper = len(line.rstrip()) - len(marks) - fence.end("indent")
    return len(marks) >= fence.end() - fence.end("indent") and not marks.strip(fence["marks"][0]) and deeper < 4
