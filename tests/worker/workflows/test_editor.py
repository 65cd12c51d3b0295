"""The whole article: the editor's word, its length, its gaps and the house style."""

import json

import pytest

from testbed.offline_team import DOCUMENTS, citing, write
from testbed.team import ADVICE, PLAN, PUBLISHABLE, judge, padded, passages, sentences

TEXT = "# Matcha\n\nIt is ground [granite]. It is shaded [shade]."
DRAFT = padded(citing(TEXT))
FINDING = {"problem": "It is never whisked.", "fix": "Add that."}
WITH_A_MARKET = DOCUMENTS | {"market.md": "A kilogram fetches a high price at auction."}
SENDS_BACK = json.dumps({"findings": [FINDING], "verdict": "revise"})


def run(profile=None, **options):
    options = {"writer": [DRAFT]} | options
    job = write(profile={"hold": "flagged", "max_revisions": 2} | (profile or {}), **options)
    return job, " ".join(call.role for call in job.calls[2:])


def of_length(words, ending=""):
    return citing(f"{TEXT} {'Sip. ' * (words - 6)}\n\n{ending}")


def test_the_editors_findings_go_to_the_supervisor_and_the_writer_and_the_new_text_is_read_again():
    job, roles = run(writer=[DRAFT, padded(citing(f"{TEXT} Whisk it [bamboo]."))], editor=[SENDS_BACK, PUBLISHABLE])
    assert (job.state, roles) == ("done", "writer reviewer editor supervisor writer reviewer editor")
    *_, supervisor, writer, reviewer, editor = job.calls
    assert all("- It is never whisked. Add that." in call.prompt for call in (supervisor, writer, editor))
    assert (next(iter(sentences(reviewer).values()))[:8], "Whisk it" in editor.prompt) == ("Whisk it", True)


def mending(*pairs):
    findings = [FINDING | {"old": old, "new": new} for old, new in pairs]
    return citing(json.dumps({"findings": findings, "verdict": "revise"}))


REVISED = padded(citing(f"{TEXT} Sip it."))
ONE_REVISION = "writer reviewer editor supervisor writer reviewer editor"


def test_after_a_revision_the_editor_mends_small_things_itself_and_the_reviewer_checks_them():
    job, roles = run(writer=[DRAFT, REVISED], editor=[SENDS_BACK, mending(("Sip it.", "Whisk it [bamboo]."))])
    assert (job.state, roles, job.result["review"]["revisions"]) == ("done", f"{ONE_REVISION} reviewer", 1)
    assert ("Whisk it [3]." in job.result["markdown"], "Sip it." in job.result["markdown"]) == (True, False)
    assert [each[:8] for each in sentences(job.calls[-1]).values()] == ["Whisk it"]


@pytest.mark.parametrize(
    "pairs",
    [
        [("Sip it.", "Whisk it for 90 seconds [bamboo].")],
        [("Sip it.", "Buy it at https://other.example/ today.")],
        [("Sip it.", "Sip it.")],
        [("Sip it.", ""), ("Not in the draft", "")],
        [("It is", "This is")],
        [("Sip it.", None)],
    ],
)
def test_a_mend_that_is_wrong_or_cannot_be_placed_approves_nothing(pairs):
    job, _ = run({"max_revisions": 1}, writer=[DRAFT, REVISED], editor=[SENDS_BACK, mending(*pairs)])
    assert (job.state, job.result["review"]["approved"]) == ("held", False)


def test_a_first_draft_goes_back_to_its_writer_whatever_the_editor_could_mend():
    _, roles = run(writer=[REVISED, padded(citing(f"{TEXT} Rest."))], editor=[mending(("Sip it.", "")), PUBLISHABLE])
    assert roles == ONE_REVISION


@pytest.mark.parametrize(
    ("reply", "finding", "readings"),
    [
        (SENDS_BACK, "It is never whisked. Add that.", 1),
        (json.dumps({"findings": ["It is never whisked."], "verdict": "approve"}), "It is never whisked.", 1),
        ('{"findings": [], "verdict": "revise"}', "The editor would not publish it", 1),
        ('{"problems": ["It is never whisked."], "verdict": "approve"}', "It is never whisked.", 1),
        ('{"verdict": "revise"} Once mended: {"verdict": "approve"}', "The editor would not publish it", 1),
        ("Looks good, I approve.", "Not read", 2),
        ('{"findings": []}', "Not read", 2),
        ('{"verdict": "approve, once it is whisked"}', "Not read", 2),
    ],
)
def test_nothing_but_the_editors_plain_word_approves(reply, finding, readings):
    job, roles = run({"max_revisions": 0}, editor=[reply])
    (found,) = job.result["review"]["findings"]
    assert (job.state, found.startswith(finding), roles.count("editor")) == ("held", True, readings)


def test_the_editors_notes_reach_the_result_with_the_pages_numbers():
    def notes(call):
        return json.dumps(
            {"findings": "No findings.", "notes": [citing("[shade] is old.")(call)], "verdict": "Approved."}
        )

    job, _ = run(editor=[notes])
    assert (job.state, job.result["review"]["notes"]) == ("done", ["The editor notes: [2] is old."])


@pytest.mark.parametrize(("words", "fault"), [(101, "too short"), (102, ""), (144, ""), (145, "too long")])
def test_the_length_is_85_to_120_percent(words, fault):
    review = run({"max_revisions": 0}, writer=[of_length(words)])[0].result["review"]
    assert (review["words"], review["approved"], fault in "".join(review["findings"])) == (words, not fault, True)


def test_where_the_evidence_runs_out_the_article_is_held_and_is_not_sent_back_to_be_padded():
    job, roles = run(writer=[of_length(60, "**MISSING:** price of a kilogram")])
    assert (job.state, roles, "MISSING" in job.result["markdown"]) == ("held", "writer reviewer editor", False)
    assert job.result["review"]["findings"][0].startswith("The evidence runs out")
    assert job.result["review"]["notes"] == ["No evidence was found for: price of a kilogram"]


def test_a_gap_sends_the_researcher_out_once_and_costs_no_revision():
    drafts = [
        of_length(120, "MISSING: kilogram price auction"),
        of_length(110, "The price is high [auction].\n\nMISSING: x"),
    ]
    job, roles = run(writer=drafts, documents=WITH_A_MARKET)
    assert (job.state, roles, job.result["review"]["revisions"]) == ("done", "writer writer reviewer editor", 0)
    assert ["auction" in "".join(passages(call).values()) for call in job.calls[2:4]] == [False, True]


def test_a_revision_with_a_gap_is_not_told_of_the_sentences_that_it_has_already_replaced():
    drafts = [
        padded(citing(f"{TEXT} It takes 90 days [shade].")),
        of_length(120, "MISSING: kilogram price auction"),
        of_length(110, "The price is high [auction]."),
    ]
    job, _ = run(writer=drafts, editor=[SENDS_BACK, PUBLISHABLE], documents=WITH_A_MARKET)
    assert ["90 days" in call.prompt for call in job.calls if call.role == "writer"] == [False, True, False]


def test_what_the_planner_misses_is_looked_up_in_the_library_before_the_writer_starts():
    job, roles = run(planner=[json.dumps(PLAN | {"missing": ["kilogram price auction"]})], documents=WITH_A_MARKET)
    assert roles == "writer reviewer editor"
    assert ["auction" in "".join(passages(call).values()) for call in job.calls[1:3]] == [False, True]


def test_what_the_editor_asks_for_is_looked_up_for_the_revision_with_no_call():
    asks = json.dumps({"findings": [FINDING], "searches": ["kilogram price auction"], "verdict": "revise"})
    drafts = [DRAFT, padded(citing(f"{TEXT} The price is high [auction]."))]
    job, roles = run(writer=drafts, editor=[asks, PUBLISHABLE], documents=WITH_A_MARKET)
    assert (job.state, roles) == ("done", "writer reviewer editor writer reviewer editor")
    assert ["auction" in "".join(passages(call).values()) for call in job.calls[4:6]] == [False, True]


def test_a_flagged_sentence_is_judged_again_once_more_evidence_has_come():
    asks = json.dumps({"findings": [FINDING], "searches": ["kilogram price auction"], "verdict": "revise"})
    reviews = [judge(shaded="No source says so."), judge()]
    job, _ = run(reviewer=reviews, editor=[asks, PUBLISHABLE], documents=WITH_A_MARKET)
    _, again = (call for call in job.calls if call.role == "reviewer")
    assert (job.state, [each[:12] for each in sentences(again).values()]) == ("done", ["It is shaded"])


@pytest.mark.parametrize(("words", "told"), [(110, "may grow by 24 words"), (140, "may not grow")])
def test_the_editor_is_told_how_much_room_is_left(words, told):
    job, _ = run(writer=[of_length(words)])
    assert told in job.calls[-1].prompt


def test_neither_a_line_of_code_nor_an_empty_list_of_gaps_is_a_gap():
    job, _ = run(writer=[of_length(110, "```\nMISSING: a module\n```\n\nMISSING: none")])
    assert (job.result["markdown"].count("MISSING"), job.result["review"]["notes"]) == (1, [])


def test_a_banned_word_sends_the_draft_back_before_any_review():
    job, roles = run({"banned": ["delve"]}, writer=[padded(citing(f"{TEXT}\n\n## Delve in\n\nSip.")), DRAFT])
    assert (job.state, roles) == ("done", "writer writer reviewer editor")
    assert ("delve" in job.calls[2].prompt, "Delve" in job.calls[3].prompt.rpartition("</draft>")[2]) == (True, True)


def test_a_link_that_the_brief_gives_survives_and_no_other():
    text = f"{TEXT} Try [our shop](https://tea.example/shop) or [their shop](https://other.example/)."
    job, _ = run(fields={"instructions": "Link to https://tea.example/shop."}, writer=[padded(citing(text))])
    assert (job.state, "Try [our shop](https://tea.example/shop) or their shop." in job.result["markdown"]) == (
        "done",
        True,
    )


def test_each_part_of_a_long_article_is_written_with_all_that_came_before_and_the_editor_reads_all():
    drafts = [padded(citing(f"## {name}\n\nIt is ground [granite].")) for name in ("Tea", "Leaf", "Dust")]
    edit = json.dumps({"findings": [FINDING | {"part": "Part 2"}], "verdict": "revise"})
    job, roles = run({"max_revisions": 0}, fields={"words": 4000}, writer=drafts, editor=[edit])
    third, editor = job.calls[4].prompt, job.calls[-1].prompt
    assert (roles.count("writer"), "## Tea" in third, "## Leaf" in third) == (3, True, True)
    assert editor.count(ADVICE["words"]) == job.result["markdown"].count(ADVICE["words"])
    assert job.result["review"]["findings"] == ["Part 2 of 3: It is never whisked. Add that."]


def test_a_later_part_makes_up_for_a_short_one():
    short = citing("## Tea\n\nIt is ground [granite]. " + "Sip. " * 996)
    job, roles = run(fields={"words": 2400}, writer=[short, padded(citing("## Leaf\n\nIt is ground [granite]."))])
    assert (job.state, roles.count("writer"), "in about 1400 words" in job.calls[3].prompt) == ("done", 2, True)
