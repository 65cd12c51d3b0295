import pytest

from copydesk import BadInput
from copydesk_worker.workflows.article import checks
from testbed.offline_team import write
from testbed.team import DRAFT, judge, padded

OVERLONG = {
    "words": "# Long\n\n" + "Matcha rambles on and on [1]. " * 600,
    "characters": "# Long\n\n" + "抹茶rambles没完没了[1]。" * 600,
    "marks": "# Long\n\nMatcha rambles " + "[1] . " * 3000,
}


@pytest.fixture
def longest_split(monkeypatch):
    """Splitting a text into sentences is where the checks begin."""
    sizes, units = [0], checks.units
    monkeypatch.setattr(checks, "units", lambda title, body: sizes.append(len(body)) or units(title, body))
    return lambda: max(sizes)


@pytest.mark.parametrize("long", OVERLONG.values(), ids=OVERLONG)
@pytest.mark.parametrize("round", [0, 1, 2])
def test_an_overlong_draft_is_neither_checked_nor_shown_to_a_model(long, round, longest_split):
    drafts = [*[padded(DRAFT)] * round, long, padded(DRAFT)]
    job = write(profile={"max_revisions": 2}, writer=drafts, reviewer=[judge(brief="not met: Too dry.")])
    assert [call.role for call in job.calls if "rambles" in call.prompt] == []
    assert (longest_split() < 1000, job.result["title"]) == (True, "Matcha")
    assert any("too long" in call.prompt or "too short" in call.prompt for call in job.calls) == (round < 2)


def test_with_no_other_draft_it_is_held_unreviewed_and_can_be_sent_back(longest_split):
    job = write([("revise", "Shorter.")], writer=[OVERLONG["words"]])
    assert [call.role for call in job.calls] == ["researcher", "planner", "writer", "writer"]
    assert job.result["review"]["findings"][0] == "The text is too long: it has 3000 words, and about 120 are wanted."
    assert (job.state, longest_split(), "rambles" in job.calls[-1].prompt) == ("held", 0, False)


def test_a_long_text_of_an_editors_is_checked_once_and_each_sentence_is_sent_once(monkeypatch):
    splits, units = [], checks.units
    monkeypatch.setattr(checks, "units", lambda title, body: splits.append(body) or units(title, body))
    job = write([("edit", "# Mine\n\n" + "Matcha is ground and ground between stones [1]. " * 600)])
    assert {claim["verdict"] for claim in job.result["review"]["claims"] if "kind" not in claim} == {"supported"}
    assert (
        sum(len(body) > 1000 for body in splits),
        sum(call.prompt.count("ground and ground") for call in job.calls),
    ) == (1, 600)


def test_an_outline_has_at_most_fifty_headings(desk):
    headings = [f"Part {number}" for number in range(51)]
    assert len(desk.submit(topic="Tea", outline=headings[:50]).input["outline"]) == 50
    for outline in (headings, "; ".join(headings)):
        with pytest.raises(BadInput, match=r"outline.*50"):
            desk.submit(topic="Tea", outline=outline)


def test_a_job_that_was_stored_with_more_headings_still_runs():
    assert write(fields={"outline": [f"Part {number}" for number in range(60)]}).reason == "review"
