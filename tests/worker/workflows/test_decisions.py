from concurrent.futures import ThreadPoolExecutor

import pytest

from copydesk import BadInput, Client, Conflict
from testbed import offline_team
from testbed.api import Api
from testbed.team import DRAFT, judge, padded, planning, roles, sentences, team

NOTES = "# Matcha\n\nMatcha grows in the shade for 20 days.\n\n## Grinding\n\nMatcha is ground between stones."


@pytest.fixture
def held(write, fleet, tmp_path):
    (tmp_path / "matcha.md").write_text(NOTES)
    fleet.desk.library.add(tmp_path / "matcha.md")

    def run(answer=None, **profile):
        job, _ = write(answer or team(), {"hold": "all", "max_revisions": 0} | profile)
        assert job.state == "held"
        return job

    return run


def test_approving_a_flagged_article_costs_no_call_and_outlasts_pruning(held, fleet, model):
    job = held(team(reviewer=[judge(shade="no")]), hold="flagged")
    marked = [job.result["markdown"][each["start"] : each["end"]] for each in job.result["review"]["claims"][:2]]
    assert marked == ["Matcha is ground between stones [1].", "It grows in the shade [1]."]
    with pytest.raises(BadInput, match="must be approved first"):
        fleet.desk.publish(job.id, site="blog")
    with pytest.raises(BadInput, match="waits for a decision"):
        fleet.desk.reply(job.id, {"action": "approve", "by": "a page"})
    fleet.commands[0].kill()
    fleet.worker(keep_checkpoints_days=0)
    assert fleet.run("approve", job.id).returncode == 0
    done = fleet.wait(job)
    assert (done.state, done.result["markdown"], len(model.calls)) == ("done", job.result["markdown"], 5)
    assert (done.result["review"]["approved"], bool(done.result["review"]["approved_by"])) == (False, True)


def test_of_editors_who_decide_at_once_one_does_and_the_others_are_told(held, fleet):
    job = held()

    def decide(number):
        try:
            return (fleet.desk.reject if number % 2 else fleet.desk.approve)(
                job.id, hold=job.hold, by=f"editor {number}"
            )
        except Conflict as error:
            return str(error)

    with ThreadPoolExecutor(8) as threads:
        refusals = [each for each in threads.map(decide, range(8)) if isinstance(each, str)]
    (decision,) = (event.data for event in fleet.desk.events(job.id) if event.kind == "decision")
    assert [f"ed by {decision['by']}. It is" in each for each in refusals] == [True] * 7
    assert fleet.wait(job).state == {"approve": "done", "reject": "cancelled"}[decision["action"]]


def test_a_rejected_article_keeps_its_draft_and_a_retry_only_holds_it_again(held, fleet):
    job = held()
    rejected = fleet.desk.reject(job.id, "Off topic")
    assert (rejected.state, rejected.result) == ("cancelled", job.result)
    assert fleet.wait(fleet.desk.retry(job.id)).state == "held"
    assert "Off topic" in fleet.run("show", job.id).out


def test_a_note_reaches_writer_reviewer_and_editor_and_the_new_draft_needs_a_new_decision(held, fleet, model):
    drafts = [padded(DRAFT), padded(DRAFT + " Whisk it well.")]
    job = held(team(writer=drafts, reviewer=[judge(shade="no"), judge()]), hold="flagged")
    api = Api(fleet)
    with Client(url=api.url, api_key=api.key) as remote:
        again = fleet.wait(remote.revise(job.id, "Mention 茶筅.", hold=job.hold))
        assert roles(model.having("Mention 茶筅.")) == "writer reviewer editor"
        assert (again.state, "Whisk it well." in again.result["markdown"]) == ("held", True)
        with pytest.raises(Conflict, match=f"already sent back by port {api.port}. It is held again"):
            remote.approve(job.id, hold=job.hold)
        assert fleet.wait(remote.approve(job.id, hold=again.hold)).state == "done"


def test_an_exported_draft_is_edited_checked_again_and_never_rewritten(held, fleet, model, tmp_path):
    job = held(max_revisions=2)
    assert fleet.run("export", job.id, "-o", "out").returncode == 0
    (file,) = (tmp_path / "out").iterdir()
    mine = "It grows for 30 days [1]. See [our shop](https://tea.example/a). It is dear [7]. It is ground [1]."
    text = file.read_text().replace("# Matcha", "# Matcha & <you>").replace("It grows in the shade [1].", mine)
    file.write_text(text.replace("\n", "\r\n"), encoding="utf-8-sig", newline="")
    assert fleet.run("edit", job.id, file).returncode == 0
    job = fleet.wait(job)
    claims = [(each["verdict"], each["checked_by"]) for each in job.result["review"]["claims"][:5]]
    code, passed = ("unsupported", "code"), ("supported", "model")
    assert claims == [passed, code, ("no_claim", "model"), code, passed]
    assert (job.state, job.result["title"], roles(model.calls[5:])) == ("held", "Matcha & <you>", "reviewer")
    assert "<s2>See [our shop]" in model.calls[-1].prompt
    assert job.result["markdown"].count("## References") == 1

    # The same text again changes nothing, and costs nothing.
    same = fleet.wait(fleet.desk.edit(job.id, job.result["markdown"]))
    assert (same.result["markdown"], len(model.calls)) == (job.result["markdown"], 6)

    fleet.env["EDITOR"] = "sed -i -e /^Matcha/s/30/20/ -e s/It.is.dear.....//"
    assert fleet.run("edit", job.id).returncode == 0
    assert fleet.wait(job).result["review"]["findings"] == []


def test_the_outline_is_held_before_any_writing_and_then_binds_the_writer(held, fleet, model):
    plans = [planning("History"), planning("Shade", "Price")]
    draft = "# Matcha\n\n## Shade\n\nIt grows in the shade [1].\n\n## 石磨\n\nIt is ground [1]."
    job = held(team(planner=plans, writer=[padded(draft)]), hold="flagged", hold_outline=True)
    assert (job.reason, job.result["outline"], roles(model.calls)) == ("outline", ["History"], "researcher planner")
    assert "History" in fleet.run("show", job.id).out
    for outline in ("Shade\n" * 51, "茶" * 201):
        with pytest.raises(BadInput, match="one heading a line"):
            fleet.desk.edit(job.id, outline)
    job = fleet.wait(fleet.desk.revise(job.id, "No history."))
    assert (job.result["outline"], "No history." in model.calls[-1].prompt) == (["Shade", "Price"], True)
    job = fleet.wait(fleet.desk.edit(job.id, job.result["markdown"].replace("Price", "石磨")))
    assert (job.state, roles(model.calls[2:])) == ("done", "planner writer reviewer editor")
    assert "exactly these headings: Shade; 石磨" in model.calls[3].prompt


def test_a_long_edited_article_is_reviewed_in_its_parts():
    def run(*decisions):
        drafts = [padded(f"## Part {n}\n\nMatcha is ground [1].") for n in range(2)]
        return offline_team.write(decisions, {"words": 2500}, documents={"matcha.md": NOTES}, writer=drafts)

    first = run()
    job = run(("edit", first.result["markdown"].replace("is ground", "grows in the shade")))
    assert (job.state, job.result["review"]["findings"]) == ("held", [])
    assert [sentences(call) for call in job.calls[len(first.calls) :]] == [{"1": "Matcha grows in the shade [1]."}] * 2
    assert (job.result["title"], job.result["markdown"].count("in the shade [1]")) == ("Matcha", 2)


def test_an_edited_outline_keeps_a_heading_that_starts_with_the_topic():
    edit = ("edit", "# Matcha\n\n# Matcha today\n- price\\_list")
    writer = offline_team.write([edit], profile={"hold_outline": True}).calls[2]
    assert (writer.role, "exactly these headings: Matcha today; price_list" in writer.prompt) == ("writer", True)
