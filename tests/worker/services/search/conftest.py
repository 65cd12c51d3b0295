import pytest


@pytest.fixture
def fleet(fleet):
    fleet.env["COPYDESK_PLUGINS"] = "tests.support.research_workflows"
    return fleet
