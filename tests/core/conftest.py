import pytest

from testbed.ledger import Ledger


@pytest.fixture
def ledger(database_url):
    ledger = Ledger(database_url)
    yield ledger
    ledger.database.close()
