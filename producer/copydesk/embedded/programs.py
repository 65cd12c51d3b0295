"""The conda-forge builds that the embedded servers run. Each function gives the folder of executables."""

import sys
from pathlib import Path

from copydesk.embedded.accounts import is_root, open_to_all
from copydesk.embedded.downloads import fetched
from copydesk_core.base.errors import Unavailable
from copydesk_core.settings.loading import environment

FETCHER = "copydesk.embedded.fetch_programs"
ROOT_PROGRAMS = "/var/lib/copydesk-programs"
_DATABASES = "postgres-18-redis-8"


def databases(home: Path) -> Path:
    # A data folder opens only under the major version of Postgres that made it.
    specs = "postgresql=18", "pgvector", "redis-server=8"
    return fetched(_within_reach(home / "programs") / _DATABASES, "Postgres and Redis", FETCHER, *specs) / "bin"


def llama(home: Path) -> Path:
    # Left to itself, the solver may pick a CUDA build of several gigabytes on Linux.
    spec = "llama.cpp ==9222 cpu*" if sys.platform == "linux" else "llama.cpp ==9222"
    return fetched(home / "programs" / "llama-9222", "llama.cpp", FETCHER, spec) / "bin"


def _within_reach(usual: Path) -> Path:
    """Root's servers run as `nobody`, and Postgres finds its own files by their full path."""
    if not is_root():
        return usual
    if named := environment().get("COPYDESK_ROOT_PROGRAMS"):
        folder = Path(named).expanduser().absolute()
    elif open_to_all(usual / _DATABASES if (usual / _DATABASES).exists() else usual):
        return usual
    else:
        folder = Path(ROOT_PROGRAMS)
    try:
        for missing in reversed([each for each in (folder, *folder.parents) if not each.exists()]):
            missing.mkdir(exist_ok=True)
            missing.chmod(0o755)
    except OSError as error:
        raise Unavailable(
            f"Cannot make {folder}: {error.strerror}. Set COPYDESK_ROOT_PROGRAMS to a folder that others can enter."
        ) from None
    return folder
