"""Writes anydoc's model of a document as text. Its own Markdown has escapes and marks that no reader sees."""

import re
import textwrap
from collections.abc import Iterator
from itertools import pairwise

import anydoc

from copydesk_core.library.formats.tables import markdown_table
from copydesk_core.library.passages import grouped

_ROMAN = list(zip((100, 90, 50, 40, 10, 9, 5, 4, 1), ("c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"), strict=True))


def parts_of(document: anydoc.Document) -> list[tuple[str, str]]:
    """Each heading with its text. A footnote follows the block that refers to it."""
    found = [block for block in _Writer(document).blocks() if block[1].strip()]
    blocks = []
    for place, ((level, text), (following, _)) in enumerate(pairwise([*found, (1, "")])):
        blocks.append((level, text))
        # A heading with nothing under it would be lost, and may be all that a slide says.
        if 0 < following <= level and (place or len(found) == 1):
            blocks.append((0, text))
    return grouped(blocks)


class _Writer:
    def __init__(self, document: anydoc.Document) -> None:
        self._document = document
        self._notes = {note.id: note.blocks for note in document.notes}
        self._cited: list[anydoc.Block] = []

    def blocks(self) -> Iterator[tuple[int, str]]:
        """Each with its level as a heading, or 0."""
        for block in self._document.blocks:
            yield block.level or 0, self._block(block)
            while self._cited:
                yield 0, self._block(self._cited.pop(0))

    def _block(self, block: anydoc.Block) -> str:
        if items := block.list:
            return "\n\n".join(filter(None, (self._item(items, *each) for each in enumerate(items.items, items.start))))
        if table := block.table:
            return self._table(table)
        if block.kind == "code_block":
            return f"```{block.lang or ''}\n{(block.text or '').rstrip()}\n```"
        # Neighbouring runs that are struck through make one.
        words = self._words(block.content or []).replace("~~~~", "").strip()
        return words or block.text or self._joined(block.blocks or [], "\n\n")

    def _joined(self, blocks: list[anydoc.Block], between: str) -> str:
        return between.join(filter(None, map(self._block, blocks)))

    def _words(self, inlines: list[anydoc.Inline]) -> str:
        words = []
        for each in inlines:
            if each.kind == "note_ref":
                self._cited += self._notes.pop(each.note_id or "", [])
            elif each.kind == "checkbox":
                words.append("☑" if each.checked else "☐")
            else:
                words.append("\n" if each.kind == "line_break" else each.text or self._words(each.content or []))
        return "".join(words)

    def _item(self, items: anydoc.List, number: int, item: anydoc.ListItem) -> str:
        marker = "-" if items.marker == "bullet" else item.marker_label or f"{_numeral(number, items.marker)}."
        text = textwrap.indent(self._joined(item.blocks, "\n\n"), "    ").lstrip()
        return text and f"{marker} {text}"

    def _table(self, table: anydoc.Table) -> str:
        """A cell that spans rows is repeated in each, so that a row can be read by itself."""
        grid = table.grid
        if all(len(row) < 2 for row in grid):
            return self._joined(
                [each for row in grid for slot in row if slot.cell for each in slot.cell.blocks], "\n\n"
            )
        rows: list[list[str]] = []
        for slots in grid:
            rows.append([])
            for column, slot in enumerate(slots):
                if cell := slot.cell:
                    rows[-1].append(self._cell(cell))
                else:
                    rows[-1].append(rows[slot.origin_row or 0][column] if slot.origin_col == column else "")
        used = sorted({column for row in rows for column, text in enumerate(row) if text})
        rows = [[row[column] for column in used if column < len(row)] for row in rows if any(row)]
        # A title in the first cell is not the header, which is repeated in each piece of a long table.
        header = next((place for place, row in enumerate(rows) if any(row[1:])), len(rows))
        return "\n\n".join(
            [*(row[0] for row in rows[:header]), *([markdown_table(rows[header:])] if rows[header:] else [])]
        )

    def _cell(self, cell: anydoc.Cell) -> str:
        """A list or a table within it goes on one line."""
        text = re.sub(r"(?m)^\| --- .*\n?", "", self._joined(cell.blocks, "\n"))
        text = re.sub(r"(?m)^\| (.*) \|$", lambda row: f"- {row[1].replace(' | ', ', ')}", text)
        return re.sub(r"\n\s{0,100}+- ", "; ", text).removeprefix("- ")


def _numeral(number: int, kind: str) -> str:
    numeral = str(number)
    if kind.endswith("alpha") and 0 < number <= 26:
        numeral = chr(ord("a") + number - 1)
    elif kind.endswith("roman") and 0 < number < 400:
        numeral = ""
        for value, letters in _ROMAN:
            times, number = divmod(number, value)
            numeral += letters * times
    return numeral.upper() if kind.startswith("upper") else numeral
