import pytest


@pytest.fixture
def fleet(fleet):
    fleet.env["COPYDESK_PLUGINS"] = "testbed.research_workflows"
    return fleet
