"""JSON and JSONL. An object's keys are read like a sheet's headers."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from copydesk_core.base.errors import BadInput
from copydesk_core.base.json_text import check_size, json_text
from copydesk_core.batch_files.columns import fields_of, meaning
from copydesk_core.batch_files.rows import Record, Sheet, some, within_limit
from copydesk_core.batch_files.text_files import filled_lines, opening
from copydesk_core.jobs.spec import MAX_COLUMNS, MAX_NESTING

_EXAMPLE = '{"topic": "Oolong"}'


def read_json(text: bytes) -> Sheet:
    """A list of jobs or of topics, one job, or an object around the list, such as {"jobs": [...]}."""
    if re.match(rb"\s*+\{.*\}[ \t]*+\n\s*+\{", opening(text)):
        return _read_lines(text)
    decoded = json_text(text)
    del text
    value = _parse(decoded, whole=True)
    del decoded
    beside: list[str] = []
    if isinstance(value, dict):
        name = _list_of_jobs(value)
        beside, value = ([], [value]) if name is None else ([key for key in value if key != name], value[name])
    if field := next((key for key in beside if meaning(key)), None):
        raise BadInput(f"{field!r} stands beside the list of jobs. Put it in each job, or in a profile")
    if not isinstance(value, list):
        raise BadInput(f"it must hold a list of jobs, such as [{_EXAMPLE}]")
    sheet = _sheet(_item(f"item {number}", item) for number, item in enumerate(within_limit(value), start=1))
    if beside:
        sheet.notes.append(f"Left out, as beside the list of jobs: {some([repr(key[:40]) for key in beside])}.")
    return sheet


def read_jsonl(text: bytes) -> Sheet:
    if re.match(rb"\s*(\[|\{\s*\n)", text):
        with suppress(BadInput):
            return read_json(text)
    return _read_lines(text)


def _read_lines(text: bytes) -> Sheet:
    check_size(text)
    return _sheet(within_limit(map(_line, filled_lines(text))))


def _list_of_jobs(outer: dict[str, Any]) -> str | None:
    """The key of the list, or None if the object is itself a job."""
    lists = [key for key, value in outer.items() if isinstance(value, list) and meaning(key) in (None, "topic")]
    if named := [key for key in lists if meaning(key)]:
        return named[0] if len(named) == 1 else None
    if len(lists) != 1 or {"topic", "workflow", "input"} & set(map(meaning, outer)):
        return None
    # A "title" is the list's if that holds objects, and else the topic of a job with, say, tags.
    is_job = "topic" in fields_of(outer).values() and not any(isinstance(each, dict) for each in outer[lists[0]])
    return None if is_job else lists[0]


def _item(place: str, item: Any) -> Record:
    if isinstance(item, str):
        return place, {"topic": item}
    return place, item if isinstance(item, dict) else BadInput(f"a job is an object, such as {_EXAMPLE}")


def _line(line: tuple[str, str]) -> Record:
    place, text = line
    try:
        fields = _parse(text.removeprefix("\ufeff").removesuffix(","), whole=False)
    except BadInput as error:
        return place, error
    return place, fields if isinstance(fields, dict) else BadInput(f"each line is one object, such as {_EXAMPLE}")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    seen: dict[str, Any] = {}
    for name, value in pairs:
        if seen.setdefault(name, value) != value and value == value:
            raise BadInput(f"an object gives {name[:40]!r} twice")
    return seen


_DECODER = json.JSONDecoder(object_pairs_hook=_object)


def _parse(text: str, *, whole: bool) -> Any:
    if whole and (not text or text.isspace()):
        return []
    try:
        return _DECODER.decode(text)
    except RecursionError:
        raise BadInput(f"the job is nested more than {MAX_NESTING} levels deep") from None
    except ValueError as error:
        raise BadInput(f"not valid JSON ({error if whole else getattr(error, 'msg', error)})") from None


def _sheet(records: Iterable[Record]) -> Sheet:
    sheet = Sheet([], list(records), all_text=False)
    sheet.columns = list(dict.fromkeys(name for _, cells in sheet.records if isinstance(cells, dict) for name in cells))
    if len(sheet.columns) > MAX_COLUMNS:
        raise BadInput(f"its jobs have more than {MAX_COLUMNS} different keys. Put your own under `metadata`")
    return sheet
