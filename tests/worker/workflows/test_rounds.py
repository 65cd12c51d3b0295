"""Who is asked what, round by round, on the demo's documents and with no server."""

import json
from dataclasses import replace
from itertools import zip_longest

from copydesk_worker.workflows.article import route
from testbed.offline_team import write
from testbed.servers import REPOSITORY
from testbed.team import APPROVE, DRAFT, cited, judge, padded, revise, roles, sentences

DOCUMENTS = {file.name: file.read_text() for file in sorted((REPOSITORY / "examples/demo/sources").iterdir())}


def run(answers, profile=None, **fields):
    """The job, and the roles that were asked once it was planned."""
    profile = {"hold": "flagged", "max_revisions": 2} | (profile or {})
    job = write(fields={"topic": "How matcha is made"} | fields, profile=profile, documents=DOCUMENTS, **answers)
    return job, roles(job.calls).removeprefix("researcher planner ")


def verdicts(job):
    return [
        (claim["verdict"], claim["checked_by"])
        for claim in job.result["review"]["claims"]
        if claim["passages"] and "kind" not in claim
    ]


def test_the_supervisor_has_no_step_of_its_own_while_the_next_is_plain():
    job, _ = run({})
    written = "queries researcher planner researcher writer reviewer editor assembler"
    assert " ".join(job.steps) == f"supervisor {written} supervisor"


def test_a_step_is_saved_though_choosing_the_next_one_fails(monkeypatch):
    errors, (reviewer,) = [KeyError()], (step for step in route.STEPS if step.name == "reviewer")

    def due(kit, state):
        if errors:
            raise errors.pop()
        return reviewer.due(kit, state)

    monkeypatch.setattr(route, "STEPS", [replace(each, due=due) if each is reviewer else each for each in route.STEPS])
    job, asked = run({})
    assert (asked, job.steps[5:8]) == ("writer reviewer editor", ["writer", "supervisor", "reviewer"])


def test_only_flagged_sentences_are_corrected_and_judged_again():
    text = "A mill makes 90 grams an hour [n]. In the shade the leaves turn blue [n]. Matcha is a green tea [n]."
    fixes = [
        cited('{"1": "A mill makes up to 40 grams an hour [n].", "2": "In the shade the leaves turn deep blue [n]."}'),
        cited('```json\n{"1": "In the shade the leaves turn green [n]."}\n```'),
    ]
    job, asked = run({"writer": [padded(f"# Matcha\n\n{text}"), *fixes], "reviewer": [judge(blue="They turn green.")]})
    assert (job.state, asked) == ("done", " supervisor ".join(["writer reviewer editor"] * 3))
    assert "an hour [1]. In the shade the leaves turn green [1]. Matcha is a green tea [1]." in job.result["markdown"]
    _, first, second = (call.prompt.partition("Why:")[2] for call in job.calls if call.role == "writer")
    assert ("90" in first, "Why: They turn green." in first, "Why:" in second) == (True, True, False)
    judged = [
        [text[:6] for text in sentences(call).values() if "[1]" in text]
        for call in job.calls
        if call.role == "reviewer"
    ]
    # The wrong number costs no verdict.
    assert judged == [["In the", "Matcha"], ["A mill", "In the"], ["In the"]]
    assert (verdicts(job), job.result["review"]["revisions"]) == ([("supported", "model")] * 3, 2)


def test_findings_reach_the_writer_whatever_the_supervisors_model_says():
    cases = {
        '{"next": "writer"}': "writer",
        "I would rather not say.": "writer",
        '{"next": "editor"}': "writer",  # Not a legal move until one revision has been tried.
        "next: researcher": "researcher writer",
    }
    drafts = [padded(DRAFT), padded(f"{DRAFT} Uji is a growing district [n].")]
    for says, moves in cases.items():
        job, asked = run(
            {"writer": [*drafts], "reviewer": [revise("Say where it grows."), APPROVE], "supervisor": [says]}
        )
        assert (job.state, job.result["review"]["revisions"]) == ("done", 1)
        assert asked == f"writer reviewer editor supervisor {moves} reviewer editor"
        assert "- Say where it grows." in job.calls[-3].prompt


def test_a_first_draft_that_fails_the_checks_in_code_is_not_shown_to_the_reviewer():
    chinese = "抹茶是把碾茶用石磨慢慢磨成的细粉[1]。" * 8
    chatty, invented = padded(f"{DRAFT}\n\nI hope this helps!"), padded(DRAFT + " It takes 977 hours [1]." * 4)
    for bad in (padded("No citation."), "# Only a title", cited(DRAFT), chinese, chatty, invented):
        job, asked = run({"writer": [bad, padded(DRAFT)]}, language="en")
        assert (job.state, asked) == ("done", "writer writer reviewer editor")


def test_what_the_reviewer_did_not_judge_is_not_checked_and_is_held():
    for says in ("Looks good, I approve.", '{"verdict": "approve"}', '{"1": "supported?", "2": true}'):
        job, asked = run({"reviewer": [says]})
        assert (job.state, asked) == ("held", "writer reviewer reviewer editor")
        assert verdicts(job) == [("not_checked", None)] * 2
        assert job.result["review"]["findings"][0].startswith("Not checked")

    job, asked = run({"reviewer": [lambda call: json.dumps({"1": json.loads(APPROVE(call))["1"]}), APPROVE]})
    assert (job.state, len(sentences(job.calls[3])) - len(sentences(job.calls[4]))) == ("done", 1)
    waved_through = json.dumps(dict.fromkeys(range(1, 9), "no_claim"))
    job, asked = run({"reviewer": [waved_through], "checker": [waved_through]}, {"max_revisions": 0})
    assert (job.state, asked) == ("held", "writer reviewer checker editor")


def test_a_chinese_topic_finds_english_documents_through_the_researchers_english_queries():
    plan = json.dumps({"queries": ["抹茶 石磨"], "english": ["matcha millstones"]})
    draft = padded("# 抹茶\n\n一台石磨每小时只能磨出三十到四十克[1]。")

    def reviewer(call):
        return json.dumps(
            json.loads(APPROVE(call)) | {"2": "supported: makes only 30 to 40 grams of powder in an hour"}
        )

    job, _ = run({"researcher": [plan], "writer": [draft], "reviewer": [reviewer]}, topic="抹茶的做法")
    assert (job.state, job.result["language"]) == ("done", "zh")
    assert "30 to 40 grams" in job.result["sources"][0]["text"]
    assert "Language: Simplified Chinese\nLength: about 120 characters" in job.calls[2].prompt


def test_a_constrained_models_sentences_cite_the_passages_that_hold_their_words():
    sentence = "Growers cover the bushes for about three weeks."
    texts = ["Shade", f"{sentence} Granite millstones turn slowly. And th", sentence]

    def fields(call):
        names = call.body["response_format"]["json_schema"]["schema"]["properties"]
        return json.dumps(dict(zip_longest(names, texts, fillvalue="A sentence that the limit on length cut sho")))

    def supported(call):
        said = ((n, *each.partition(": ")[::2]) for n, each in json.loads(APPROVE(call)).items() if n.isdigit())
        return json.dumps(
            {n: {"verdict": verdict, "proof": proof[:60].rpartition(" ")[0]} for n, verdict, proof in said}
        )

    job, asked = run(
        {"writer": [fields], "reviewer": [supported], "entry": {"constrained": True}}, {"max_revisions": 0}
    )
    assert job.result["markdown"].startswith(f"# Shade\n\n{sentence} [1]\n\nGranite millstones turn slowly. [1]\n\n##")
    assert [source["text"][:16] for source in job.result["sources"]] == ["Growers cover th", "Tencha is ground"]
    assert asked == "researcher writer reviewer editor"
    assert {call.body["response_format"]["type"] for call in job.calls} == {"json_schema"}
