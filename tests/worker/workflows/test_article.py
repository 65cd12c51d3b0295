"""The article team on a real worker, with a scripted model and the demo's documents."""

import json
from itertools import zip_longest

import pytest

from tests.support.model_server import Reply
from tests.support.offline_team import citing
from tests.support.servers import REPOSITORY
from tests.support.team import ADVICE, DRAFT, judge, padded, sentences, team
from tests.support.waiting import until

SOURCES = REPOSITORY / "examples/demo/sources"


@pytest.fixture(autouse=True)
def _library(fleet):
    fleet.desk.library.add([SOURCES])


def verdicts(job):
    return [(claim["verdict"], claim["checked_by"]) for claim in job.result["review"]["claims"] if claim["passages"]]


def test_an_article_approved_first_time_costs_three_calls_and_each_claim_leads_to_its_passage(write, fleet, model):
    text = "# Matcha\n\n## Milling\n\nA mill yields 30 to 40 grams an hour [granite]. Shade lasts 3 weeks [theanine]."
    fields = {"audience": "growers", "keywords": "tencha, shade", "outline": "Milling", "instructions": "No puns."}
    job, roles = write(
        team(writer=[padded(citing(text))]), {"tone": "dry", "audience": "cooks"}, language="en", **fields
    )
    assert (job.state, roles, job.usage.calls) == ("done", "researcher writer reviewer", 3)
    review, (mill, shade) = job.result["review"], job.result["sources"]
    assert (review["approved"], review["findings"], review["revisions"]) == (True, [], 0)
    assert [(claim["text"], claim["passages"], claim["verdict"]) for claim in review["claims"][:3]] == [
        ("A mill yields 30 to 40 grams an hour.", [1], "supported"),
        ("Shade lasts 3 weeks.", [2], "supported"),
        (ADVICE["words"], [], "no_claim"),
    ]
    assert "30 to 40 grams" in mill["text"]
    assert "three weeks" in shade["text"]
    assert fleet.sql("select text from passages where id = %s", mill["id"]) == [{"text": mill["text"]}]
    assert "an hour [1]. Shade lasts 3 weeks [2]." in job.result["markdown"]
    assert "## References\n\n[1] Matcha" in job.result["markdown"]
    for call in model.calls:
        told = ("How matcha is made", "English", "120 words", "dry", "growers", "tencha, shade", "Milling", "No puns.")
        assert all(words in call.prompt for words in told)
        assert call.body.keys() <= {"model", "messages", "stream", "stream_options"}

    # The article keeps its passages when the documents go.
    fleet.sql("delete from documents")
    shown = fleet.run("show", job.id).out
    assert "Supported: Shade lasts 3 weeks. [2]\n  [2] " in shown
    assert "Growers cover the bushes for about three weeks" in shown.partition("Evidence")[2]


def test_at_the_revision_cap_the_best_draft_is_held_and_exported_with_its_evidence(write, fleet, tmp_path):
    bodies = {"A": "It is red [1]. Red it is [1].", "B": "Some say red [1]. It is tea [1].", "C": "Nothing is cited."}
    drafts = [padded(f"# Draft {name}\n\n{body}") for name, body in bodies.items()]
    job, roles = write(team(writer=drafts, reviewer=[judge(ed="It is <b>green</b>.")]))
    assert (job.state, job.reason, job.result["title"], roles.count("writer")) == ("held", "review", "Draft B", 3)
    assert job.result["review"]["findings"] == ["“Some say red.” It is <b>green</b>."]
    assert verdicts(job) == [("unsupported", "model"), ("supported", "model")]
    assert fleet.desk.workers()[0].running == 0
    assert fleet.run("export", job.id).returncode == 0
    (file,) = (tmp_path / "articles").glob("*.md")
    assert all(words in file.read_text() for words in ("state: held", "draft: true", "not approved", "Some say red"))


def test_a_reply_that_was_cut_off_is_neither_a_draft_nor_an_approval(write):
    for role, reply in (("writer", DRAFT), ("reviewer", '{"1": "supported"')):
        job, _ = write(team(**{role: [Reply(reply, "length")]}))
        assert (job.error.code, job.result) == ("model_cut_off", None)


def test_a_constrained_models_sentences_cite_the_passages_that_hold_their_words(write, model):
    sentence = "Growers cover the bushes for about three weeks."
    texts = ["Shade", f"{sentence} Granite millstones turn slowly. And th", sentence]

    def fields(call):
        names = call.body["response_format"]["json_schema"]["schema"]["properties"]
        return json.dumps(dict(zip_longest(names, texts, fillvalue="A sentence that the limit on length cut sho")))

    def supported(call):
        return json.dumps(dict.fromkeys(sentences(call), "supported"))

    job, _ = write(team(writer=[fields], reviewer=[supported]), {"models": {"default": "small"}, "max_revisions": 0})
    assert job.result["markdown"].startswith(f"# Shade\n\n{sentence} [1]\n\nGranite millstones turn slowly. [2]\n\n##")
    assert [source["text"][:16] for source in job.result["sources"]] == ["Growers cover th", "Tencha is ground"]
    assert [call.body["response_format"]["type"] for call in model.calls] == ["json_schema"] * 3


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
    assert [call.role for call in model.calls] == ["researcher", "writer", "reviewer", "reviewer"]
