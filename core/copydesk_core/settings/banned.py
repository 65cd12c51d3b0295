"""The words, phrases and `/patterns/` that a profile keeps out of its articles."""

import math
import re
import warnings
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

_LONGEST = 200
_MOST_PATTERNS = 100
_MOST_REPEATS = 10_000
_PATTERN = re.compile(r"/(.+)/i?")
# A pattern may hold commas of its own.
_ENTRY = re.compile(r"\s*(/.+?(?<!\\)/i?(?=[ \t]*(?:[,，、\n]|$))|[^,，、\n]+)")


def pattern_of(entry: str) -> str | None:
    """None for a word or a phrase."""
    return found[1] if (found := _PATTERN.fullmatch(entry)) else None


def _split(value: Any) -> Any:
    return _ENTRY.findall(value) if isinstance(value, str) else value


def _checked(entries: list[str]) -> list[str]:
    entries = list(dict.fromkeys(filter(None, map(str.strip, entries))))
    if sum(entry.startswith("/") for entry in entries) > _MOST_PATTERNS:
        raise ValueError(f"it has more than {_MOST_PATTERNS} patterns; give plain words without slashes")
    for entry in entries:
        if len(entry) > _LONGEST:
            raise ValueError(f"{entry[:30]!r}… is longer than {_LONGEST} characters; split it into several entries")
        if entry.startswith("/") and (fault := _fault(pattern_of(entry))):
            raise ValueError(f"the pattern {entry} {fault}")
    return entries


def _fault(pattern: str | None) -> str:
    if pattern is None:
        return "must be on one line, and end with a slash"
    # The engine writes counted repeats out, so nested ones can fill the memory.
    counts = re.findall(r"\{(\d+)", "".join(pattern.split()))
    if math.prod(max(int(count), 1) for count in counts) > _MOST_REPEATS:
        return "repeats too much; use smaller counts, or + in their place"
    try:
        with warnings.catch_warnings(action="error"):
            compiled = re.compile(pattern)
    except (re.error, OverflowError, Warning) as error:
        return f"is not a regular expression of Python's: {error}"
    return "matches every text; make it match at least one character" if compiled.match("") else ""


Banned = Annotated[list[str], Field(max_length=2000), BeforeValidator(_split), AfterValidator(_checked)]
