"""Project folders that share one home, and so one user's embedded servers."""

import json
import re
from contextlib import ExitStack

import httpx
import pytest
from standardwebhooks import Webhook

from copydesk import Client, embedded
from testbed.fleet import Fleet
from testbed.model_server import ModelServer
from testbed.receiver import Receiver
from testbed.waiting import until

QUESTION = {"workflow": "ask", "question": "What is oolong?"}


@pytest.fixture
def project(tmp_path, home):
    """Gives a folder with a gateway of its own."""
    with ExitStack() as stack:

        def make(name):
            (tmp_path / name).mkdir(exist_ok=True)
            (tmp_path / name / "jobs.jsonl").write_text(json.dumps(QUESTION))
            made = stack.enter_context(Fleet(tmp_path / name, home, model=stack.enter_context(ModelServer())))
            stack.callback(lambda: [print(f"--- {name} {each.name}\n{each.log[-3000:]}") for each in made.commands])
            return made

        yield make


def start_up(project):
    """Returns the addresses of its API and its Flower."""
    up = project.start("up")
    project.callback(up.wait)
    project.callback(up.terminate)
    until(lambda: all(each in up.log for each in ("ready", "API are at", "Flower is at")) or up.poll() is not None)
    return [re.search(rf"{part} at (http://[\d.]+:\d+)", up.log)[1] for part in ("API are", "Flower is")]


def test_one_projects_key_is_not_spent_on_anothers_jobs(project, tmp_path):
    a, b = project("a"), project("b")
    (tmp_path / "notes.md").write_text("Our margin on oolong is 40%.")
    a.desk.library.add(tmp_path / "notes.md")
    batch = a.submit_batch(5, **QUESTION)
    assert b.run("run", "jobs.jsonl").returncode == 0
    assert (len(b.model.calls), a.desk.batch(batch.id).counts["queued"]) == (1, 5)
    assert (len(a.desk.library.search("oolong")), len(b.desk.library.search("oolong"))) == (1, 0)


def test_a_subfolder_finds_the_projects_plug_ins(tmp_path, home):
    (tmp_path / "notes").mkdir()
    (tmp_path / "copydesk.toml").write_text('plugins = ["mine"]')
    (tmp_path / "mine.py").write_text("import testbed.workflows")
    with Fleet(tmp_path / "notes", home) as below:
        del below.env["COPYDESK_PLUGINS"]
        drawn = below.run("graph", "three_calls")
    assert (drawn.returncode, "three" in drawn.out) == (0, True), drawn.log


def test_two_projects_are_up_at_once_and_one_moves_meanwhile(project, home):
    a, b = project("a"), project("b")
    (api, flower), (other_api, other_flower) = start_up(a), start_up(b)
    assert len({api, flower, other_api, other_flower}) == 4
    key = {"Authorization": f"Bearer {a.run('keys', 'create', 'editor').out.strip()}"}
    statuses = [httpx.get(f"{each}/v1/jobs", headers=key, trust_env=False).status_code for each in (api, other_api)]
    assert statuses == [200, 401]

    a.folder.rename(a.folder.with_name("moved"))
    with Fleet(a.folder.with_name("moved"), home) as moved:
        assert moved.wait(moved.submit()).state == "done"
        assert (len(a.model.calls), len(b.model.calls), list(b.desk.jobs())) == (3, 0, [])
        listed = moved.run("project", "list", "--json").json()
        assert [(each["state"], each["folder"]) for each in listed] == [
            ("this", str(moved.folder)),
            ("other", str(b.folder)),
        ]
        assert "copydesk is running for" in moved.run("project", "adopt", listed[1]["name"]).log
    moved.folder.rename(a.folder)


def test_a_node_works_for_its_own_project_and_signs_with_its_secret(project):
    hub, other, node = project("hub"), project("other"), project("node")
    assert hub.run("migrate").returncode == 0
    waiting = other.submit(**QUESTION)
    with Receiver() as receiver:
        job = hub.submit(**QUESTION, callback_url=receiver.url)
        (node.folder / "invitation").write_text(hub.run("node", "invite", "127.0.0.2", allow_hosts="127.0.0.1").out)
        node.env = {name: value for name, value in node.env.items() if not name.startswith("OPENAI_")}
        del node.env["COPYDESK_MODEL"]
        assert node.run("node", "join", "invitation").returncode == 0
        node.worker()
        (callback,) = until(lambda: receiver.requests)
    secret = hub.run("callbacks", "secret").out.strip()
    assert Webhook(secret).verify(callback.body, callback.headers)["data"]["id"] == job.id
    assert (len(hub.model.calls), other.desk.job(waiting.id).state) == (1, "queued")


def test_what_an_earlier_release_stored_runs_only_where_and_when_the_user_says(project, home, tmp_path):
    (tmp_path / "notes.md").write_text("Oolong is partly oxidised.")
    # It kept one Postgres in home itself, for all folders.
    with embedded.postgres(home) as url, Client(database_url=url) as earlier:
        earlier.library.add(tmp_path / "notes.md")
        ours, theirs = earlier.submit_batch([QUESTION] * 2), earlier.submit(QUESTION)
    a = project("a")
    run = a.run("run", "jobs.jsonl")
    assert (run.returncode, len(a.model.calls)) == (0, 1)
    assert run.log.count(f"are in {home}. ") == run.log.count("copydesk project adopt") == 1

    a.env["INVOCATION_ID"] = "a service"
    for command in (["up"], ["backup", "daily.backup"], ["node", "close"]):
        refused = a.run(*command)
        assert (refused.returncode, "copydesk project adopt" in refused.log) == (2, True)

    adopted = a.run("project", "adopt")
    assert (ours.id in adopted.out, theirs.id in adopted.out, "is kept in" in adopted.log) == (True, True, True)
    assert "adopt" not in a.worker().log
    assert a.wait(a.desk.resume(ours.id)).counts["done"] == 2
    assert (len(a.model.calls), a.desk.job(theirs.id).state) == (3, "queued")
    assert a.desk.library.search("oolong")[0].source == "notes.md"
    assert [each["state"] for each in a.run("project", "list", "--json").json()] == ["this", "no folder"]
