"""Articles that are longer than one reply, on a model with a small context."""

import random
import re

import pytest

from copydesk_worker import JobFailure
from testbed.offline_team import write
from testbed.team import PUBLISHABLE, judge, length, passages, planning, roles

CONTEXT = 8000
HEADINGS = ["Soil", "Rain", "Picking", "Drying", "Trade", "Brewing"]
WORDS = [
    "garden",
    "slope",
    "valley",
    "basket",
    "leaf",
    "bud",
    "mist",
    "river",
    "market",
    "kettle",
    "grower",
    "season",
    "harvest",
    "village",
    "road",
    "storm",
]
HAN = "茶山园叶芽雾河市壶农季收村路雨土坡篮火香"


def tokens(text):
    """As a usual tokeniser counts: four letters, or one Chinese character."""
    return len(text) // 4 + len(re.findall("[一-鿿]", text)) * 3 // 4


def sentence(chance, unit):
    if unit == "characters":
        return "".join(chance.choices(HAN, k=24)) + "。"
    return "The " + " ".join(chance.choices(WORDS, k=19)) + "."


def section(call):
    """Every sentence cites, and takes its words from all over the dossier, so that the review needs all of that."""
    count, unit = length(call)
    chance = random.Random(call.prompt)
    pattern = r"The [a-z ]+(?=\.)" if unit == "words" else f"[{HAN}]{{24}}"
    given = [(n, each) for n, text in passages(call).items() for each in re.findall(pattern, text)]
    headings = (re.findall("Its sections: (.*)", call.prompt) or ["More"])[0].split("; ")
    lines = [] if "Write no title" in call.prompt else ["# Tea"]
    for heading in headings:
        taken = chance.choices(given, k=count * 11 // 10 // len(headings) // (20 if unit == "words" else 24))
        lines += [f"## {heading}", " ".join(f"{text} [{n}]{'.' if unit == 'words' else '。'}" for n, text in taken)]
    return "\n\n".join(lines)


def within_context(answer):
    def limited(call):
        reply = answer(call) if callable(answer) else answer
        assert tokens(call.prompt) + tokens(reply) <= CONTEXT, call.role
        return reply

    return limited


def library(unit, topic):
    chance = random.Random(1)

    def text():
        return "\n\n".join(" ".join(sentence(chance, unit) for _ in range(6)) for _ in range(20))

    return {f"{heading}.md": f"# {topic} {heading}\n\n{text()}" for heading in HEADINGS}


@pytest.mark.parametrize(("unit", "topic"), [("words", "Tea"), ("characters", "茶叶")])
def test_3000_words_fit_a_context_of_8000_tokens_through_a_revision(unit, topic):
    answers = {
        "researcher": ["{}"],
        "planner": [planning(*HEADINGS)],
        "writer": [section],
        "reviewer": [judge(), judge("not met: Too dull."), judge()],
        "editor": [PUBLISHABLE],
    }
    documents = library(unit, topic)
    job = write(
        fields={"topic": topic, "words": 3000, "outline": HEADINGS},
        profile={"hold": "flagged", "max_revisions": 2},
        documents=documents,
        entry={"context": CONTEXT},
        **{role: list(map(within_context, each)) for role, each in answers.items()},
    )
    review, markdown = job.result["review"], job.result["markdown"]
    assert (job.state, review["findings"]) == ("done", [])
    assert 3000 <= review["words"] <= 3600
    assert re.findall("^## (.*)", markdown, re.MULTILINE)[:-1] == HEADINGS
    assert {claim["verdict"] for claim in review["claims"] if "kind" not in claim} == {"supported"}
    # Four parts, and the one that was sent back.
    assert roles(job.calls).count("writer") == 5
    first, *_, last = (set("\n\n".join(passages(call).values()).split("\n\n")) for call in job.calls[2:6])
    # The parts share what bears on the topic as a whole, and each has the most on its own sections.
    for given, other, own in ((first, last, ["Soil.md", "Rain.md"]), (last, first, ["Brewing.md"])):
        assert sum(any(text in documents[name] for name in own) for text in given - other) >= 4
    read = "".join(call.prompt.partition("You are the editor")[2] for call in job.calls)
    assert [heading for heading in HEADINGS if f"## {heading}" not in read] == []


def test_a_brief_that_leaves_no_room_fails_before_any_call():
    def unasked(call):
        raise AssertionError("It was paid for.")

    with pytest.raises(JobFailure, match="Shorten its instructions") as failure:
        write(fields={"instructions": "Be thorough. " * 3000}, entry={"context": CONTEXT}, researcher=[unasked])
    assert failure.value.code == "context_overflow"
