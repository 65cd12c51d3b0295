"""The rules for the files that jobs make."""

import re

from copydesk_core.base.errors import BadInput

MAX_ARTIFACT_MB = 20


def checked_name(name: str) -> str:
    """It becomes a file's name in an export, and the end of a URL."""
    if not re.fullmatch(r"\w(?:[\w. -]*\w)?", name) or len(name.encode()) > 200:
        raise BadInput(f"An artifact needs a short, plain name, such as 'chart.png', and not {name[:60]!r}.")
    return name


def is_picture(name: str) -> bool:
    return name.lower().endswith((".png", ".jpg", ".jpeg", ".webp"))
