"""Printing. Records go to stdout; progress and messages go to stderr.

Every command imports this, so Rich and pydantic wait until they are needed.
"""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from copydesk_core.base.errors import BadInput

if TYPE_CHECKING:
    from rich.console import Console


@cache
def stderr() -> "Console":
    from rich.console import Console

    return Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def plain(text: object) -> str:
    """A topic or a model's reply must not be able to steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", str(text))


def one_line(text: object, most: int = 60) -> str:
    line = " ".join(plain(text).split())
    return line if len(line) <= most else line[: most - 1] + "…"


def say(message: object, style: str | None = None) -> None:
    stderr().print(plain(message), style=style)


def complain(error: object) -> None:
    say(f"Error: {error}", "red")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"Cannot write to {path}: {error.strerror}.") from None


def local_time(moment: datetime | None) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M:%S}" if moment else ""


def show(text: object = "") -> None:
    print(plain(text))


def show_json(value: Any) -> None:
    from pydantic_core import to_json

    sys.stdout.buffer.write(to_json(value, indent=2) + b"\n")


def show_json_list(items: Iterable[Any]) -> None:
    """As `show_json` would, with only one item in memory at a time."""
    from pydantic_core import to_json

    before = b"["
    for item in items:
        sys.stdout.buffer.write(before + to_json([item], indent=2)[1:-2])
        before = b","
    sys.stdout.buffer.write(b"[]\n" if before == b"[" else b"\n]\n")


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns are padded and never wrapped, so that an id can be copied or piped whole."""
    from rich.cells import cell_len

    lines = [list(header), *([plain(cell) for cell in row] for row in rows)]
    widths = [max(cell_len(line[column]) for line in lines) for column in range(len(header))]
    for line in lines:
        print(
            "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)).rstrip()
        )
