"""What a program that a graph starts writes to the worker's stderr, as an MCP server does, goes through the log."""

import os
import sys
import threading

import structlog

log = structlog.get_logger()

_LONGEST_LINE = 2**16


def log_stderr_of_children() -> None:
    """A program is handed `sys.stderr` by its `fileno`, which is made a pipe's. The worker's own writes go as before.

    The object is changed, and not replaced, since MCP's client took it as a default when it was imported."""
    reading, writing = os.pipe()
    sys.stderr.fileno = lambda: writing  # type: ignore[method-assign]
    threading.Thread(target=_log_lines, args=[reading], name="child-output", daemon=True).start()


def _log_lines(descriptor: int) -> None:
    with open(descriptor, "rb") as pipe:
        is_cut = False
        while line := pipe.readline(_LONGEST_LINE):
            # A piece of a line may hold a part of a key, which no redaction would know.
            was_cut, is_cut = is_cut, not line.endswith(b"\n")
            if not (was_cut or is_cut) and (text := line.decode(errors="replace").strip()):
                log.info("a program wrote to stderr", text=text)
