"""JSON as models write it, and its check against a schema."""

import json
import re
from contextlib import suppress
from itertools import islice
from typing import Any

import json_repair
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match
from jsonschema.validators import validator_for
from referencing import Registry

from copydesk_core.base.text import clean

_decode = json.JSONDecoder(strict=False).raw_decode
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.S)
# Repair takes more than linear time, on the loop that every job shares.
_LONGEST_REPAIR = 4000
_DEEPEST = 64


def value_at(text: str, start: int) -> tuple[Any, int]:
    """The object or array that opens here, and where it ends. None if it is broken: a cut one is never completed."""
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += (token[0] in ("{", "[")) - (token[0] in ("}", "]"))
        if depth > _DEEPEST:
            break
        if depth <= 0:
            source = text[start : token.end()]
            with suppress(ValueError):
                return clean(_decode(source)[0]), token.end()
            if len(source) <= _LONGEST_REPAIR:
                with suppress(ValueError, RecursionError):
                    # An empty result means that the repair threw everything away.
                    return clean(json_repair.loads(source, skip_json_loads=True)) or None, token.end()
            return None, token.end()
    return None, len(text)


def values_in(text: str) -> list[Any]:
    """The first few objects and arrays in the text, wherever they stand. A broken one is None."""
    values: list[Any] = []
    # A citation such as [3] is no value.
    opening, position = re.compile(r"\{|\[(?!\d{1,3}\])"), 0
    while len(values) < 16 and (found := opening.search(text, position)):
        value, position = value_at(text, found.start())
        values.append(value)
    return values


def parse(value: Any) -> Any:
    """Text that is one JSON value, though it be encoded twice, as that value. Anything else as it is."""
    for _ in range(2):
        if isinstance(value, str):
            text = value.strip()
            if text.startswith(("{", "[")):
                found, end = value_at(text, 0)
                return found if found is not None and end == len(text) else value
            with suppress(ValueError):
                value = clean(json.loads(text))
    return value


def typed(arguments: dict[str, Any], schema: dict[str, Any]) -> dict[str, Any]:
    """Markup has only text, and models quote numbers. Where the schema refuses the text, it is read as JSON."""
    errors = _validator(schema).iter_errors(arguments)
    wrong = {error.path[0] for error in islice(errors, 100) if len(error.path) == 1}
    literals = {"True": "true", "False": "false", "None": "null"}
    return {
        name: parse(literals.get(value, value)) if name in wrong and isinstance(value, str) else value
        for name, value in arguments.items()
    }


def mismatch(value: Any, schema: dict[str, Any]) -> str | None:
    error = best_match(islice(_validator(schema).iter_errors(value), 20))
    # The message opens with the value, which may be long.
    return f"{error.json_path[:100]}: {error.message[-200:]}" if error else None


def _validator(schema: dict[str, Any]) -> Any:
    # With a registry of its own, a `$ref` is never fetched from the network.
    return validator_for(schema, Draft202012Validator)(schema, registry=Registry())
