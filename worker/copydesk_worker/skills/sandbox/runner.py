"""The worker's side: start a sandbox, wait for its report, and put that into words."""

import asyncio
import inspect
import io
import json
import os
import platform
import re
import shutil
import signal
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE, SubprocessError

from copydesk_core.base.errors import CopydeskError
from copydesk_core.settings.python import PythonSettings
from copydesk_worker.skills.sandbox import layout, seccomp, supervisor
from copydesk_worker.skills.sandbox.supervisor import MAX_FILE_BYTES, MAX_FILES, MB, STARTED, Report, Request

SUPERVISOR = inspect.getsource(supervisor)
# The supervisor keeps the time limit, so that the output survives it. This is for one that does not answer.
GRACE = 15
# The kernel enforces these caps by failing a call, so the only sign of them is the exception that ended the code.
SIGNS = {
    "memory": r"[\w.]*MemoryError\b|OSError: \[Errno (12|28)\]",
    "processes": r"BlockingIOError: \[Errno 11\]|RuntimeError: can't start new thread",
}


class NoSandbox(CopydeskError):
    """This worker cannot make a sandbox, so the code was not run."""


@dataclass(frozen=True)
class Outcome:
    ok: bool
    output: str
    files: dict[str, bytes]


class Sandbox:
    """One for each worker, since it counts the runs in progress."""

    def __init__(self, settings: PythonSettings) -> None:
        self._settings = settings
        self._turns = asyncio.Semaphore(settings.max_concurrent)
        self._command: list[str] | None = None

    async def run(self, code: str) -> Outcome:
        async with self._turns:
            self._command = self._command or await asyncio.to_thread(self._make_command)
            request = Request(
                code=code,
                timeout=self._settings.timeout,
                memory=self._settings.memory_mb * MB,
                processes=self._settings.processes,
                seccomp=seccomp.program(platform.machine()).hex(),
            )
            try:
                async with asyncio.timeout(self._settings.timeout + GRACE):
                    status, stdout, stderr = await _communicate(self._command, json.dumps(request).encode())
            except TimeoutError:
                return Outcome(False, self._sentence("time"), {})
        if not stdout.startswith(STARTED):
            cause = stderr.decode(errors="replace").strip()[-500:] or f"exit status {status}"
            raise NoSandbox(
                f"bubblewrap cannot make a sandbox on this worker ({cause}). It must be version 0.8 or later, and the "
                "host or container must let the worker's user make namespaces: see docs/how-to/run-python.md."
            )
        if status:
            return Outcome(False, "The sandbox ended before the code did.", {})
        return self._outcome(stdout)

    def _make_command(self) -> list[str]:
        if not (bwrap := shutil.which("bwrap")):
            raise NoSandbox(
                "Code runs only under bubblewrap, and this worker has no `bwrap` on its PATH. "
                "Install it, as with `apt install bubblewrap`. It needs Linux."
            )
        if platform.machine() not in seccomp.MACHINES:
            raise NoSandbox(f"There is no sandbox for {platform.machine()}. Use a worker on x86_64 or aarch64.")
        interpreter = self._settings.interpreter or Path(sys.executable)
        try:
            arguments = layout.arguments(interpreter.expanduser(), self._settings.memory_mb * MB)
        except (OSError, SubprocessError, ValueError, IndexError) as error:
            cause = error.strerror if isinstance(error, OSError) else "it does not answer as Python does"
            raise NoSandbox(f"Cannot run {interpreter}: {cause}. Set `python.interpreter` to a Python.") from error
        return [bwrap, *arguments, "-I", "-S", "-c", SUPERVISOR]

    def _outcome(self, stdout: bytes) -> Outcome:
        stream = io.BytesIO(stdout)
        stream.seek(len(STARTED))
        report: Report = json.loads(stream.readline())
        files = {name: stream.read(size) for name, size in report["sizes"].items()}
        output, status, cap = report["output"], report["status"], report["cap"]
        if status:
            last_line = output.rstrip().rpartition("\n")[2]
            cap = next((name for name, sign in SIGNS.items() if re.match(sign, last_line)), None)
        notes = []
        if report["left_out"]:
            limit = f"{MAX_FILES} files and {MAX_FILE_BYTES // MB} MB"
            notes.append(f"Files not kept: {report['left_out']}. A run may leave {limit} in all.")
        if cap:
            notes.append(self._sentence(cap))
        elif status:
            notes.append(f"The code ended with {f'exit status {status}' if status > 0 else f'signal {-status}'}.")
        if notes:
            output = "\n".join(filter(None, [output.rstrip("\n"), *notes]))
        return Outcome(status == 0, output, files)

    def _sentence(self, cap: str) -> str:
        limit = {
            "time": f"{self._settings.timeout:g} s",
            "memory": f"{self._settings.memory_mb} MB of memory, which includes its files",
            "processes": f"{self._settings.processes} processes and threads",
        }[cap]
        return f"The code was stopped at its limit of {limit}."


async def _communicate(command: list[str], request: bytes) -> tuple[int | None, bytes, bytes]:
    # A session of its own has no terminal, and is a group that holds the supervisor from its first instant.
    starting = asyncio.create_task(
        asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env={}, start_new_session=True)
    )

    async def talk() -> tuple[int | None, bytes, bytes]:
        process = await starting
        stdout, stderr = await process.communicate(request)
        return process.returncode, stdout, stderr

    def kill(_: object) -> None:
        with suppress(OSError, asyncio.CancelledError):
            if (process := starting.result()).returncode is None:
                os.killpg(process.pid, signal.SIGKILL)

    talking = asyncio.create_task(talk())
    try:
        # Cancelled during the start, asyncio would kill bwrap alone, whose child would wait for it for ever.
        return await asyncio.shield(talking)
    except OSError as error:
        raise NoSandbox(f"Cannot start {command[0]}: {error.strerror}. Check that bubblewrap is installed.") from error
    except asyncio.CancelledError:
        starting.add_done_callback(kill)
        await asyncio.wait([talking])
        raise
