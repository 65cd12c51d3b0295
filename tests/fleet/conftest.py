import pytest

from testbed.fleet import Fleet
from testbed.servers import make_home


@pytest.fixture
def machine(tmp_path, request):
    """Gives one with a folder and a home of its own, and so with its own embedded servers."""

    def make(name, model=None):
        made = Fleet(tmp_path / name, make_home(tmp_path / name / "home"), model=model)
        request.addfinalizer(lambda: [print(f"--- {name} {each.name}\n{each.log[-3000:]}") for each in made.commands])
        request.addfinalizer(made.close)
        return made

    return make
