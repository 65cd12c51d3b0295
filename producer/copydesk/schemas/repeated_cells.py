"""Most of a row's cells are in its job word for word. A request that held both would be twice the size of its file."""

from collections.abc import Mapping, Sequence
from typing import Any

Row = dict[str, Any]
Paths = dict[str, tuple[str, ...]]
"""By column, the keys that lead to its cell in each job."""

_NOTHING = object()


def left_out(jobs: Sequence[Any], cells: Sequence[Row]) -> tuple[list[Row], Paths]:
    """The cells that the jobs do not have, and where the others are."""
    rows, paths = list(zip(jobs, cells, strict=False)), Paths()
    for job, row in rows:
        for column in row.keys() - paths.keys():
            places = [("metadata", column), *((name,) for name in (job if isinstance(job, Mapping) else ()))]
            for path in places:
                if _is_at(job, path, row[column]) and path not in paths.values():
                    paths[column] = path
                    break
    # A row with a blank cell must not gain its job's default.
    paths = {
        column: path
        for column, path in paths.items()
        if all(column in row or _at(job, path) is _NOTHING for job, row in rows)
    }
    kept = [
        {column: cell for column, cell in row.items() if not (column in paths and _is_at(job, paths[column], cell))}
        for job, row in rows
    ]
    return kept + list(cells[len(rows) :]), paths


def put_back(jobs: Sequence[Any], cells: Sequence[Row], paths: Paths) -> None:
    for job, row in zip(jobs, cells, strict=False):
        for column, path in paths.items():
            if (value := _at(job, path)) is not _NOTHING:
                row.setdefault(column, value)


def _at(value: Any, path: Sequence[str]) -> Any:
    for key in path:
        value = value.get(key, _NOTHING) if isinstance(value, Mapping) else _NOTHING
    return value


def _is_at(job: Any, path: Sequence[str], cell: Any) -> bool:
    """Equal is not enough, since 1 equals true."""
    value = _at(job, path)
    return value is cell or (isinstance(cell, str) and value == cell)
