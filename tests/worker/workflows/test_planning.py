"""Research comes before the plan, and every role reads the same dossier."""

import json
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from copydesk_worker.workflows.article import parts
from copydesk_worker.workflows.article.prompting import role_for
from testbed.offline_team import citing, write
from testbed.team import padded, passages

RECIPE = "---\ntitle: Whisking matcha\ndate: 2024-03-05\npublisher: Uji Guild\n---\nMatcha is whisked with bamboo."
DOCUMENTS = {"whisk.md": RECIPE, "mill.md": "# Milling matcha\n\nMatcha is ground between granite stones."}
DRAFT = padded(citing("# Matcha\n\n## Tools\n\nUse a whisk of bamboo [bamboo]."))
PLAN = {
    "kind": "A how-to",
    "promise": "To whisk a bowl.",
    "assumes": ["A kettle", "A bowl"],
    "left_out": ["Thick tea"],
    "sources": [2, 1, 77],
    "conflicts": ["[1] is newer than [2], and wins."],
    "sections": [{"heading": "## Tools", "covers": "The whisk.", "length": "120 words", "searches": "bamboo whisk"}],
}


def prompts(job):
    return {call.role: call.prompt for call in job.calls}


def test_the_planner_reads_the_sources_and_its_plan_reaches_those_after_it():
    job = write(documents=DOCUMENTS, planner=[json.dumps(PLAN)], writer=[DRAFT], profile={"hold": "flagged"})
    assert (job.state, list(prompts(job))) == ("done", ["researcher", "planner", "writer", "reviewer", "editor"])
    assert "ground between granite" in prompts(job)["planner"]
    for role in ("writer", "reviewer", "editor"):
        told = ["piece: how-to", "from it: To whisk a bowl.", "follows source [2]", "- Tools (120 words): The whisk."]
        told += ["assumes: A kettle • A bowl", "leaves out: Thick tea"]
        assert [each for each in [*told, "[1] is newer than [2]"] if each not in prompts(job)[role]] == []
    (note,) = job.result["review"]["notes"]
    assert all(words in note for words in ("The sources disagree", "[1]", "[Milling matcha]"))


@pytest.mark.parametrize(("cited", "reaches"), [(" [1]", True), ("", False)])
def test_what_the_planner_has_read_and_rests_a_point_on_reaches_the_writer(cited, reaches):
    words = ["stone", "sieve", "wheel", "crank", "hopper", "drawer", "spout", "handle"]
    texts = {each: f"The {each} was weighed. " * 30 for each in words}
    texts["care"] = "Brush matcha off with horsehair. " * 22
    manual = "# The mill\n\n" + "\n\n".join(f"## {heading}\n\n{text}" for heading, text in texts.items())
    plan = {"sections": [{"heading": each, "searches": [each]} for each in words]}
    plan["sections"][-1]["covers"] = ["Empty it", f"用 horsehair 刷{cited}"]
    answers = {"planner": [json.dumps(plan)], "writer": ["# Matcha\n\nThe stone was weighed [1]."]}
    job = write(fields={"words": 1000}, documents={"mill.md": manual}, profile={"evidence_tokens": 1000}, **answers)
    assert "Brush matcha off" in prompts(job)["planner"]
    assert ("Brush matcha off" in prompts(job)["writer"]) == reaches


def test_the_calls_begin_with_the_same_bytes_up_to_the_role():
    job = write(documents=DOCUMENTS, planner=[json.dumps(PLAN)], writer=[DRAFT])
    planner, *others = (call.prompt.partition("\nYou are the")[0] for call in job.calls[1:])
    assert (len(others), len(set(others)), others[0].startswith(planner)) == (3, 1, True)
    assert 'title="Whisking matcha" publisher="Uji Guild" date="2024-03-05"' in planner
    assert all(f"Today is {datetime.now(UTC).date()}" in call.prompt for call in job.calls)


@pytest.mark.parametrize(
    "reply",
    ["I would rather not.", "[]", '{"sections": 7, "kind": null, "sources": {"a": []}}', '{"sections": [[], null]}'],
)
def test_research_and_a_plan_that_cannot_be_read_fall_back_to_the_topic(reply):
    job = write(documents=DOCUMENTS, researcher=[reply], planner=[reply], writer=[DRAFT], profile={"hold": "flagged"})
    assert (job.state, len(passages(job.calls[2]))) == ("done", 2)


def test_a_held_outline_names_its_sources_and_an_outline_that_was_given_is_kept():
    options = {"documents": DOCUMENTS, "planner": [json.dumps(PLAN)], "profile": {"hold_outline": True}}
    job = write(**options)
    assert (job.reason, job.result["outline"]) == ("outline", ["Tools"])
    listed = {(each["title"], each.get("date"), each["given"]) for each in job.result["dossier"]["documents"]}
    assert listed == {("Whisking matcha", "2024-03-05", 1), ("Milling matcha", None, 1)}
    assert write(fields={"outline": "茶筅; Bowls"}, **options).result["outline"] == ["茶筅", "Bowls"]


def test_a_profile_that_chose_models_for_writer_and_reviewer_has_chosen_for_planner_and_editor():
    def roles(**models):
        kit = SimpleNamespace(has_own_model=models.__contains__)
        return role_for(kit, "planner"), role_for(kit, "editor")

    assert roles() == ("planner", "editor")
    assert roles(writer="a", reviewer="b") == ("writer", "reviewer")
    assert roles(writer="a", reviewer="b", editor="c") == ("writer", "editor")


@pytest.mark.parametrize(
    ("lengths", "expected"),
    [
        ([100, 100, 100, 300], [("abc", 1500), ("d", 1500)]),
        ([200, 300, 200, 100], [("ab", 1875), ("cd", 1125)]),
        ([0, 0, 0, 0], [("ab", 1500), ("cd", 1500)]),
        ([900, 10, 10, 10], [("ab", 1500), ("cd", 1500)]),
    ],
)
def test_parts_take_whole_sections_by_their_planned_lengths(lengths, expected):
    plan = {"outline": list("abcd"), "sections": {name: {"words": n} for name, n in zip("abcd", lengths, strict=True)}}
    assert [("".join(part["headings"]), part["words"]) for part in parts.divided(plan, 3000, 2)] == expected


@pytest.mark.parametrize(("kind", "has_steps"), [("how-to", True), ("", True), ("news", False), ("explainer", False)])
def test_news_and_explainers_are_not_written_or_edited_as_procedures(kind, has_steps):
    asked = prompts(write(documents=DOCUMENTS, planner=[json.dumps(PLAN | {"kind": kind})], writer=[DRAFT]))
    assert ("Give every step" in asked["writer"], "Do each step" in asked["editor"]) == (has_steps, has_steps)
