import re
import sys
from pathlib import Path

import pytest

from copydesk_core.settings.loading import Settings

pytestmark = pytest.mark.system


@pytest.fixture(params=["copydesk-hub.service", "copydesk-worker.service"])
def unit(request, deploy, spoil):
    file = deploy / "systemd" / request.param
    # systemd checks that the program exists.
    spoil(file, "/opt/copydesk/venv/bin", str(Path(sys.executable).parent))
    return file


def test_systemd_accepts_the_unit_and_refuses_a_misspelt_key(unit, tool, spoil):
    # Without the option, an unknown key is only a warning.
    check = "systemd-analyze", "verify", "--recursive-errors=no", unit
    tool(*check)
    spoil(unit, "KillMode=", "KilMode=")
    assert "KilMode" in tool(*check, fails=True)


def test_systemd_rates_the_unit_as_confined(unit, tool, spoil):
    most = 23 if "hub" in unit.name else 18
    check = "systemd-analyze", "security", "--offline=true", f"--threshold={most}", unit
    tool(*check)
    spoil(unit, "User=copydesk\n", "")
    assert "Overall exposure level" in tool(*check, fails=True)


def test_the_unit_outwaits_a_drain(unit):
    assert int(re.search(r"TimeoutStopSec=(\d+)", unit.read_text())[1]) > Settings().drain_seconds + 15
    assert "\nKillMode=mixed\n" in unit.read_text()
