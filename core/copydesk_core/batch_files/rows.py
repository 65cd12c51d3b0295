"""Jobs that know their rows, so that every bad one is reported at once, where the user would look for it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from copydesk_core.base.addresses import strip_credentials
from copydesk_core.base.errors import BadInput

T = TypeVar("T")
U = TypeVar("U")

_MOST_SHOWN = 1000


@dataclass
class BatchFile:
    """`jobs`, `places` and `cells` have one entry for each row."""

    name: str
    jobs: list[dict[str, Any]]
    places: list[str]
    """What errors call each job, such as "plan.csv, row 7"."""
    columns: list[str]
    cells: list[dict[str, Any]]
    """As they were typed, for the CSV export to repeat."""
    notes: list[str]
    """What to tell the user, such as the columns that are not fields."""


def check_rows(rows: Iterable[tuple[str, T]], check: Callable[[T], U]) -> list[tuple[str, U]]:
    """Each row comes after its place."""
    checked, faults = [], []
    for place, row in rows:
        try:
            checked.append((place, check(row)))
        except BadInput as error:
            faults.append(strip_credentials(f"{place}: {error}"))
    if len(faults) == 1:
        raise BadInput(f"Nothing was queued. {faults[0]}")
    if faults:
        more = [f"and {len(faults) - _MOST_SHOWN} more"] if len(faults) > _MOST_SHOWN else []
        raise BadInput("\n  ".join(["Nothing was queued. Correct these:", *faults[:_MOST_SHOWN], *more]))
    return checked
