import shutil
import subprocess

import pytest

from testbed.servers import REPOSITORY


@pytest.fixture
def deploy(tmp_path):
    """A copy, which a test may break."""
    return shutil.copytree(REPOSITORY / "deploy", tmp_path / "deploy", ignore=shutil.ignore_patterns(".env"))


@pytest.fixture
def spoil():
    def replace(file, old, new):
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new, 1))

    return replace


@pytest.fixture
def tool():
    """Runs a program, checks its verdict, and gives all that it printed."""

    def run(*command, fails=False, **options):
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, **options)
        assert bool(done.returncode) == fails, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run
