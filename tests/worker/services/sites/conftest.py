import pytest
from httpx import Response

from testbed.relay import Relay, picture
from testbed.team import team

NOTES = "# Matcha 抹茶\n\nMatcha grows in the shade.\n\n## Grinding\n\nMatcha is ground between stones."


@pytest.fixture
def newsroom(fleet, model, wordpress, tmp_path):
    """Gives a client for a profile. The site is empty, and no worker has started."""
    wordpress.clear()
    (tmp_path / "matcha.md").write_text(NOTES)
    fleet.desk.library.add(tmp_path / "matcha.md")
    model.answer = team()
    with Relay(lambda request: Response(200, content=picture())) as images:
        fleet.env |= wordpress.env | {"COPYDESK_IMAGES__POLLINATIONS__BASE_URL": images.url}
        yield lambda **profile: fleet.client(profiles={"default": {"words": 120} | profile})
