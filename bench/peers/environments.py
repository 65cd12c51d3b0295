"""Installs each system, in an environment of its own."""

import subprocess
from functools import partial
from pathlib import Path

from bench.peers.results import OURS
from bench.peers.systems import Aegra, Copydesk, Dbos, Start, Usual
from testbed.servers import REPOSITORY

PEERS = {"aegra": Aegra, "dbos": Dbos, "usual": Usual}


def commit(name: str) -> str | None:
    found = _run("git", "rev-parse", "--verify", "--quiet", f"{name}^{{commit}}", check=False)
    return found.strip() or None


def install(name: str, scratch: Path) -> Start:
    """`name` is a peer's, a commit's, or `copydesk` for this checkout as it is now."""
    folder = Path(".cache/bench", name if name in PEERS else OURS)
    _run("make", folder / "installed")
    python = REPOSITORY / folder / "bin/python"
    if name in PEERS:
        return partial(PEERS[name], python=python)
    # Every commit runs on this checkout's libraries, so that only our own code differs.
    source = REPOSITORY if name == OURS else f"git+{REPOSITORY.as_uri()}@{commit(name)}"
    code = scratch / (OURS if name == OURS else commit(name))
    _run(python, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--target", code, source)
    return partial(Copydesk, python=python, code=code)


def _run(*command: object, check: bool = True) -> str:
    done = subprocess.run(list(map(str, command)), cwd=REPOSITORY, capture_output=True, text=True)
    if check and done.returncode:
        raise RuntimeError(done.stderr[-350:])
    return done.stdout
