"""Fill a folder once, however many commands ask for it at the same time.

The work is done by a child process. The downloaders run native threads that Ctrl-C cannot stop, and they
and the converter would leave hundreds of megabytes in a command that may then run for weeks.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from copydesk.embedded.files import Lock
from copydesk.terminal import say
from copydesk_core.base.errors import BadInput, CopydeskError, Unavailable
from copydesk_core.settings.loading import environment


def fetched(folder: Path, what: str, module: str, *arguments: str) -> Path:
    """Have `module`, which ends by calling `child_main`, fill the folder unless that was done before."""
    # Installed programs have their location written into them, so a folder that was moved is stale.
    folder = folder.resolve()
    marker, request = folder / "complete", json.dumps([str(folder), *arguments])

    def complete() -> bool:
        return marker.exists() and marker.read_text() == request

    if complete():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with Lock(folder.with_name(f"{folder.name}.lock")) as lock:
        if not lock.try_take():
            say(f"Waiting for another command to download {what}.")
            lock.take()
        if complete():
            return folder
        say(f"Downloading {what} to {folder}. This happens once.")
        if folder.exists():
            marker.unlink(missing_ok=True)
            shutil.rmtree(folder)
        try:
            _fill(folder, what, module, arguments, lock)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        # The files must reach the disk before the marker does.
        os.sync()
        draft = folder / "complete.new"
        draft.write_text(request)
        draft.replace(marker)
    return folder


def _fill(folder: Path, what: str, module: str, arguments: tuple[str, ...], lock: Lock) -> None:
    scratch = folder / "scratch"
    scratch.mkdir(parents=True)
    # Whatever the user's umask, since root's programs are run by `nobody`.
    folder.chmod(0o755)
    with subprocess.Popen(
        [sys.executable, "-P", "-m", module, folder, scratch, *arguments],
        # Proxies and mirrors may be set in .env.
        env={**environment(), "TMPDIR": str(scratch), "HF_XET_CACHE": str(scratch / "xet")},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
        umask=0o022,
        # If this command is killed, the child goes on writing, and so must go on holding the lock.
        pass_fds=[lock.fileno()],
    ) as child:
        try:
            complaint = child.communicate()[0].strip()
        finally:
            child.kill()
            child.wait()
    if child.returncode == BadInput.exit_status:
        raise BadInput(complaint)
    if child.returncode != 0:
        cause = complaint or f"The download ended with status {child.returncode}; it may have lacked memory."
        raise Unavailable(f"Could not download {what}. {cause}")
    shutil.rmtree(scratch)


def child_main(fill: Callable[..., None]) -> None:
    """Call `fill(folder, scratch, *arguments)`, and report a failure on stdout and in the exit status."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    folder, scratch, *arguments = sys.argv[1:]
    status = 0
    try:
        fill(Path(folder), Path(scratch), *arguments)
    except CopydeskError as error:
        status = error.exit_status
        print(error)
    except Exception as error:
        status = Unavailable.exit_status
        cause = " ".join(str(error).split()).rstrip(".") or type(error).__name__
        print(f"{cause}. Check the network (HTTPS_PROXY, conda_channel, HF_ENDPOINT) and the free disk space.")
    sys.stdout.flush()
    # A downloader's threads may still call into the interpreter, and would crash it as it shuts down.
    os._exit(status)
