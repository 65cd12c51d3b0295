"""What an earlier release stored opens whole, and its jobs finish without paying for a saved step again."""

import shutil
from importlib.metadata import version
from pathlib import Path

import psycopg
import pytest

from copydesk_core.jobs.records import State
from testbed.team import passages, team

STORED = sorted(Path(__file__).with_name("stored").glob("*.sql"))
# The calls that each job still had to make.
LEFT = {
    "done": [],
    "held": [],
    "running": ["reviewer", "editor"],
    "cancelled": ["reviewer", "editor"],
    "failed": ["writer", "reviewer", "editor"],
    "queued": ["researcher", "planner", "writer", "reviewer", "editor"],
}


@pytest.fixture(params=STORED, ids=lambda file: file.stem)
def database_url(request, new_database):
    url = new_database("template0")
    with psycopg.connect(url) as connection:
        connection.execute(request.param.read_bytes())
    return url


def test_this_release_has_its_ledger_stored():
    assert version("copydesk") in [file.stem for file in STORED], "Run: python -m tests.stored.record"


@pytest.mark.usefixtures("unforked")
def test_a_stored_ledger_opens_and_its_jobs_finish(fleet, model):
    desk = fleet.desk
    jobs = {job.custom_id: job for job in desk.jobs()}
    assert {name: jobs[name].state for name in LEFT} == {state: state for state in State}
    done = jobs["done"]
    assert (done.usage.calls, done.metadata, done.result["title"]) == (3, {"row": "第一行"}, "Matcha")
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
        # A job that had read its sources keeps a number for each passage.
        second, entry = ("[1]", "[1] Matcha") if name == "queued" else ("[2]", "[1] Matcha (also [2])")
        text, _, listed = job.result["markdown"].partition("\n\n## References\n\n")
        assert (f"It grows in the shade {second}." in text, "\n> " in text, listed) == (True, False, f"{entry}\n"), name
    assert desk.job(done.id) == done

    model.answer = lambda call: "Granite."
    fleet.wait(desk.submit(workflow="ask", question="Of what?", conversation="tea"))
    assert "Between stones." in model.calls[-1].prompt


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
