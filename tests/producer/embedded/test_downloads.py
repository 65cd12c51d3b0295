import os
import signal

import pytest

from copydesk import embedded
from copydesk.embedded import programs
from copydesk_core.base.errors import Unavailable

# One small real package goes through the same steps as Postgres's thirty.
FETCH = (
    "from copydesk.embedded import downloads, programs\n"
    "downloads.fetched(home / 'zones', 'time zones', programs.FETCHER, 'tzdata')"
)


def test_an_interrupted_download_is_redone_once_by_one_of_many(tmp_path, command, until):
    zones = tmp_path / "zones"
    for how, leaves_files in ((signal.SIGINT, False), (signal.SIGKILL, True)):
        victim = command(FETCH, tmp_path)
        until(lambda: any(zones.glob("scratch/index")))
        os.killpg(victim.pid, how)
        victim.wait()
        assert zones.exists() == leaves_files

    rivals = [command(FETCH, tmp_path) for _ in range(3)]
    said = [rival.communicate()[1] for rival in rivals]
    assert [rival.returncode for rival in rivals] == [0, 0, 0]
    assert sum("Downloading time zones" in text for text in said) == 1
    assert (zones / "share" / "zoneinfo" / "UTC").exists()
    assert not (zones / "scratch").exists()


def test_installed_programs_need_no_network_and_no_downloader(home, command, request):
    programs.databases(home)
    request.getfixturevalue("no_network")
    heavy = "{'rattler', 'numpy', 'gguf', 'huggingface_hub'}"
    user = command(f"with embedded.redis(home):\n    print({heavy} & set(sys.modules))", home)
    assert user.communicate() == ("set()\n", "")


@pytest.mark.usefixtures("no_network")
def test_no_network_names_the_way_out(tmp_path, capfd, monkeypatch):
    monkeypatch.setenv("COPYDESK_ROOT_PROGRAMS", str(tmp_path / "programs"))
    with (
        pytest.raises(Unavailable, match=r"download Postgres.*network.*database_url"),
        embedded.postgres(tmp_path),
    ):
        pass
    assert "Traceback" not in capfd.readouterr().err
    assert [path.suffix for path in (tmp_path / "programs").iterdir()] == [".lock"]
