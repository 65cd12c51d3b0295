"""CSV and its kin, with whichever separator makes a header of one of the first rows."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Literal

from copydesk_core.base.errors import BadInput
from copydesk_core.batch_files.sheets import Sheet, check_lines
from copydesk_core.batch_files.tables import HEADER_WITHIN, Line, find_header, read_table
from copydesk_core.jobs.spec import MAX_JOB_KB

_SEPARATORS = ",\t;|，"
_NO_SEPARATOR = "\x1f"
_LONGEST_LINE = 4 * MAX_JOB_KB * 1024
_TOP = 300_000


def read_csv(text: str) -> Sheet:
    return _read(text, usual=",")


def read_tsv(text: str) -> Sheet:
    return _read(text, usual="\t")


def best_header(text: str, usual: str) -> tuple[tuple[int, int], str]:
    """How many fields and how many cells the likeliest header has, and its separator."""
    found = []
    for separator in dict.fromkeys(usual + _SEPARATORS):
        top: list[Line] = []
        # With the wrong separator, quotes are in the wrong places.
        with suppress(BadInput):
            top.extend(islice(_lines(text[:_TOP], separator), HEADER_WITHIN))
        header = find_header(top)
        # "topic;" is a header with an empty column only if the separator is the semicolon.
        found.append((header[0], len(top[header[1]][1]), separator) if header else ((0, 0), 0, separator))
    likeness, _, separator = max(found, key=lambda each: each[:2])
    return likeness, separator


def _read(text: str, usual: str) -> Sheet:
    check_lines(text)
    if long := re.search(f"^.{{{_LONGEST_LINE}}}", text, re.MULTILINE):
        number = text.count("\n", 0, long.start()) + 1
        raise BadInput(f"line {number} is larger than a job may be ({MAX_JOB_KB} kB)")
    # Excel obeys this line, and neither shows nor counts it.
    if stated := re.match(r'"?sep=([^"\n])"?[,;\t]*\n', text, re.IGNORECASE):
        return read_table(_lines(text[stated.end() :], stated[1]), delimited=True)
    (_, cells), separator = best_header(text, usual)
    # Where Excel separates with semicolons, it leaves the commas of a one-column sheet unquoted.
    if cells == 1 and separator == "," and not re.search(",(?! )", re.sub('"[^"]*"', "", text)):
        separator = _NO_SEPARATOR
    return read_table(_lines(text, separator), delimited=True)


def _lines(text: str, separator: str) -> Iterator[Line]:
    # The limit on a job's size gives a clearer message than the parser's own.
    csv.field_size_limit(2**31 - 1)
    quoting: Literal[0, 3] = csv.QUOTE_NONE if separator == "\t" and _never_quoted(text) else csv.QUOTE_MINIMAL
    reader = csv.reader(io.StringIO(text), delimiter=separator, quoting=quoting, strict=True, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if "".join(cells).strip():
                yield number, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise BadInput(f"row {number + 1} is not valid CSV ({error}). Check its quotes") from None


def _never_quoted(text: str) -> bool:
    """Many programs write TSV with no quoting: a cell is `"Green" tea`, and every line is a whole row."""
    if not re.search(r'(?:^|\t)"(?:[^"\t\n]|"")*+"[^\t\n]', text, re.MULTILINE):
        return False
    return len({line.count("\t") for line in io.StringIO(text) if line.strip()}) == 1
