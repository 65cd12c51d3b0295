import pytest

from testbed.team import roles


@pytest.fixture
def write(fleet, model, web):
    """Run one article to its end, and return it with the roles that were asked, in order."""
    fleet.worker()

    def run(answer, profile=None, **fields):
        model.answer, model.calls = answer, []
        desk = fleet.client(profiles={"default": {"words": 120} | (profile or {})})
        job = fleet.wait(desk.submit({"topic": "How matcha is made"} | fields))
        return job, roles(model.calls)

    return run
