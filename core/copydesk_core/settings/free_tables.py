"""Tables whose keys are a plug-in's own."""

import json
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AfterValidator
from pydantic_core import to_jsonable_python


def _as_json(table: dict[str, Any]) -> dict[str, Any]:
    """A table goes to the ledger or to a node as JSON, so a date is text from the start."""
    try:
        return dict(json.loads(json.dumps(to_jsonable_python(table), allow_nan=False)))
    except ValueError:
        raise ValueError("may hold only text, finite numbers, true, false, dates, lists and tables") from None


FreeTable = Annotated[dict[str, Any], AfterValidator(_as_json)]


def variables_named(table: Any) -> Iterator[str]:
    """A key that ends in `_env`, at any depth, names a variable that holds a secret."""
    if isinstance(table, dict):
        yield from (value for key, value in table.items() if key.endswith("_env") and isinstance(value, str))
    for each in table.values() if isinstance(table, dict) else table if isinstance(table, list) else ():
        yield from variables_named(each)
