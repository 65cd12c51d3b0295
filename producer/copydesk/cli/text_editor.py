"""Opens a text in the user's own editor."""

import os
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from copydesk.terminal import say
from copydesk_core.base.errors import BadInput
from copydesk_core.base.text import read_text


@contextmanager
def edited(text: str) -> Iterator[str]:
    """If the block raises, the file is kept, so that no work is lost."""
    command = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", prefix="copydesk-", suffix=".md", delete=False) as file:
        file.write(text)
    path = Path(file.name)
    try:
        subprocess.run([*shlex.split(command), path], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError):
        raise BadInput(f"The editor {command!r} failed. Set EDITOR, or change {path} and give it as FILE.") from None
    if (changed := read_text(path, max_mb=1)) == text:
        path.unlink()
        raise BadInput("The text was not changed. To accept it as it is, use `copydesk approve`.")
    try:
        yield changed
    except BaseException:
        say(f"Your text is in {path}.")
        raise
    path.unlink()
