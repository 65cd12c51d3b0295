"""Workbooks. They are opened in a process of their own, because a small file can ask for any amount of memory."""

import io
import json
import subprocess
import sys
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

from copydesk_core.base.errors import BadInput
from copydesk_core.base.validation import unknown
from copydesk_core.batch_files.links import behind, holds_addresses
from copydesk_core.batch_files.remarks import Spanning
from copydesk_core.batch_files.rows import Sheet
from copydesk_core.batch_files.tables import HEADER_WITHIN, Continued, Line, find_header, read_table
from copydesk_core.jobs.spec import MAX_ROWS

# A zip file, and the container of .xls and of any workbook that has a password.
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")

MAX_UNPACKED_MB = 400
_MAX_MEMORY_MB = 640
_MAX_SECONDS = 120


def read(data: bytes, wanted: str | None) -> Sheet:
    """The sheet that is named, or else the first one with a header."""
    sheets = _open(data, wanted)
    if wanted and wanted not in sheets:
        raise BadInput(unknown("sheet", wanted, sheets))
    filled = {name: _lines(sheet) for name, sheet in sheets.items() if sheet and "lines" in sheet}
    # A cover sheet may well have a line such as "Title: spring plan", so a real header comes first.
    likeness = {name: found[0][0] for name, lines in filled.items() if (found := find_header(lines))}
    tables = sorted(likeness, key=lambda name: -min(likeness[name], 2))
    chosen = next(iter(tables or filled), "")
    content = read_table(filled.get(chosen, []), delimited=False)
    if others := [repr(name) for name in filled if name != chosen]:
        content.notes.insert(0, f"Read sheet {chosen!r}, and not {', '.join(others)}. --sheet NAME reads another.")
    return content


def _open(data: bytes, wanted: str | None) -> dict[str, Any]:
    with suppress(zipfile.BadZipFile, ValueError, NotImplementedError), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MB * 2**20:
            raise BadInput(f"it unpacks to more than {MAX_UNPACKED_MB} MB. Split it, or save it as CSV")
    # One row more than fits, so that a sheet that is too long is refused, and not cut short.
    order = {"sheet": wanted, "rows": MAX_ROWS + HEADER_WITHIN + 1, "memory": _MAX_MEMORY_MB * 2**20}
    command = [sys.executable, "-P", str(Path(__file__).with_name("workbook_process.py")), json.dumps(order)]
    # On disk, so that the rows are not in two processes' memory at once.
    with tempfile.TemporaryFile() as printed:
        try:
            subprocess.run(command, input=data, stdout=printed, stderr=DEVNULL, timeout=_MAX_SECONDS, check=True)
        except subprocess.TimeoutExpired:
            raise BadInput(f"it takes more than {_MAX_SECONDS} s to open. Save it as CSV") from None
        except subprocess.CalledProcessError:
            raise BadInput(
                f"it is damaged, or takes more than {_MAX_MEMORY_MB} MB to open, as one with a cell far from the table "
                "does. Copy the table to a new workbook, or save it as CSV"
            ) from None
        printed.seek(0)
        *rows, sheets = map(json.loads, printed)
    if isinstance(sheets, str):
        raise BadInput(sheets)
    for name, line in rows:
        sheets[name].setdefault("lines", []).append(line)
    return dict(sheets)


def _lines(sheet: dict[str, Any]) -> list[Line]:
    lines: dict[int, list[str]] = dict(sheet["lines"])
    if found := find_header(sheet["lines"]):
        above, header = sheet["lines"][found[1]]
        wanted = {column for column, name in enumerate(header) if holds_addresses(name)}
        for number, column, address in sheet["links"]:
            if number > above and column in wanted and any(lines.get(number, [])[column : column + 1]):
                lines[number][column] = behind(lines[number][column], address)
    for top, bottom, column, last in sheet["merged"]:
        value = "".join(lines.get(top, [])[column : column + 1])
        if value and last > column:
            lines[top][column] = Spanning(value)
        for number in range(top + 1, bottom + 1) if value else ():
            if cells := lines.get(number):
                cells += [""] * (column + 1 - len(cells))
                cells[column] = Continued(value)
    return list(lines.items())
