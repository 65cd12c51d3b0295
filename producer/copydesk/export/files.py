"""Writes an export's files, and leaves alone any that a person has changed since."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path


class Files:
    """A file may be replaced if it is known, by its digest, to hold nothing but what an export wrote."""

    def __init__(self, force: bool = False, known: sqlite3.Connection | None = None) -> None:
        self._force, self._known = force, known
        self._written: list[bytes] = []
        self.kept: list[Path] = []

    def write(self, path: Path, data: bytes, is_ours: Callable[[bytes], bool] = lambda old: False) -> bool:
        """False if the file is kept. `is_ours` recognises one that was written before digests were."""
        if path.is_file() and not (self.may_replace(path) or (old := path.read_bytes()) == data or is_ours(old)):
            self.kept.append(path)
            return False
        self.stream(path, [data])
        return True

    def stream(self, path: Path, pieces: Iterable[bytes]) -> None:
        """Ask `may_replace` first."""
        path.parent.mkdir(parents=True, exist_ok=True)
        digest = hashlib.sha256()
        try:
            with path.open("wb") as file:
                for piece in pieces:
                    file.write(piece)
                    digest.update(piece)
        finally:
            # What an interrupted export leaves behind is no edit either.
            self._written.append(digest.digest())

    def may_replace(self, path: Path) -> bool:
        if self._force or not path.is_file() or not path.stat().st_size:
            return True
        query = "select 1 from digests where digest = ?"
        return bool(self._known and self._known.execute(query, [_digest(path)]).fetchone())

    def release(self, path: Path) -> None:
        """The changes in this file are safe in the ledger, so the next export may replace it."""
        self._written.append(_digest(path))

    def save(self) -> None:
        if self._known:
            with suppress(sqlite3.Error), self._known:
                self._known.executemany("insert or ignore into digests values (?)", zip(self._written))


@contextmanager
def remembered(home: Path, force: bool = False) -> Iterator[Files]:
    """The digests are kept in `home`, so that an export's folder holds nothing but results, and can be moved."""
    with closing(_digests(home)) as known:
        files = Files(force, known)
        try:
            yield files
        finally:
            files.save()


def holds(path: Path, lines: Iterable[str]) -> bool:
    digest = hashlib.sha256()
    for line in lines:
        digest.update(line.encode())
    return digest.digest() == _digest(path)


def _digests(home: Path) -> sqlite3.Connection:
    """Where `home` cannot be written to, no file is known, so every one that differs is kept."""
    table = "create table if not exists digests (digest blob primary key) without rowid"
    with suppress(OSError, sqlite3.Error):
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        return sqlite3.connect(home / "exports.sqlite", timeout=30).execute(table).connection
    return sqlite3.connect(":memory:").execute(table).connection


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
