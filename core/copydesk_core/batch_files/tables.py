"""Finds the table in a grid of cells: its header, and its rows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from copydesk_core.base.errors import BadInput
from copydesk_core.batch_files.columns import fields_of, hint, key, meaning
from copydesk_core.batch_files.remarks import first_remark
from copydesk_core.batch_files.rows import Record, Sheet, some, within_limit
from copydesk_core.jobs.spec import MAX_COLUMNS

# A row's number as the user sees it, and its cells. Empty rows are not among them.
Line = tuple[int, list[str]]

HEADER_WITHIN = 20
MAX_CELLS = 2_000_000
_TOTAL = re.compile(
    r"(?:grand)?totals?|sum|[合总總][计計]|(?:total|[合总總共][计計]|共)\d+(?:articles|topics|[篇条條个個])"
)


class Continued(str):
    """A cell that is merged with the one above it."""


def find_header(lines: Sequence[Line]) -> tuple[tuple[int, int], int] | None:
    """How much the likeliest line looks like a header, and its index. A title, "Topics", loses to a wider line."""
    found = []
    for index, (_, cells) in enumerate(lines[:HEADER_WITHIN]):
        fields = fields_of(filter(None, cells[:MAX_COLUMNS]))
        if {"topic", "workflow"} & set(fields.values()):
            # A stand-in for the topic, such as "Title", counts for nothing.
            found.append(((len(set(map(meaning, fields)) - {None}), sum(map(bool, cells))), index))
    return max(found, key=lambda each: each[0], default=None)


def read_table(lines: Iterable[Line], *, delimited: bool) -> Sheet:
    lines = iter(lines)
    top = list(islice(lines, HEADER_WITHIN))
    if not top:
        return Sheet([], [])
    found = find_header(top)
    if not found:
        raise BadInput(_no_header(top))
    number, header = top[found[1]]
    body = within_limit(_trimmed(chain(top[found[1] + 1 :], lines)))
    sheet = Sheet([], [])
    if above := [f"row {number}" for number, _ in top[: found[1]]]:
        sheet.notes.append(f"The header is row {number}. Left out, as above it: {some(above)}.")
    _drop_remarks(body, sheet)
    if body and _TOTAL.fullmatch(key(next(filter(None, body[-1][1])))):
        sheet.notes.append(f"Left out, as a total: row {body.pop()[0]}.")
        _drop_remarks(body, sheet)

    # In a text file, a cell past the header's end is most likely half of a cell that lacked its quotes.
    width = len(header) if delimited else max(len(cells) for _, cells in [(number, header), *body])
    names = _names(number, header, width, body)
    sheet.columns = list(names.values())
    sheet.records = list(_records(names, header, width, body))
    if len(sheet.records) < len(body):
        kept = {place for place, _ in sheet.records}
        repeats = [place for number, _ in body if (place := f"row {number}") not in kept]
        sheet.notes.append(f"Left out, as the header again: {some(repeats)}.")
    return sheet


def _trimmed(lines: Iterable[Line]) -> Iterator[Line]:
    """Without the empty cells at their ends. In memory, any other empty cell takes a twentieth of a filled one."""
    size = 0.0
    for number, cells in lines:
        while cells and not cells[-1]:
            cells.pop()
        size += len(cells) - 0.95 * cells.count("")
        if size > MAX_CELLS:
            raise BadInput(f"it has more than {MAX_CELLS:,} cells. Split it")
        yield number, cells


def _drop_remarks(body: list[Line], sheet: Sheet) -> None:
    if remarks := [f"row {number}" for number, _ in body[first_remark(body) :]]:
        sheet.notes.append(f"Left out, as a remark under the table: {some(remarks)}.")
        del body[-len(remarks) :]


def _names(number: int, header: list[str], width: int, body: list[Line]) -> dict[int, str]:
    """A name of its own for each column that has a header or a cell, by position."""
    used = {column for _, cells in [(number, header), *body] for column, cell in enumerate(cells[:width]) if cell}
    if len(used) > MAX_COLUMNS:
        raise BadInput(f"it has more than {MAX_COLUMNS} columns")
    names: dict[int, str] = {}
    fields = fields_of(filter(None, header))
    taken: set[str] = set()
    for column in sorted(used):
        name = (header[column] if column < len(header) else "") or f"column {column + 1}"
        if name in fields:
            if fields[name] in taken:
                raise BadInput(f"the header in row {number} repeats {fields[name]}, as {name!r}. Rename one of them")
            taken.add(fields[name])
        while name in names.values():
            name = f"{name} ({column + 1})"
        names[column] = name
    return names


def _records(names: dict[int, str], header: list[str], width: int, body: list[Line]) -> Iterator[Record]:
    fields = fields_of(names.values())
    topic = next((name for name in fields if fields[name] == "topic"), "")
    as_header = {name: header[column] for column, name in names.items() if name in fields}
    for number, cells in body:
        place = f"row {number}"
        filled = {name: cells[column] for column, name in names.items() if column < len(cells) and cells[column]}
        # The header again: two files joined, a header merged over two rows, or one in a second language.
        if all(
            filled.get(name) == text or meaning(filled.get(name, "")) == fields[name]
            for name, text in as_header.items()
        ):
            continue
        if any(cells[width:]):
            extra = next(column for column in range(width, len(cells)) if cells[column])
            yield place, BadInput(f"column {extra + 1} has no header; a cell that holds the separator needs quotes")
        elif isinstance(filled.get(topic), Continued):
            yield place, BadInput("its topic is merged with the row above; give each article one row")
        else:
            yield place, filled


def _no_header(top: list[Line]) -> str:
    advice = "it has no header with a `topic` column (or 主题)"
    for number, cells in top:
        for cell in cells[:MAX_COLUMNS]:
            if hint(cell) == "topic":
                return f"{advice}. Is {cell!r} in row {number} meant to be it? Then rename it"
    return f"{advice}. Add one, or save a plain list of topics as .txt"
