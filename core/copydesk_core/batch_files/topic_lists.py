"""One topic a line."""

import io
import re
from collections.abc import Iterator

from copydesk_core.base.errors import BadInput
from copydesk_core.batch_files import delimited
from copydesk_core.batch_files.columns import meaning
from copydesk_core.batch_files.sheets import Record, Sheet, check_lines, some, within_limit

_LIST_MARK = re.compile(r"(?:[-*•]\s|\d{1,6}(?:[.)](?!\d)|[、）]))\s*")


def read(text: str) -> Sheet:
    # Excel's "Unicode Text" is a table with tabs, under the same suffix.
    (fields, cells), separator = delimited.best_header(text, "\t")
    if fields > 1 or (cells > 1 and separator == "\t"):
        return delimited.read_tsv(text)

    lines = within_limit(filled_lines(text))
    sheet = Sheet(["topic"], [])
    headings = {place: line for place, line in lines if re.match(r"#+(\s|$)", line)}
    lines = [(place, line) for place, line in lines if place not in headings]
    if lines and meaning(lines[0][1]) == "topic":
        headings.update([lines.pop(0)])
    # A title above a list, or a line that leads into it.
    if len(lines) > 2 and not _LIST_MARK.match(lines[0][1]) and all(_LIST_MARK.match(line) for _, line in lines[1:]):
        headings.update([lines.pop(0)])
    if headings:
        sheet.notes.append(f"Left out, as a heading or a comment: {some(list(headings))}.")
    # "1. FC Köln" is a topic, unless every line has such a mark.
    if len(lines) > 1 and all(_LIST_MARK.match(line) for _, line in lines):
        lines = [(place, _LIST_MARK.sub("", line, count=1)) for place, line in lines]
    sheet.records = [_record(place, line) for place, line in lines]
    return sheet


def filled_lines(text: str) -> Iterator[tuple[str, str]]:
    check_lines(text)
    # Not `splitlines`, which also cuts at characters that JSON allows inside a string.
    for number, line in enumerate(io.StringIO(text), start=1):
        if line.strip():
            yield f"line {number}", line.strip()


def _record(place: str, line: str) -> Record:
    if "\t" in line:
        return place, BadInput("it holds a tab; if the file is a table, give it a header with a `topic` column")
    # As a spreadsheet saves a cell.
    if re.fullmatch(r'"(?:[^"]|"")*+"', line):
        line = line[1:-1].replace('""', '"')
    return place, {"topic": line}
