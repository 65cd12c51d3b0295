"""The worker and the API as children of `run` and `up`. A child stops when its parent does, however that ends."""

import os
import signal
import subprocess
import sys
import threading
from typing import Self

from copydesk.terminal import say


class Child:
    def __init__(self, *arguments: str) -> None:
        # -P keeps the user's folder from shadowing installed packages. A session of its own keeps
        # Ctrl-C from reaching the child twice.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "copydesk", *arguments, "--child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            # Its own stderr is a pipe, whatever ours is.
            env=({"COPYDESK_LOG_FORMAT": "text"} if sys.stderr.isatty() else {}) | dict(os.environ),
            errors="replace",
        )
        self.pid = self._process.pid
        self.asked_to_stop = False
        self._relay = threading.Thread(target=self._relay_output, daemon=True)
        self._relay.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Let it finish the steps in hand, unless the user presses Ctrl-C again."""
        self.ask_to_stop()
        while self._process.poll() is None:
            try:
                self._process.wait()
            except KeyboardInterrupt:
                self._process.send_signal(signal.SIGINT)
        self._relay.join(1)

    def ask_to_stop(self) -> None:
        """It does not wait. Only the first request is sent, since a worker takes a second as "stop at once"."""
        if not self.asked_to_stop:
            self._process.terminate()
        self.asked_to_stop = True

    def kill(self) -> None:
        """What it has said so far is still shown."""
        self._process.kill()
        self._process.wait()
        self._relay.join(1)

    @property
    def exit_status(self) -> int | None:
        return self._process.poll()

    def _relay_output(self) -> None:
        for line in self._process.stdout or ():
            say(line.rstrip())


def stop_with_parent() -> None:
    """In the child: the pipe on stdin closes when the parent dies, even of `kill -9`."""
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        os.read(pipe, 1)
        # Nobody reads the output any more, and a failed write must not cut the shutdown short.
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=wait, daemon=True).start()
