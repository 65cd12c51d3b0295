"""Who is asked what, round by round, on the demo's documents and with no server."""

import json

from tests.support.offline_team import citing, write
from tests.support.servers import REPOSITORY
from tests.support.team import APPROVE, DRAFT, judge, padded, revise, sentences

DOCUMENTS = {file.name: file.read_text() for file in sorted((REPOSITORY / "examples/demo/sources").iterdir())}


def run(answers, profile=None, **fields):
    """The job, and the roles that were asked, in order."""
    profile = {"hold": "flagged", "max_revisions": 2} | (profile or {})
    job = write(fields={"topic": "How matcha is made"} | fields, profile=profile, documents=DOCUMENTS, **answers)
    return job, " ".join(call.role for call in job.calls)


def verdicts(job):
    return [(claim["verdict"], claim["checked_by"]) for claim in job.result["review"]["claims"] if claim["passages"]]


def test_only_flagged_sentences_are_corrected_and_judged_again():
    text = (
        "# Matcha\n\nA mill yields 90 grams an hour [granite]. Shade makes it blue [theanine]. It is green [whisked]."
    )
    fixes = [
        citing('{"1": "A mill yields up to 40 grams an hour [granite]."}'),
        citing('```json\n{"1": "Shade makes it green [theanine]."}\n```'),
    ]
    job, roles = run({"writer": [padded(citing(text)), *fixes], "reviewer": [judge(blue="It turns green.")]})
    # The wrong number costs no review.
    assert (job.state, roles) == ("done", "researcher writer writer reviewer supervisor writer reviewer")
    assert "up to 40 grams an hour [1]. Shade makes it green [2]. It is green [3]." in job.result["markdown"]
    assert "90" in job.calls[2].prompt.partition("Why:")[2]
    assert "Why: It turns green." in job.calls[5].prompt
    assert [text[:20] for text in sentences(job.calls[6]).values()] == ["Shade makes it green"]
    assert (verdicts(job), job.result["review"]["revisions"]) == ([("supported", "model")] * 3, 2)


def test_findings_reach_the_writer_whatever_the_supervisors_model_says():
    cases = {
        '{"next": "writer"}': "writer",
        "I would rather not say.": "writer",
        '{"next": "editor"}': "writer",  # Not a legal move until one revision has been tried.
        "next: researcher": "researcher writer",
    }
    drafts = [padded(DRAFT), padded(f"{DRAFT} It comes from Uji [1].")]
    for says, moves in cases.items():
        job, roles = run(
            {"writer": [*drafts], "reviewer": [revise("Say where it grows."), APPROVE], "supervisor": [says]}
        )
        assert (job.state, job.result["review"]["revisions"]) == ("done", 1)
        assert roles == f"researcher writer reviewer supervisor {moves} reviewer"
        assert "- Say where it grows." in job.calls[-2].prompt


def test_a_first_draft_that_fails_the_checks_in_code_is_not_shown_to_the_reviewer():
    chinese = "抹茶是把碾茶用石磨慢慢磨成的细粉[1]。" * 8
    for bad in (padded("No citation."), "# Only a title", DRAFT, chinese, padded(f"{DRAFT}\n\nI hope this helps!")):
        job, roles = run({"writer": [bad, padded(DRAFT)]}, language="en")
        assert (job.state, roles) == ("done", "researcher writer writer reviewer")


def test_what_the_reviewer_did_not_judge_is_not_checked_and_is_held():
    for says in ("Looks good, I approve.", '{"verdict": "approve"}', '{"1": "supported?", "2": true}'):
        job, roles = run({"reviewer": [says]})
        assert (job.state, roles) == ("held", "researcher writer reviewer reviewer")
        assert verdicts(job) == [("not_checked", None)] * 2
        assert job.result["review"]["findings"][0].startswith("Not checked")

    job, roles = run({"reviewer": ['{"1": "supported"}', APPROVE]})
    assert (job.state, len(sentences(job.calls[2])) - len(sentences(job.calls[3]))) == ("done", 1)
    waved_through = json.dumps(dict.fromkeys(range(1, 9), "no_claim"))
    assert run({"reviewer": [waved_through]}, {"max_revisions": 0})[0].state == "held"


def test_a_chinese_topic_finds_english_documents_through_the_plans_english_queries():
    plan = json.dumps({"queries": ["抹茶 石磨"], "english": ["matcha millstones"]})
    job, _ = run(
        {"researcher": [plan], "writer": [padded("# 抹茶\n\n一台石磨每小时只能磨出三十到四十克[1]。")]},
        topic="抹茶的做法",
    )
    assert (job.state, job.result["language"]) == ("done", "zh")
    assert "30 to 40 grams" in job.result["sources"][0]["text"]
    assert "Language: Simplified Chinese\nLength: about 120 characters" in job.calls[1].prompt
