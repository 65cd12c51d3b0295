"""What exists inside the sandbox, as bubblewrap's arguments."""

import json
import os
import subprocess
from pathlib import Path

from copydesk_worker.skills.sandbox.supervisor import FOLDER, SCRATCH

# Not all of /usr, which also holds programs, sources and /usr/local/etc.
SYSTEM = (
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/etc/ld.so.cache",
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "/usr/share/zoneinfo",
)
# Neither the prefix nor sys.path: a venv's folder may be the project's, and an editable install puts that on the path.
WHERE = """
import json, site, sys, sysconfig
base = [f"{sys.base_prefix}/lib", sysconfig.get_path("stdlib")]
print(json.dumps([sys.executable, f"{sys.prefix}/pyvenv.cfg", *base, *site.getsitepackages()]))
"""
ENVIRONMENT = {
    "HOME": SCRATCH,
    "LANG": "C.UTF-8",
    "MPLBACKEND": "Agg",
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONUNBUFFERED": "1",
    # A thread and its buffers for each core would use up the caps on a large host.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
# The supervisor needs these to make the code another user's, and then to kill it and read its files.
ROOT_KEEPS = ("CAP_SETUID", "CAP_SETGID", "CAP_KILL", "CAP_DAC_OVERRIDE")


def arguments(interpreter: Path, memory: int) -> list[str]:
    """They end with the interpreter. This blocks while it asks the interpreter where its files are."""
    answer = subprocess.run(
        [interpreter, "-I", "-c", WHERE], stdin=subprocess.DEVNULL, capture_output=True, check=True, timeout=60
    )
    python, *libraries = json.loads(answer.stdout.splitlines()[-1])
    binary = str(Path(python).resolve())

    words = ["--unshare-net", "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"]
    words += ["--hostname", "sandbox", "--as-pid-1", "--die-with-parent", "--cap-drop", "ALL"]
    if os.getuid() == 0:
        for capability in ROOT_KEEPS:
            words += ["--cap-add", capability]
    else:
        words += ["--unshare-user"]
    for name, value in ENVIRONMENT.items():
        words += ["--setenv", name, value]
    for folder in (FOLDER, SCRATCH):
        words += ["--perms", "0777", "--size", str(memory), "--tmpfs", folder]
    # No /dev/zero: mapping it gives shared memory, which the supervisor cannot count.
    words += ["--proc", "/proc", "--dir", "/dev", "--symlink", SCRATCH, "/dev/shm"]
    for device in ("/dev/null", "/dev/random", "/dev/urandom"):
        words += ["--dev-bind", device, device]

    wanted = [Path(name) for name in (*SYSTEM, binary, *libraries)]
    paths = {form for path in wanted if path.exists() for form in (path, path.resolve())}
    for path in sorted(paths):
        if paths.isdisjoint(path.parents):
            # The folders above a bind would otherwise be closed to everyone but their owner.
            words += ["--dir", str(path.parent), "--ro-bind", str(path), str(path)]
    if python != binary and paths.isdisjoint(Path(python).parents):
        words += ["--dir", str(Path(python).parent), "--symlink", binary, python]
    return [*words, "--remount-ro", "/", "--chdir", FOLDER, "--", python]
