"""Named statements from `.sql` files."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

Statement = tuple[str, Any]
"""Its text, and its parameters."""


def load(files: Iterable[Path]) -> dict[str, str]:
    """Each `-- name: x` line starts one entry, which may hold several statements."""
    statements: dict[str, str] = {}
    for file in files:
        _, *parts = re.split(r"^-- name: (\w+)\n", file.read_text(encoding="utf-8"), flags=re.MULTILINE)
        statements.update(zip(parts[::2], parts[1::2], strict=True))
    return statements
