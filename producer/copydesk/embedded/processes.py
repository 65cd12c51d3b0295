"""Find and stop a process that another command may have started."""

import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from copydesk_core.base.errors import Unavailable

# Time for Postgres to write its last checkpoint. A server that is killed instead recovers at its next start.
STOP_SECONDS = 60


def birth(pid: int) -> str | None:
    """What tells this process from a later one with the same pid; None once it has ended."""
    try:
        process = psutil.Process(pid)
        # A zombie holds no port or file, unless some of its threads are still on their way out.
        if process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1:
            return None
        if sys.platform != "linux":
            return str(process.create_time())
        # Linux derives the start time from the wall clock, so it moves whenever the clock is set.
        boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
        return f"{boot}+{process.create_time() - psutil.boot_time():.2f}"
    except psutil.Error:
        return None


def alive(pid: int, born: str) -> bool:
    return birth(pid) == born


def stop(pid: int, born: str, first_signal: signal.Signals) -> None:
    """End the process, if it is still the one that was born then, and wait until it is gone."""
    for sent in (first_signal, signal.SIGKILL):
        if not alive(pid, born):
            return
        with suppress(psutil.Error):
            psutil.Process(pid).send_signal(sent)
        deadline = time.monotonic() + STOP_SECONDS
        while alive(pid, born) and time.monotonic() < deadline:
            time.sleep(0.01)
    if alive(pid, born):
        raise Unavailable(f"Process {pid} does not stop. End it as the user who started it.")
