"""Who a server runs as. Root runs Postgres and Redis as `nobody`, with no privilege at all."""

import os
import signal
import stat
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from copydesk_core.base.errors import Unavailable

if sys.platform != "win32":
    import pwd

# The rest of the environment holds the user's secrets, and settings such as PGPORT meant for other servers.
INHERITED = ("PATH", "TZ")
# `nobody` may be shut out of the folders above its own, as with /root. So it is started inside its own, keeps that
# open, and names its files through the descriptor. No folder of the user's has to be opened up.
_KEEPING_THE_FOLDER_OPEN = ("/bin/sh", "-c", 'exec "$@" 9<.', "sh")
_OPEN_FOLDER = Path("/proc/self/fd/9")


@dataclass(frozen=True)
class Account:
    """The current user, unless ids are given."""

    uid: int | None = None
    gid: int | None = None

    def path_to(self, cwd: Path) -> Path:
        """How a command that is started in this folder must name it."""
        return cwd if self.uid is None else _OPEN_FOLDER

    def spawn(self, command: Sequence[str | Path], cwd: Path, output: IO[str] | int) -> subprocess.Popen[bytes]:
        """Start a command in a session of its own, out of reach of the terminal's Ctrl-C."""
        return subprocess.Popen(
            command if self.uid is None else [*_KEEPING_THE_FOLDER_OPEN, *command],
            cwd=cwd,
            env={name: os.environ[name] for name in INHERITED if name in os.environ},
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            start_new_session=True,
            user=self.uid,
            group=self.gid,
            extra_groups=None if self.uid is None else [],
        )

    def run(self, command: Sequence[str | Path], cwd: Path, output: IO[str] | int, stdin: str = "") -> bool:
        """Run a command to its end, and say whether it succeeded."""
        with self.spawn(command, cwd, output) as child:
            try:
                child.communicate(stdin.encode())
            except BaseException:
                # Its children too: initdb does its work in a Postgres of its own.
                with suppress(ProcessLookupError):
                    os.killpg(child.pid, signal.SIGKILL)
                child.wait()
                raise
        return child.returncode == 0

    def give(self, path: Path) -> None:
        if self.uid is not None and self.gid is not None:
            os.chown(path, self.uid, self.gid)


def is_root() -> bool:
    return sys.platform == "linux" and os.geteuid() == 0


def open_to_all(folder: Path) -> bool:
    """Whether it exists, and any user can enter it."""
    real = folder.resolve()
    return real.is_dir() and all(each.stat().st_mode & stat.S_IXOTH for each in (real, *real.parents))


def unprivileged(folder: Path, program: Path) -> Account:
    """An account other than root that can run `program` in `folder`, which is the server's own."""
    if os.geteuid() != 0:
        return Account()
    if not is_root():
        raise Unavailable("Root can run the embedded servers only on Linux. Run copydesk as an ordinary user.")
    try:
        entry = pwd.getpwnam("nobody")
    except KeyError:
        raise Unavailable(
            "The servers do not run as root, and this system has no user `nobody`. Run copydesk as an ordinary user."
        ) from None
    nobody = Account(entry.pw_uid, entry.pw_gid)
    # Each file in it is private to its owner.
    folder.chmod(0o705)
    check: list[str | Path] = ["/bin/sh", "-c", 'test -x "$1" -a -x "$2"', "sh", program, _OPEN_FOLDER]
    with suppress(OSError):
        if nobody.run(check, folder, subprocess.DEVNULL):
            return nobody
    raise Unavailable(
        f"The servers do not run as root, and the user `nobody` cannot run {program}. Set COPYDESK_ROOT_PROGRAMS to a "
        "folder that other users can enter and run programs from, or run copydesk as an ordinary user."
    )
