"""Reads batch files as people save them. It needs no database, so a laptop and the API use it alike."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from copydesk_core.base.errors import BadInput
from copydesk_core.base.memory import forget_encodings
from copydesk_core.base.text import as_utf8, read_bytes
from copydesk_core.batch_files import json_files, text_files, workbooks
from copydesk_core.batch_files.dates import zone_named
from copydesk_core.batch_files.jobs import read_jobs
from copydesk_core.batch_files.rows import BatchFile, Sheet

__all__ = ["MAX_FILE_MB", "SUFFIXES", "BatchFile", "read_batch_file"]

MAX_FILE_MB = 100
_LARGE = 20 * 2**20

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".et")
_TEXT_READERS: dict[str, Callable[[bytes], Sheet]] = {
    "": text_files.read_topics,
    ".txt": text_files.read_topics,
    ".csv": text_files.read_csv,
    ".tsv": text_files.read_tsv,
    ".json": json_files.read_json,
    ".jsonl": json_files.read_jsonl,
    ".ndjson": json_files.read_jsonl,
}
# The bytes of any kind of space.
_SPACE = "[\\s\xa0\u3000]".encode()
SUFFIXES = {*_TEXT_READERS, *_WORKBOOKS}


def read_batch_file(
    path: Path | str,
    *,
    name: str | None = None,
    encoding: str | None = None,
    timezone: str | None = None,
    sheet: str | None = None,
    profile: str | None = None,
    check_job: Callable[[dict[str, Any]], object] = lambda job: None,
    may_be_empty: bool = False,
    left_out: list[str] | None = None,
) -> BatchFile:
    """Return the file's jobs, or raise `BadInput` with every bad row.

    `name` is the user's name for an upload, and gives the format. `timezone` is for times that have none, and
    `profile` for rows that name none. The `BadInput` that `check_job` raises is reported with its row.
    With `left_out`, the faults of bad rows go there, and the other rows are returned.
    """
    path = Path(path)
    shown, name = name or str(path), name or path.name
    suffix = Path(name).suffix.lower()
    if suffix not in SUFFIXES:
        kinds = ".csv, .tsv, .xlsx, .xls, .ods, .json, .jsonl or .txt (one topic a line)"
        raise BadInput(f"Cannot read {shown}: a batch file is {kinds}.")
    zone = zone_named(timezone)
    content, read_as = _read_sheet(path, shown, suffix, encoding, sheet)
    return replace(read_jobs(name, content, zone, profile, check_job, may_be_empty, left_out), encoding=read_as)


def _read_sheet(
    path: Path, shown: str, suffix: str, encoding: str | None, sheet: str | None
) -> tuple[Sheet, str | None]:
    """With the encoding that it was read in, if it is text."""
    data, read_as = read_bytes(path, max_mb=MAX_FILE_MB, name=shown), None
    # People rename a workbook to .csv instead of saving it as one.
    if not (suffix in _WORKBOOKS or data.startswith(workbooks.SIGNATURES)):
        # Plain ASCII is as much UTF-8 as anything else. UTF-16 with no mark has only such bytes too.
        is_ascii = data.isascii() and b"\0" not in data
        data, read_as = as_utf8(data, shown, encoding)
        read_as = "UTF-8" if is_ascii and not encoding else read_as
        if len(data) > _LARGE:
            forget_encodings()
    try:
        if not read_as:
            return workbooks.read(data, sheet), None
        if sheet:
            raise BadInput("it is not a workbook, so it has no sheet to choose")
        data = _unfenced(data)
        notes = [] if encoding else _guessed(read_as, data)
        # Handed over, so that a reader can free the bytes once it has decoded them.
        handed = [data]
        del data
        content = _TEXT_READERS[suffix](handed.pop())
    except BadInput as error:
        raise BadInput(f"Cannot read {shown}: {error}.") from None
    content.notes.extend(notes)
    return content, read_as


def _guessed(guess: str, text: bytes) -> list[str]:
    """A few rows can be too few to tell an older encoding by, so the user is shown what came of the guess."""
    if guess.lower().startswith("utf") or not (first := re.search(rb"[\x80-\xff]", text)):
        return []
    around = text[max(first.start() - 15, 0) : first.start() + 110].decode(errors="ignore")
    sample = "".join(re.findall(r"[ -~]{0,15}[^\x00-\x7f].{0,25}", around)[:1])
    return [f"Read as {guess}, as in {sample!r}. If that is wrong, save it as UTF-8 or give --encoding NAME."]


def _unfenced(text: bytes) -> bytes:
    """Text that is copied from a chat comes inside a Markdown fence. Its lines keep their numbers."""
    if fenced := re.fullmatch(rb"(%s*+)```\w*(\n.*\n)```%s*" % (_SPACE, _SPACE), text, re.DOTALL):
        return fenced[1] + fenced[2]
    return text
