"""What an earlier release stored opens whole, and its jobs finish without paying for a saved step again."""

import shutil
from importlib.metadata import version
from pathlib import Path

import psycopg
import pytest
from httpx import Response

from copydesk.operations import keys
from copydesk.operations.context import Context
from copydesk_core.jobs.records import State
from testbed.relay import Relay
from testbed.team import passages, team
from testbed.waiting import until

FOLDER = Path(__file__).with_name("stored")
STORED = sorted(file.stem for file in FOLDER.glob("*.sql"))
# The calls that each job still had to make.
LEFT = {
    "done": [],
    "held": [],
    "running": ["reviewer", "editor"],
    "cancelled": ["reviewer", "editor"],
    "failed": ["writer", "reviewer", "editor"],
    "queued": ["researcher", "planner", "writer", "reviewer", "editor"],
}


@pytest.fixture
def database_url(release, new_database):
    url = new_database("template0")
    with psycopg.connect(url) as connection:
        connection.execute((FOLDER / f"{release}.sql").read_bytes())
    return url


def test_this_release_has_its_ledger_stored():
    assert version("copydesk") in STORED, "Run: python -m tests.stored.record"


@pytest.mark.usefixtures("unforked")
@pytest.mark.parametrize("release", STORED)
def test_a_stored_ledger_opens_and_its_jobs_finish(fleet, model, release):
    desk = fleet.desk
    jobs = {job.custom_id: job for job in desk.jobs()}
    assert {name: jobs[name].state for name in LEFT} == {state: state for state in State}
    done = jobs["done"]
    calls = 3 if release == "0.1.0" else 5
    assert (done.usage.calls, done.metadata, done.result["title"]) == (calls, {"row": "第一行"}, "Matcha")
    assert (jobs["held"].reason, jobs["failed"].error.code) == ("review", "model_rejected")
    assert "writer" in fleet.timeline(jobs["running"])
    assert desk.batch(jobs["queued"].batch_id).budget.tokens == 900_000
    assert desk.library.search("石磨")[0].source == "matcha.md"

    model.answer = team()
    fleet.worker(plugins="", lease_seconds=2)
    desk.approve(jobs["held"].id)
    desk.retry(jobs["failed"].id)
    desk.retry(jobs["cancelled"].id)
    for name, roles in LEFT.items():
        job = fleet.wait(jobs[name])
        assert (job.state, [call.role for call in model.having(f"Matcha, {name}")]) == ("done", roles), name
        assert "Matcha is ground between stones" in job.result["markdown"]
        assert {source["source"] for source in job.result["sources"]} == {"matcha.md"}
        # A job that had read its sources under 0.1.0 keeps a number for each passage.
        by_passage = release == "0.1.0" and name != "queued"
        second, entry = ("[2]", "[1] Matcha (also [2])") if by_passage else ("[1]", "[1] Matcha")
        text, _, listed = job.result["markdown"].partition("\n\n## References\n\n")
        assert (f"It grows in the shade {second}." in text, "\n> " in text, listed) == (True, False, f"{entry}\n"), name
    assert desk.job(done.id) == done

    model.answer = lambda call: "Granite."
    fleet.wait(desk.submit(workflow="ask", question="Of what?", conversation="tea"))
    assert "Between stones." in model.calls[-1].prompt


@pytest.mark.parametrize("release", [each for each in STORED if each != "0.1.0"])
def test_threads_schedules_the_store_keys_the_inventory_and_unsent_messages_go_on(fleet):
    desk = fleet.desk
    assert [item.value for item in desk.store.search(("memories",), query="抹茶")] == [{"likes": "抹茶 and sencha"}]
    client = keys.holder(Context.of(desk._servers), key="the-stored-key")
    assert (client.name, client.role, list(client.scope)) == ("client", "editor", ["default"])
    assert [post.title for post in desk.sites.posts("news", "乌龙")] == ["How to brew oolong 乌龙茶"]
    _, held, last = desk.jobs(thread="ada")
    assert (held.state, last.reason) == ("held", "turn")

    # Due, and not yet old enough to be forgotten.
    fleet.sql("update channels set seen_at = clock(); update news set at = clock() - interval '1 day'")
    with Relay(lambda request: Response(200)) as channel:
        fleet.env["TEAM_URL"] = channel.url.replace("http", "json")
        fleet.worker(plugins="testbed.threaded", workflows="log", messages__team__url_env="TEAM_URL")
        assert b"2 jobs wait for a decision" in until(lambda: channel.requests)[0].body

    desk.reply(held.id, "sencha")
    assert fleet.wait(last).result["log"] == ["1 hello", "2 hello", "1 ask", "sencha", "1 bye", "2 bye"]
    assert ["1 hello", "2 hello"] in [each.values.get("log") for each in desk.threads.history("ada", limit=20)]
    (run,) = desk.results(fleet.wait(desk.batch(until(lambda: desk.schedules.list()[0].last_batch))).id)
    assert run.result["log"] == ["1 new year", "2 new year"]


@pytest.mark.parametrize("release", ["0.1.0"])
def test_exporting_again_replaces_the_files_of_0_1_0_but_for_those_that_were_edited(fleet, model, tmp_path):
    out = shutil.copytree(Path(__file__).with_name("producer") / "exported", tmp_path / "out")
    jobs = {job.custom_id: job for job in fleet.desk.jobs()}
    (edited,) = out.glob("held-*.md")
    edited.write_text(mine := edited.read_text().replace("Take your time", "Be quick", 1))
    for name, format in (("done", "md"), ("done", "html"), ("held", "md")):
        command = fleet.run("export", jobs[name].id, "-o", "out", "--format", format)
        assert (command.returncode, "Kept 1 file" in command.log) == (0, name == "held"), command.log
    assert edited.read_text() == mine
    assert fleet.run("export", jobs["done"].id, "-o", "out/done.csv").returncode == 0
    assert "石磨" not in (out / "done.csv").read_text()
    fleet.desk.retry(jobs["failed"].id)
    model.answer = team()
    fleet.worker(plugins="")
    assert "Wrote 1 file" in fleet.run("export", fleet.wait(jobs["failed"]).id, "-o", "out").log
    (done,), (page,) = out.glob("done-*.md"), out.glob("done-*.html")
    assert done.read_text().endswith("## References\n\n[1] Matcha (also [2])\n")
    article, _, evidence = page.read_text().partition("</article>")
    assert [("matcha.md" in each, "石磨" in each) for each in (article, evidence)] == [(False, False), (True, True)]


@pytest.mark.parametrize("release", ["0.1.0"])
def test_a_held_article_of_0_1_0_is_edited_from_its_exported_file_and_sent_back(fleet, model):
    (job,) = (each for each in fleet.desk.jobs() if each.custom_id == "held")
    (file,) = Path(__file__).with_name("producer").glob("exported/held-*.md")
    model.answer = team()
    fleet.worker(plugins="", lease_seconds=2)
    edited = fleet.wait(fleet.desk.edit(job.id, file.read_text() + "Thanks.\n")).result
    assert edited["markdown"] == job.result["markdown"].replace("## References", "Thanks.\n\n## References")
    assert edited["sources"] == job.result["sources"]
    fleet.wait(fleet.desk.revise(job.id, "Do not use [1]."))
    assert passages(model.having("Do not use [1].")[0])[1] == job.result["sources"][0]["text"]
