"""Plain text: lists of topics, and CSV with whichever separator makes a header of one of the first rows.

A text is given as UTF-8, and decoded a line at a time."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Literal

from copydesk_core.base.errors import BadInput
from copydesk_core.batch_files.columns import meaning
from copydesk_core.batch_files.rows import MAX_LINES, Record, Sheet, some, within_limit
from copydesk_core.batch_files.tables import HEADER_WITHIN, Line, find_header, read_table
from copydesk_core.jobs.spec import MAX_JOB_KB

_SEPARATORS = ",\t;|，"
_NO_SEPARATOR = "\x1f"
_LONGEST_LINE = 4 * MAX_JOB_KB * 1024
_TOP = 2**20

_LIST_MARK = re.compile(r"(?:[-*•]\s|\d{1,6}(?:[.)](?!\d)|[、）]))\s*")


def read_csv(text: bytes) -> Sheet:
    return _read(text, usual=",")


def read_tsv(text: bytes) -> Sheet:
    return _read(text, usual="\t")


def _best_header(text: bytes, usual: str) -> tuple[tuple[int, int], str]:
    """How many fields and how many cells the likeliest header has, and its separator."""
    found = []
    for separator in dict.fromkeys(usual + _SEPARATORS):
        top: list[Line] = []
        # With the wrong separator, quotes are in the wrong places.
        with suppress(BadInput):
            top.extend(islice(_lines(opening(text), separator), HEADER_WITHIN))
        header = find_header(top)
        # "topic;" is a header with an empty column only if the separator is the semicolon.
        found.append((header[0], len(top[header[1]][1]), separator) if header else ((0, 0), 0, separator))
    likeness, _, separator = max(found, key=lambda each: each[:2])
    return likeness, separator


def _read(text: bytes, usual: str) -> Sheet:
    _check_lines(text)
    # Excel obeys this line, and neither shows nor counts it.
    if stated := re.match(r'"?sep=([^"\n])"?[,;\t]*\n', _decoded(opening(text)), re.IGNORECASE):
        return read_table(_lines(text.partition(b"\n")[2], stated[1]), delimited=True)
    (_, cells), separator = _best_header(text, usual)
    # Where Excel separates with semicolons, it leaves the commas of a one-column sheet unquoted.
    if cells == 1 and separator == "," and not _has_a_bare_comma(text):
        separator = _NO_SEPARATOR
    return read_table(_lines(text, separator), delimited=True)


def _has_a_bare_comma(text: bytes) -> bool:
    return any(found[1] for found in re.finditer(rb'"[^"]*"|(,)(?! )', text))


def _lines(text: bytes, separator: str) -> Iterator[Line]:
    # The limit on a job's size gives a clearer message than the parser's own.
    csv.field_size_limit(2**31 - 1)
    quoting: Literal[0, 3] = csv.QUOTE_NONE if separator == "\t" and _never_quoted(text) else csv.QUOTE_MINIMAL
    file, number, row_start = io.BytesIO(text), 0, 0

    def lines() -> Iterator[str]:
        for line in file:
            if file.tell() - row_start > _LONGEST_LINE:
                raise csv.Error(f"it is larger than a job may be, {MAX_JOB_KB} kB")
            yield _decoded(line)

    reader = csv.reader(lines(), delimiter=separator, quoting=quoting, strict=True, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, start=1):
            row_start = file.tell()
            if "".join(cells).strip():
                yield number, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise BadInput(f"row {number + 1} is not valid CSV ({error}). Check its quotes") from None


def _never_quoted(text: bytes) -> bool:
    """Many programs write TSV with no quoting: a cell is `"Green" tea`, and every line is a whole row."""
    if not re.search(rb'(?:^|\t)"(?:[^"\t\n]++|"")*+"[^\t\n]', text, re.MULTILINE):
        return False
    return len({line.count(b"\t") for line in io.BytesIO(text) if _decoded(line).strip()}) == 1


def read_topics(text: bytes) -> Sheet:
    """One topic a line."""
    # Excel's "Unicode Text" is a table with tabs, under the same suffix.
    (fields, cells), separator = _best_header(text, "\t")
    if fields > 1 or (cells > 1 and separator == "\t"):
        return read_tsv(text)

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


def _check_lines(text: bytes) -> None:
    if text.count(b"\n") > MAX_LINES:
        raise BadInput(f"it has more than {MAX_LINES:,} lines. Split it")
    if long := re.search(b"^.{%d}" % _LONGEST_LINE, text, re.MULTILINE):
        number = text.count(b"\n", 0, long.start()) + 1
        raise BadInput(f"line {number} is larger than a job may be ({MAX_JOB_KB} kB)")


def opening(text: bytes) -> bytes:
    """Enough to tell its form by, in whole characters."""
    return text if len(text) <= _TOP else text[:_TOP].decode(errors="ignore").encode()


def _decoded(text: bytes) -> str:
    return text.decode(errors="surrogatepass")


def filled_lines(text: bytes) -> Iterator[tuple[str, str]]:
    _check_lines(text)
    for number, line in enumerate(map(_decoded, io.BytesIO(text)), start=1):
        if line.strip():
            yield f"line {number}", line.strip()


def _record(place: str, line: str) -> Record:
    if "\t" in line:
        return place, BadInput("it holds a tab; if the file is a table, give it a header with a `topic` column")
    # As a spreadsheet saves a cell.
    if re.fullmatch(r'"(?:[^"]|"")*+"', line):
        line = line[1:-1].replace('""', '"')
    return place, {"topic": line}
