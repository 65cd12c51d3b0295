"""The article team on a real worker, with a scripted model and the demo's documents."""

import pytest

from testbed.model_server import Reply
from testbed.servers import REPOSITORY
from testbed.team import ADVICE, DRAFT, FIRST_TIME, PLAN, judge, padded, roles, team
from testbed.waiting import until

SOURCES = REPOSITORY / "examples/demo/sources"


@pytest.fixture(autouse=True)
def _library(fleet):
    fleet.desk.library.add([SOURCES])


def verdicts(job):
    return [
        (claim["verdict"], claim["checked_by"])
        for claim in job.result["review"]["claims"]
        if claim["passages"] and "kind" not in claim
    ]


def test_an_article_approved_first_time_costs_five_calls_and_each_claim_leads_to_its_passage(write, fleet, model):
    text = "# Matcha\n\n## Milling\n\nA mill makes 30 to 40 grams an hour [n]. Growers cover it for 3 weeks [n]."
    fields = {"audience": "growers", "keywords": "tencha, shade", "outline": "Milling", "instructions": "No puns."}
    job, asked = write(team(writer=[padded(text)]), {"tone": "dry", "audience": "cooks"}, language="en", **fields)
    assert (job.state, asked, job.usage.calls) == ("done", FIRST_TIME, 5)
    review, (shade, mill) = job.result["review"], job.result["sources"]
    assert (review["approved"], review["findings"], review["revisions"]) == (True, [], 0)
    assert [(each["text"], each["passages"], each["evidence"], each["verdict"]) for each in review["claims"][:3]] == [
        ("A mill makes 30 to 40 grams an hour.", [1], [1], "supported"),
        ("Growers cover it for 3 weeks.", [1], [0], "supported"),
        (ADVICE["words"], [], [], "no_claim"),
    ]
    assert "30 to 40 grams" in mill["text"]
    assert "three weeks" in shade["text"]
    assert fleet.sql("select text from passages where id = %s", mill["id"]) == [{"text": mill["text"]}]
    assert "an hour [1]. Growers cover it for 3 weeks [1]." in job.result["markdown"]
    assert "## References\n\n[1] Matcha" in job.result["markdown"]
    for call in model.calls:
        told = ("How matcha is made", "English", "120 words", "dry", "growers", "tencha, shade", "Milling", "No puns.")
        assert all(words in call.prompt for words in told)
        assert call.body.keys() <= {"model", "messages", "stream", "stream_options"}

    # The article keeps its passages when the documents go.
    fleet.sql("delete from documents")
    shown = fleet.run("show", job.id).out
    assert "Supported: Growers cover it for 3 weeks. [1]\n  [1] " in shown
    assert "Growers cover the bushes for about three weeks" in shown.partition("Evidence")[2]


def test_at_the_revision_cap_the_best_draft_is_held_and_exported_with_its_evidence(write, fleet, tmp_path):
    bodies = {"A": "It is red [1]. Red it is [1].", "B": "Some say red [1]. Matcha is a powder [n].", "C": "No mark."}
    drafts = [padded(f"# Draft {name}\n\n{body}") for name, body in bodies.items()]
    job, asked = write(team(writer=drafts, reviewer=[judge(ed="It is <b>green</b>.")]))
    assert (job.state, job.reason, job.result["title"], asked.count("writer")) == ("held", "review", "Draft B", 3)
    assert job.result["review"]["findings"] == ["“Some say red.” It is <b>green</b>."]
    assert verdicts(job) == [("unsupported", "model"), ("supported", "model")]
    assert fleet.desk.workers()[0].running == 0
    assert fleet.run("export", job.id).returncode == 0
    (file,) = (tmp_path / "articles").glob("*.md")
    assert all(words in file.read_text() for words in ("state: held", "draft: true", "not approved", "Some say red"))


def unusable(text):
    """With each, the code of a job whose writer has given it."""
    return [
        (Reply(text, "length"), "model_cut_off"),
        (Reply(text, "content_filter"), "model_filtered"),
        (Reply(f"<think>{text}"), "model_bad_reply"),
    ]


def test_only_the_writers_unusable_reply_fails_the_job_and_nobodys_is_an_approval(write, model):
    def spoilt(role, kind, profile=None, **answers):
        """The role's usual answer, but for how it ends."""
        usual = team(**answers)
        return write(lambda call: unusable(usual(call))[kind][0] if call.role == role else usual(call), profile)[0]

    for kind, (reply, code) in enumerate(unusable("# Matcha\n\nMatcha is ground between stones [1].")):
        job, _ = write(team(writer=[reply]))
        assert (job.error.code, job.result) == (code, None)

        assert (spoilt("researcher", kind).state, model.calls[-1].role) == ("done", "editor")
        assert (spoilt("planner", kind).state, PLAN["promise"] in model.calls[-1].prompt) == ("done", False)
        for role, finding in (("reviewer", "Not checked"), ("editor", "Not read")):
            job = spoilt(role, kind)
            assert (job.state, job.result["review"]["findings"][0].startswith(finding)) == ("held", True)

        drafts = [padded(DRAFT), padded(f"{DRAFT} Enjoy it.")]
        job = spoilt("supervisor", kind, writer=drafts, reviewer=[judge("not met: Too dry."), judge()])
        assert (job.state, job.result["review"]["revisions"]) == ("done", 1)
        job = spoilt("seo", kind, {"seo": True})
        assert (job.state, job.result["seo"]["title"]) == ("done", "Matcha")


def test_after_kill_9_in_the_review_another_worker_neither_researches_nor_writes(fleet, model):
    model.answer = team()
    model.hold("You are the reviewer")
    doomed = fleet.worker(lease_seconds=4)
    job = fleet.desk.submit(topic="How matcha is made")
    until(lambda: model.having("You are the reviewer"))
    doomed.kill()
    doomed.wait()
    model.release()
    fleet.worker()
    assert fleet.wait(job).state == "done"
    assert roles(model.calls) == "researcher planner writer reviewer reviewer editor"
