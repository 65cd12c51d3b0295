import json

import pytest

from copydesk_worker.workflows.article.steps.seo import width
from testbed.offline_team import write
from testbed.team import ADVICE, APPROVE, SEO

OPENING = "Matcha grows in the shade for 20 days, and is then ground between stones."
ENGLISH = f"# Matcha\n\n{OPENING[:-1]} [1]. {ADVICE['words']}"
CHINESE = f"# 抹茶\n\n抹茶采摘前要遮光20天[1]。{ADVICE['characters']}"
BOTH = '{"1": "supported", "2": "supported"}'


def run(*answers, draft=ENGLISH, **input):
    """`answers` are the calls after the editor's: a dict is the SEO editor's, and a text is the reviewer's."""
    proposals = [json.dumps(SEO | each) for each in answers if isinstance(each, dict)]
    reviews = [APPROVE, *(each for each in answers if isinstance(each, str))]
    profile, documents = {"seo": True, "hold": "flagged"}, {"matcha.md": f"抹茶: {OPENING}"}
    job = write((), {"words": 50} | input, profile, documents, writer=[draft], reviewer=reviews, seo=proposals)
    asked = ["seo" if isinstance(each, dict) else "reviewer" for each in answers]
    assert (job.state, [call.role for call in job.calls[4:]]) == ("done", ["editor", *asked])
    return job.result["seo"], job.result["review"]["notes"]


def test_good_lines_cost_two_calls_and_the_briefs_own_fields_win():
    assert run({}, BOTH) == (SEO | {"slug": "how-matchas-made"}, [])
    seo, _ = run({}, BOTH, slug="抹茶", tags="Tea, 茶", keywords="uji")
    assert (seo["slug"], seo["tags"], seo["keywords"]) == ("抹茶", ["Tea", "茶"], ["uji", "matcha", "stone mill"])


@pytest.mark.parametrize(
    "description",
    [
        "Too short.",
        "Matcha is shaded, then ground. " * 6,
        "Matcha is shaded for 30 days before it is picked, and this is why that matters.",
        "Matcha is shaded before it is picked. Read more at https://spam.example today.",
        None,
    ],
)
def test_a_faulty_line_gets_a_second_try_and_then_gives_way_to_the_article(description):
    assert run({"description": description}, {}, BOTH)[0]["description"] == SEO["description"]
    seo, notes = run({"description": description}, {"description": description}, '{"1": "supported"}')
    assert (seo["title"], seo["description"], len(notes)) == (SEO["title"], OPENING, 1)


@pytest.mark.parametrize("verdict", ["unsupported", "maybe"])
def test_a_line_that_the_reviewer_does_not_support_is_not_used(verdict):
    seo, notes = run(
        {"title": "Matcha cures colds", "tags": ["Top 15 teas", "Tea"]}, f'{{"1": "{verdict}", "2": "supported"}}'
    )
    assert (seo["title"], seo["tags"], "title supported" in notes[0]) == ("Matcha", ["Tea"], True)


def test_chinese_is_measured_by_its_width():
    fitting = {"title": "抹" * 30, "description": "茶" * 80, "slug": "抹茶"}
    assert run(fitting, BOTH, draft=CHINESE, topic="抹茶")[0] == SEO | fitting | {"slug": ""}
    over = {"title": "抹" * 31, "description": "茶" * 81}
    seo, _ = run(over, over, draft=CHINESE, topic="抹茶")
    assert (seo["title"], seo["description"][:16], width(seo["description"]) <= 160) == (
        "抹茶",
        "抹茶采摘前要遮光20天。不妨放慢",
        True,
    )
