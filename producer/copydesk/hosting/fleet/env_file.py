"""Writes `.env`, which holds keys and passwords."""

from collections.abc import Mapping
from pathlib import Path

from dotenv import set_key


def set_variables(file: Path, variables: Mapping[str, str]) -> None:
    """Its other lines stay, and only its owner can read it."""
    file.touch(mode=0o600)
    for name, value in variables.items():
        set_key(file, name, value)
    file.chmod(0o600)
