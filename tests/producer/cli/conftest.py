import signal
import sys
from types import SimpleNamespace

import psutil
import pytest

from copydesk.cli import main
from testbed.fleet import NOWHERE, Fleet
from testbed.team import team


@pytest.fixture
def command(monkeypatch, capsys, database_url):
    """Like `fleet.run`, but in this process, which saves a second. For commands that need no Redis and no worker."""
    monkeypatch.setenv("COPYDESK_DATABASE_URL", database_url)
    monkeypatch.setenv("COPYDESK_REDIS_URL", NOWHERE.replace("http", "redis"))

    def run(*arguments, **settings):
        # The first test to need Postgres downloads it, and that says so.
        capsys.readouterr()
        with monkeypatch.context() as patch:
            patch.setattr(signal, "signal", lambda *_: None)
            patch.setattr(sys, "argv", ["copydesk", *map(str, arguments)])
            for name, value in settings.items():
                patch.setenv(f"COPYDESK_{name.upper()}", str(value))
            with pytest.raises(SystemExit) as ended:
                main()
        out, log = capsys.readouterr()
        return SimpleNamespace(returncode=ended.value.code, out=out, log=log)

    return run


@pytest.fixture
def embedded(tmp_path, home, model):
    """Commands that start the embedded Postgres and Redis themselves."""
    model.answer = team()
    with Fleet(tmp_path, home, model=model) as fleet:
        del fleet.env["COPYDESK_PLUGINS"]
        yield fleet
    for command in fleet.commands:
        print(f"--- {command.name}\n{command.log[-5000:]}")


@pytest.fixture
def left_behind(tmp_path):
    """Commands and servers alike work in the test's folder."""

    def find():
        processes = psutil.process_iter(["cwd", "name"])
        inside = [each for each in processes if (each.info["cwd"] or "").startswith(str(tmp_path))]
        return [each.info["name"] for each in inside if each.pid != psutil.Process().pid]

    return find
