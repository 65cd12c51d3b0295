"""What every format is read into: the user's columns, and the filled cells of each row."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar

from copydesk_core.base.errors import BadInput
from copydesk_core.jobs.spec import MAX_ROWS

T = TypeVar("T")

# A place as the user sees it, and its cells or why they cannot be had. Faults wait, to be reported together.
Record = tuple[str, dict[str, Any] | BadInput]

# Room for the empty rows that a spreadsheet saves, and for cells of many lines.
MAX_LINES = 5_000_000


@dataclass
class Sheet:
    columns: list[str]
    records: list[Record]
    notes: list[str] = field(default_factory=list)
    all_text: bool = True
    """In JSON, values have types and the case of a key may matter."""


def within_limit(rows: Iterable[T]) -> list[T]:
    kept = list(islice(rows, MAX_ROWS + 1))
    if len(kept) > MAX_ROWS:
        raise BadInput(f"it has more than {MAX_ROWS:,} rows. Split it")
    return kept


def check_lines(text: str) -> None:
    if text.count("\n") > MAX_LINES:
        raise BadInput(f"it has more than {MAX_LINES:,} lines. Split it")


def some(places: Sequence[str]) -> str:
    """The first few, for a note."""
    return ", ".join(places[:5]) + (f" and {len(places) - 5} more" if len(places) > 5 else "")
