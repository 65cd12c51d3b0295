"""What a format's reader gives."""

from typing import NamedTuple


class Parsed(NamedTuple):
    title: str
    parts: list[tuple[str, str]]
    """Each heading with its text."""
    date: str | None = None
    publisher: str = ""
    address: str = ""
