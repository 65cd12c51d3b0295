"""Which data a folder gets. No server is needed to tell."""

import os
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from pathlib import Path

import pytest

from copydesk.embedded import projects
from copydesk.embedded.projects import Project
from copydesk_core.base.errors import Unavailable
from copydesk_core.settings.loading import environment, load_settings


def sh(script):
    subprocess.run(["sh", "-ec", script], check=True, capture_output=True)


@pytest.fixture
def disk(tmp_path, monkeypatch):
    """Another file system, which scripts know as $DISK."""
    with tempfile.TemporaryDirectory(dir="/dev/shm") as name:
        assert Path(name).stat().st_dev != tmp_path.stat().st_dev
        monkeypatch.setenv("DISK", name)
        yield Path(name)


@pytest.fixture(params=["home beside the project", "home on another disk"])
def data_of(request, tmp_path, disk):
    home = (tmp_path if "beside" in request.param else disk) / "home"
    sh("mkdir -p a/notes && touch a/copydesk.toml")

    def find(folder):
        with chdir(os.path.expandvars(folder)):
            return Project(home).data

    return find


@pytest.mark.parametrize(
    ("script", "place"),
    [
        ("mv a b", "b"),
        ("mv a $DISK/b", "$DISK/b"),
        ("mv a b && mkdir a", "b"),
        ("mv a b && rm -r b/.copydesk", "b"),
        ("ln -s a b", "b"),
        ("mv a $DISK/b && mv $DISK/b a", "a"),
        ("mv a $DISK/b && cp -a $DISK/b $DISK/c", "$DISK/b"),
    ],
)
def test_a_folder_keeps_its_data_when_it_moves(data_of, script, place):
    before = data_of("a")
    sh(script)
    assert data_of(place) == before
    sh(f"mv {place} last")
    assert data_of("last") == before


GIT = "git -C a init && git -C a add -A && git -C a -c user.name=A -c user.email=a@a.example commit -m A"


@pytest.mark.parametrize(
    ("script", "copy", "original"),
    [
        ("cp -a a b", "b", "a"),
        ("cp -al a b", "b", "a"),
        ("cp -a a $DISK/b", "$DISK/b", "a"),
        ("cp -a a b && mv a c", "b", "c"),
        (f"{GIT} && git clone a b && mv a $DISK/c", "b", "$DISK/c"),
    ],
)
def test_a_copy_is_a_new_project_even_if_it_is_used_first(data_of, script, copy, original):
    before = data_of("a")
    sh(script)
    own = data_of(copy)
    assert own != before == data_of(original)
    sh(f"mv {copy} $DISK/last")
    assert data_of("$DISK/last") == own


@pytest.mark.parametrize("data_of", ["home beside the project"], indirect=True)
@pytest.mark.parametrize(("script", "copy"), [("cp -a a $DISK/b; mv a c", "$DISK/b"), ("mv a c; cp -a c a", "a")])
def test_a_copy_is_not_taken_for_a_move_while_the_original_is_anywhere(data_of, script, copy):
    before = data_of("a")
    sh(script)
    assert data_of(copy) != before == data_of("c")


@pytest.mark.parametrize("data_of", ["home beside the project"], indirect=True)
def test_a_copy_on_the_same_disk_is_a_move_only_if_its_original_is_deleted_straight_away(data_of, monkeypatch, capsys):
    before = data_of("a")
    sh("cp -a a b && rm -r a")
    assert (data_of("b"), "seems to have moved here" in capsys.readouterr().err) == (before, True)
    monkeypatch.setattr(projects, "_COPY_AND_DELETE_NS", 0)
    sh("cp -a b old && mv b $DISK/c")
    assert data_of("old") != before == data_of("$DISK/c")


@pytest.mark.parametrize("has_birth_times", [True, False])
def test_a_new_folder_does_not_inherit_from_a_deleted_one(data_of, monkeypatch, capsys, has_birth_times):
    if not has_birth_times:
        monkeypatch.setattr(projects, "birth_time", lambda path: 0)
    before = data_of("a")
    sh("mv a b")
    assert (data_of("b"), capsys.readouterr().err) == (before, "")
    sh("rm -r b && mkdir b")
    assert data_of("b") != before
    assert "is a new project" in capsys.readouterr().err


def test_a_folder_that_cannot_be_marked_is_a_project_too(data_of):
    # Unlike a folder's mode, this stops root as well.
    sh("touch a/.copydesk")
    before = data_of("a")
    sh("cp -a a b && mv a c")
    assert data_of("b") != before == data_of("c")


def test_commands_that_start_together_make_one_project(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda _: Project(tmp_path / "home").data, range(8)))) == 1


def test_a_subfolder_has_the_projects_jobs_settings_and_keys_unless_it_has_its_own(data_of, monkeypatch, tmp_path):
    monkeypatch.delenv("COPYDESK_HOME")
    sh("echo 'home = \"data\"' > a/copydesk.toml; echo KEY=a > a/.env; mkdir a/keys a/toml")
    sh("echo KEY=own > a/keys/.env; touch a/toml/copydesk.toml")
    assert data_of("a/notes") == data_of("a")
    assert len({data_of(each) for each in ("a", "a/keys", "a/toml")}) == 3
    with chdir("a/notes"):
        assert (load_settings().home, environment()["KEY"]) == (tmp_path / "a/data", "a")
    with chdir("a/toml"):
        assert "KEY" not in environment()


def test_a_bare_folder_does_not_take_in_those_below_it(data_of):
    sh("mkdir -p bare/one bare/two keys/notes && touch keys/.env")
    assert len({data_of(each) for each in ("bare", "bare/one", "bare/two")}) == 3
    assert data_of("keys") == data_of("keys/notes")


def test_another_users_settings_above_are_not_read(monkeypatch):
    sh("mkdir mine; echo 'plugins = [\"theirs\"]' > copydesk.toml")
    monkeypatch.chdir("mine")
    assert load_settings().plugins == ["theirs"]
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    assert load_settings().plugins == []


def test_copydesk_config_names_the_project_unless_the_keys_are_here(data_of, monkeypatch, tmp_path):
    sh("mkdir cron b; echo KEY=a > a/.env; echo KEY=b > b/.env; touch a/other.toml")
    own = data_of("a")
    monkeypatch.setenv("COPYDESK_CONFIG", str(tmp_path / "a/copydesk.toml"))
    assert data_of("cron") == own != data_of("b")
    with chdir("cron"):
        assert environment()["KEY"] == "a"
    monkeypatch.setenv("COPYDESK_CONFIG", "../a/other.toml")
    assert data_of("cron") == data_of("a") != own


def test_a_command_whose_folder_has_gone_keeps_its_data_and_a_new_one_makes_none(tmp_path, monkeypatch):
    sh("mkdir a")
    monkeypatch.chdir("a")
    running = Project(tmp_path / "home")
    data = running.data
    shutil.rmtree(tmp_path / "a")
    with pytest.raises(Unavailable, match="moved or deleted"):
        _ = Project(tmp_path / "home").data
    assert [running.data] == list(tmp_path.glob("home/projects/*")) == [data]
