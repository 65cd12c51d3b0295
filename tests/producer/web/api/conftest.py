import pytest

from testbed.api import Api


@pytest.fixture(scope="session")
def _server(lasting_fleet):
    """One for all tests, because it takes a second to start. No worker lives, so no URL is ever contacted."""
    with lasting_fleet("api", '[profiles.blog]\nlanguage = "zh"\n') as fleet:
        yield Api(fleet)


@pytest.fixture
def api(_server):
    _server.fleet.sql("delete from jobs; delete from batches; delete from idempotent_requests")
    seen = len(_server.process.log)
    yield _server
    assert "Traceback" not in (log := _server.process.log[seen:]), log
