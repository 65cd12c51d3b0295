"""The sandbox's first process: it starts the code, holds it to the caps, and reports.

The code cannot signal process 1 of its own namespace, and dies with it. This file's text is run by the sandbox's
interpreter, so it imports only the standard library.

It reads a `Request` as JSON. It writes `STARTED`, a `Report` as one line of JSON, and the files' bytes in order.
"""

from __future__ import annotations

import codecs
import ctypes
import json
import os
import re
import resource
import select
import signal
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypedDict

FOLDER = "/job"
SCRATCH = "/tmp"
STARTED = b"started\n"
MB = 1024 * 1024
HEAD, TAIL = 2000, 6000
MAX_FILES, MAX_FILE_BYTES = 20, 20 * MB
POLL = 0.02
NOBODY = 65534
# What the kernel spends on a file, however empty.
INODE_BYTES = 2048
PR_SET_DUMPABLE, PR_SET_SECCOMP, SECCOMP_MODE_FILTER, CLONE_NEWUSER = 4, 22, 2, 0x10000000


class Request(TypedDict):
    code: str
    timeout: float
    memory: int
    processes: int
    seccomp: str


class Report(TypedDict):
    status: int | None
    cap: str | None
    output: str
    sizes: dict[str, int]
    left_out: int


class Output:
    """Keeps the start, and the end, where a traceback is."""

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._kept = ""
        self._dropped = 0

    def read(self, pipe: int) -> bool:
        data = os.read(pipe, 65536)
        # Postgres cannot store a NUL in text.
        self._kept += self._decoder.decode(data, final=not data).replace("\0", "\ufffd")
        if (extra := len(self._kept) - HEAD - TAIL) > 0:
            self._kept = self._kept[:HEAD] + self._kept[-TAIL:]
            self._dropped += extra
        return bool(data)

    def __str__(self) -> str:
        gap = f"\n[{self._dropped:,} characters left out]\n" if self._dropped else ""
        return self._kept[:HEAD] + gap + self._kept[HEAD:]


class FilterProgram(ctypes.Structure):
    _fields_ = [("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p)]


def libc(function: str, *arguments: int) -> None:
    if getattr(ctypes.CDLL(None, use_errno=True), function)(*map(ctypes.c_ulong, arguments)):
        raise OSError(f"{function}: {os.strerror(ctypes.get_errno())}")


def confine(request: Request) -> None:
    """Runs in the code's process, before the interpreter does."""
    os.setsid()
    os.nice(19)
    if os.getuid() == 0:
        # RLIMIT_NPROC does not bind root.
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)
    # RLIMIT_NPROC counts within a user namespace, so this run gets a count of its own. And as no user is mapped in
    # it, the code can make no further namespace in which to mount a tmpfs.
    libc("unshare", CLONE_NEWUSER)
    instructions = bytes.fromhex(request["seccomp"])
    program = FilterProgram(len(instructions) // 8, instructions)
    libc("prctl", PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.addressof(program))
    for limit, value in (
        (resource.RLIMIT_DATA, request["memory"]),
        (resource.RLIMIT_NPROC, request["processes"]),
        # Each pipe and socket has buffers that no process is charged for.
        (resource.RLIMIT_NOFILE, 128),
        # A limit of 1 also stops a dump that the host pipes to a program, which 0 does not.
        (resource.RLIMIT_CORE, 1),
    ):
        hard = resource.getrlimit(limit)[1]
        lowest = value if hard == resource.RLIM_INFINITY else min(value, hard)
        resource.setrlimit(limit, (lowest, lowest))


def start(request: Request) -> tuple[int, int]:
    """The code's process id, and the pipe of its output."""
    script = Path(SCRATCH, "main.py")
    script.write_bytes(request["code"].encode(errors="replace"))
    reader, writer = os.pipe()
    # An exec closes this pipe, so anything read from it is the reason that there was none.
    failure, complaint = os.pipe()
    if not (child := os.fork()):
        try:
            os.dup2(writer, 1)
            os.dup2(writer, 2)
            confine(request)
            os.execv(sys.executable, [sys.executable, str(script)])
        except Exception as error:
            os.write(complaint, f"cannot start {sys.executable}: {error}".encode())
        finally:
            os._exit(1)
    os.close(writer)
    os.close(complaint)
    if reason := os.read(failure, 4096):
        sys.exit(reason.decode())
    return child, reader


def process_memory(process: Path) -> int:
    # Threads share their memory, but one that has ended reports none, even if it is the first.
    with suppress(FileNotFoundError, ProcessLookupError):
        for thread in (process / "task").iterdir():
            with suppress(FileNotFoundError, ProcessLookupError):
                status = (thread / "status").read_bytes()
                if sizes := re.findall(rb"^(?:RssAnon|VmSwap|VmPTE):\s+(\d+) kB", status, re.MULTILINE):
                    return sum(map(int, sizes)) * 1024
    return 0


def memory_in_use() -> int:
    total = sum(process_memory(path) for path in Path("/proc").iterdir() if path.name.isdigit() and path.name != "1")
    for folder in map(os.statvfs, (FOLDER, SCRATCH)):
        total += (folder.f_blocks - folder.f_bfree) * folder.f_frsize + (folder.f_files - folder.f_ffree) * INODE_BYTES
    return total


def watch(request: Request, child: int, pipe: int, output: Output) -> tuple[int | None, str | None]:
    """The code's exit status, or else the cap that it reached."""
    deadline = time.monotonic() + request["timeout"]
    pipes = [pipe]
    while time.monotonic() < deadline:
        if select.select(pipes, [], [], POLL)[0] and not output.read(pipe):
            pipes = []
        ended, status = os.waitpid(-1, os.WNOHANG)
        if memory_in_use() > request["memory"]:
            return None, "memory"
        if ended == child:
            return os.waitstatus_to_exitcode(status), None
    return None, "time"


def kill_the_rest() -> None:
    with suppress(ProcessLookupError):
        os.kill(-1, signal.SIGKILL)
    with suppress(ChildProcessError):
        while True:
            os.wait()


def regular_files() -> Iterator[os.DirEntry[str]]:
    folders = deque([FOLDER])
    while folders:
        with suppress(OSError):
            for entry in sorted(os.scandir(folders.popleft()), key=lambda entry: entry.name):
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                elif entry.is_file(follow_symlinks=False):
                    yield entry


def flat_name(path: str, taken: dict[str, bytes]) -> str:
    # 60 characters fit in a file name's 255 bytes in any script.
    name = plain = re.sub(r"[^\w.-]|\.(?=\.)", "_", path[len(FOLDER) + 1 :])[-60:].strip(".-") or "file"
    number = 1
    while name in taken:
        number += 1
        name = f"{number}_{plain}"
    return name


def collect() -> tuple[dict[str, bytes], int]:
    """The files, and how many were left out. Nothing else is alive, so none can change between check and read."""
    files: dict[str, bytes] = {}
    room, found = MAX_FILE_BYTES, 0
    for entry in regular_files():
        found += 1
        with suppress(OSError):
            if len(files) < MAX_FILES and entry.stat().st_size <= room:
                data = Path(entry.path).read_bytes()
                files[flat_name(entry.path, files)] = data
                room -= len(data)
    return files, found - len(files)


def main() -> None:
    if os.getpid() != 1:
        sys.exit("The supervisor kills every process that it can see, so it runs only as the first of a sandbox.")
    # Python's own handler would let this one signal through.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    libc("prctl", PR_SET_DUMPABLE, 0)
    os.umask(0o022)
    request: Request = json.load(sys.stdin)
    child, pipe = start(request)
    os.write(1, STARTED)
    output = Output()
    status, cap = watch(request, child, pipe, output)
    kill_the_rest()
    while select.select([pipe], [], [], 0)[0] and output.read(pipe):
        pass
    files, left_out = collect()
    sizes = {name: len(data) for name, data in files.items()}
    report = Report(status=status, cap=cap, output=str(output), sizes=sizes, left_out=left_out)
    sys.stdout.buffer.writelines([json.dumps(report).encode(), b"\n", *files.values()])
    sys.stdout.flush()


if __name__ == "__main__":
    main()
