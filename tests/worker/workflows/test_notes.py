import pytest

from testbed.offline_team import citing, write
from testbed.team import padded, passages, planning

FACTS = {"granite": "It is ground [granite].", "shade": "It is shaded [shade].", "bamboo": "It is whisked [bamboo]."}


def draft(*order):
    return padded(citing("# Matcha\n\n" + " ".join(FACTS[word] for word in order)))


@pytest.mark.parametrize(
    ("note", "sentence"),
    [
        ("The 500 grams figure is wrong.", "A mill gives 500 grams [granite]."),
        ("500克这个数字不对。", "A mill gives 500 grams [granite]."),
        ("It was not on 3 March 1973.", "It was first ground on 3 March 1973 [granite]."),
        ('Nobody said "the stones never rest at night".', 'One said "the stones never rest at night" [granite].'),
    ],
)
def test_what_a_note_mentions_still_needs_a_source(note, sentence):
    job = write([("revise", note)], writer=[padded(citing(f"# Matcha\n\n{sentence}"))])
    claim = job.result["review"]["claims"][0]
    assert (claim["verdict"], claim["checked_by"]) == ("unsupported", "code")


def test_neither_a_note_on_the_outline_nor_a_planned_heading_is_evidence_but_the_brief_is():
    options = {
        "planner": [planning("Not 500 grams")],
        "writer": [padded(citing("# Matcha\n\n## Not 500 grams\n\nMatcha is ground 500 grams at a time [granite]."))],
        "profile": {"hold_outline": True},
    }
    decisions = [("revise", "500 grams is wrong."), ("approve", "")]
    for fields, verdict in (({}, "unsupported"), ({"instructions": "Ours grinds 500 grams at a time."}, "supported")):
        assert write(decisions, fields, **options).result["review"]["claims"][0]["verdict"] == verdict


@pytest.mark.parametrize("first", FACTS)
def test_a_notes_number_is_that_of_the_editors_page(first):
    job = write([("revise", "Do not use source [1].")], writer=[draft(first, *FACTS)])
    call = [call for call in job.calls if call.role == "writer"][-1]
    assert ("Do not use source [1]." in call.prompt, first in passages(call)[1]) == (True, True)
    assert FACTS[first].replace(first + "]", "1]") in call.prompt


@pytest.mark.parametrize(
    ("note", "later"),
    [
        ("Drop [1], and not 1 more.", "Drop [3], and not 1 more."),
        ("Drop sources 1 and 2.", "Drop sources [3][1]."),
        ("Drop [1-2].", "Drop [3][1]."),
        ("Drop the first source.", "Drop the source [3]."),
        ("不要用来源【1】。", "不要用来源[3]。"),
        ("不要用第一个来源，参考一下别的。", "不要用[3]来源，参考一下别的。"),
        ("Drop source one.", "Drop source [3]."),
        ("1号来源不对，来源二也不对。", "[3]来源不对，来源 [1]也不对。"),
        *[
            (words, words)
            for words in ("来源一致，资料十分陈旧，引用一段话。", "Say open source 2D, reference 1 gram.")
        ],
        ("Tea was the first source of caffeine.", "Tea was the first source of caffeine."),
    ],
)
def test_a_note_keeps_its_meaning_when_the_page_is_numbered_anew(note, later):
    drafts = [draft("bamboo", "granite"), draft("granite", "shade"), draft("shade")]
    job = write([("revise", note), ("revise", "Now drop [1] too.")], writer=drafts)
    _, second, third = (call for call in job.calls if call.role == "writer")
    assert (note in second.prompt, "bamboo" in passages(second)[1]) == (True, True)
    assert (later in third.prompt, "bamboo" in passages(third)[3]) == (True, True)
    assert ("Now drop [1] too." in third.prompt, "granite" in passages(third)[1]) == (True, True)


def test_a_number_that_the_page_lacks_names_no_other_source():
    job = write([("revise", "Use [1] and not [2].")], writer=[draft("shade")])
    assert "Use [1] and not [?]." in [call for call in job.calls if call.role == "writer"][-1].prompt
