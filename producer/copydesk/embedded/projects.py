"""Gives each project a data folder in `home`, and so a Postgres and a Redis of its own.

A data folder names its owner, a project's folder, by inode and birth time: a rename keeps both, and no copy does.
A move to another file system is a copy and a delete. For that, the project's folder carries a marker, and a folder
with the marker takes the owner's place once the owner is gone.
"""

import json
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from copydesk.embedded.files import Lock, birth_time, explained, write_private
from copydesk.terminal import say
from copydesk_core.base.errors import BadInput, Unavailable
from copydesk_core.base.project import MARKERS, SETTINGS_FILE, named_settings_file, project_folder
from copydesk_core.base.validation import unknown

# The data that release 0.1.0 kept for all folders alike. Its data folder is `home` itself.
EARLIER = "earlier"
_OWNER_FILE = "project.json"
# A hard link to the owner's marker. Its count of links tells whether that still exists, wherever it was moved.
_LINK = "marker"
# A copy that was made this shortly before its original was deleted counts as a move by hand.
_COPY_AND_DELETE_NS = 600 * 10**9


@dataclass(frozen=True)
class Owner:
    folder: str
    settings_file: str
    """Two in one folder may name different keys, and so are two projects."""
    device: int = 0
    inode: int = 0
    born: int = 0
    marker: str = ""

    @classmethod
    def of(cls, data: Path) -> Self | None:
        try:
            return cls(**json.loads((data / _OWNER_FILE).read_text()))
        except (FileNotFoundError, NotADirectoryError, ValueError, TypeError):
            return None

    def save(self, data: Path) -> None:
        write_private(data / _OWNER_FILE, json.dumps(asdict(self)))

    def has_marked(self, folder: Path) -> bool:
        return bool(self.marker) and _can_be_seen(folder / MARKERS / self.marker)

    def is_at(self, folder: Path) -> bool:
        """The device is left out, because its number can change at a reboot."""
        try:
            if (folder.stat().st_ino, birth_time(folder)) != (self.inode, self.born):
                return False
        except OSError:
            return False
        # With no birth time, this could be a new folder that was given a deleted one's inode.
        return bool(self.born) or self.has_marked(folder) or (not self.marker and str(folder) == self.folder)

    @property
    def is_in_place(self) -> bool:
        return self.is_at(Path(self.folder))


def data_folders(home: Path) -> dict[str, Path]:
    """By name."""
    earlier = {EARLIER: home} if _can_be_seen(home / "postgres" / "data") else {}
    return earlier | {each.name: each for each in sorted(home.glob("projects/*")) if each.is_dir()}


def unclaimed_notice(home: Path) -> str | None:
    """Nothing in an earlier release's data says whose it is, so no folder gets it unasked."""
    if not _can_be_seen(home / "postgres" / "data") or Owner.of(home):
        return None
    return (
        f"The jobs, library and API keys of an earlier copydesk are in {home}. Each project now has its own, and these "
        "belong to none yet. In the folder that they are for, run: copydesk project adopt"
    )


def refuse_if_unclaimed(home: Path) -> None:
    """For a command that would do harm by working on an empty project in the place of that data."""
    if notice := unclaimed_notice(home):
        raise BadInput(notice)


class Project:
    """The one that the current folder belongs to now. Nothing is written until `data` is asked for."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self._settings_file = SETTINGS_FILE
        self._folder: Path | None = None
        with suppress(FileNotFoundError):
            self._folder = project_folder().resolve()
            if (named := named_settings_file(self._folder)) and named.parent.resolve() == self._folder:
                self._settings_file = named.name

    @property
    def folder(self) -> Path:
        if not (self._folder and self._folder.is_dir()):
            raise Unavailable("The project's folder was moved or deleted. Start again in the folder where it is now.")
        return self._folder

    @cached_property
    def data(self) -> Path:
        """Made on first use. It stays the same for this object, wherever the project's folder goes meanwhile."""
        with self._locked():
            if data := self.find():
                if (owner := Owner.of(data)) and owner.folder != str(self.folder) and not owner.is_at(self.folder):
                    say(f"This folder has the jobs and library of {owner.folder}, which seems to have moved here.")
                self._claim(data, owner)
                return data
            if data_folders(self.home).keys() - {EARLIER} or Owner.of(self.home):
                say(f"{self.folder} is a new project, with no jobs yet. `copydesk project list` shows the others.")
            data = self.home / "projects" / f"{slug(self.folder)}-{secrets.token_hex(4)}"
            data.parent.mkdir(mode=0o700, exist_ok=True)
            data.mkdir(mode=0o700)
            self._claim(data, None)
            return data

    def find(self) -> Path | None:
        """Its data folder, if it has one."""
        owners = self._owners()
        for data, owner in sorted(owners.items(), key=lambda each: each[1].folder != str(self.folder)):
            # A file system's snapshot has the inodes and birth times of the original.
            if owner.is_at(self.folder) and (not owner.is_in_place or self.folder.samefile(owner.folder)):
                return data
        return next((data for data, owner in owners.items() if self._was_moved_here(data, owner)), None)

    def adoptable(self, name: str) -> Path:
        """The data folder of this name, if this project can take it over now."""
        found = data_folders(self.home)
        if name == EARLIER and name not in found:
            raise BadInput(f"{self.home} has nothing from an earlier copydesk. Name one from `copydesk project list`.")
        if name not in found:
            raise BadInput(unknown("project", name, found))
        if found[name] == (own := self.find()):
            raise BadInput(f"{name} is this folder's project already.")
        for data in (found[name], own):
            if data and (owner := Owner.of(data)) and _is_in_use(data):
                raise BadInput(f"copydesk is running for {owner.folder}. Stop it, and then adopt {name}.")
        return found[name]

    def adopt(self, data: Path) -> None:
        """The data that this project had until now stays, and belongs to no folder."""
        with self._locked():
            if (own := self.find()) and (owner := Owner.of(own)):
                Owner(owner.folder, owner.settings_file).save(own)
            self._claim(data, None)

    def _owners(self) -> dict[Path, Owner]:
        owners = {data: Owner.of(data) for data in data_folders(self.home).values()}
        return {data: each for data, each in owners.items() if each and each.settings_file == self._settings_file}

    def _was_moved_here(self, data: Path, owner: Owner) -> bool:
        if not owner.has_marked(self.folder) or owner.is_in_place:
            return False
        # To another place on the same file system, `mv` would have kept the inode.
        plausible = self.folder.stat().st_dev != owner.device or str(self.folder) == owner.folder
        if not (link := data / _LINK).exists():
            return plausible
        # The link's ctime is when the owner's marker was deleted.
        about = link.stat()
        is_gone = about.st_nlink == 1 + link.samefile(self.folder / MARKERS / owner.marker)
        return is_gone and (plausible or birth_time(self.folder) > about.st_ctime_ns - _COPY_AND_DELETE_NS)

    def _claim(self, data: Path, before: Owner | None) -> None:
        marker = self.folder / MARKERS / ((before and before.marker) or secrets.token_hex(16))
        # A read-only folder does without.
        with suppress(OSError):
            if not marker.exists():
                marker.parent.mkdir(exist_ok=True)
                (marker.parent / ".gitignore").write_text("*\n")
                marker.write_text("This lets copydesk find the project's jobs after a move to another disk.\n")
            # They came with a copy, which from now on is a project of its own.
            for other, owner in self._owners().items():
                if other != data and owner.has_marked(self.folder):
                    (marker.parent / owner.marker).unlink()
        # Only now: the first write to a container's folder gives it a new birth time.
        about = self.folder.stat()
        owner = Owner(str(self.folder), self._settings_file, about.st_dev, about.st_ino, birth_time(self.folder))
        owner = replace(owner, marker=marker.name) if _can_be_seen(marker) else owner
        if owner != before:
            owner.save(data)
        link = data / _LINK
        if not (owner.marker and link.exists() and link.samefile(marker)):
            link.unlink(missing_ok=True)
            with suppress(OSError):
                link.hardlink_to(marker)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with explained("Postgres and Redis", "set `database_url` and `redis_url` to servers of your own"):
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            with Lock(self.home / "projects.lock") as lock:
                lock.take()
                yield


def slug(folder: Path) -> str:
    return re.sub(r"[^a-z0-9]+", "-", folder.name.lower())[:30].strip("-") or "project"


def _can_be_seen(path: Path) -> bool:
    """`Path.exists` raises in a folder that another user has closed."""
    return os.access(path, os.F_OK)


def _is_in_use(data: Path) -> bool:
    for file in (data / server / "users.lock" for server in ("postgres", "redis")):
        if file.exists():
            with Lock(file) as lock:
                if not lock.try_take():
                    return True
    return False
