import psycopg
import pytest

from testbed.fleet import Fleet
from testbed.servers import make_home


@pytest.fixture(scope="session")
def lasting_fleet(tmp_path_factory, postgres_url):
    """Makes a fleet that many tests share, with a folder, settings and a database of its own."""

    def make(name, settings, redis_url=None, model=None):
        server = postgres_url.rpartition("/")[0]
        with psycopg.connect(f"{server}/postgres", autocommit=True) as admin:
            admin.execute(f"create database {name} template copydesk")
        folder = tmp_path_factory.mktemp(name)
        (folder / "copydesk.toml").write_text(settings)
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(folder)
            return Fleet(folder, make_home(folder / "home"), f"{server}/{name}", redis_url, model)

    return make
