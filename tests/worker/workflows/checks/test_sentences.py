import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from copydesk_worker.workflows.article.checks import assess, split, text_faults


def written(body):
    return [body[sentence.start : sentence.end] for sentence in split(body)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Tea is old [1].", "It is cheap.[2][3]", "It keeps. [4]", "Why?", "Nobody knows!"],
        ["Dr. Li met Mrs. J. K. Ross in St. Ives on Jan. 5.", "They paid $3.50, i.e. too much."],
        ["The U.S. Army buys tea from Acme Inc. in bulk.", "It ships to the U.K.", "The rest is sold."],
        ["It is No. 1 at example.com today.", "Brew at 80°C.", "Green leaves scorch."],
        ['She said, "It rained. We left. Nobody stayed." [1]', "That was all."],
        ['"Is it ready?" he asked.', "“Not yet. Wait.”", "He waited."],
        ['A 12" pot is large.', 'A 6" pot is small.'],
        ["**Warm the pot.**", "Then run `tea --brew. Now` and wait."],
        ["It was late [1].", "iPhones lit the room."],
        ["A sentence can be\nwrapped over Two lines.", "So can this."],
    ],
)
def test_english(sentences):
    assert written(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["茶很古老[1]。", "价格是3.5元。[2]", "真的吗？", "真的！"],
        ["他说：“下雨了。我们走吧。”[1]", "大家都走了。"],
        ["约翰·F.肯尼迪爱喝茶……也爱咖啡。", "茶很好[1].", "水也好。"],
    ],
)
def test_chinese(sentences):
    assert written("".join(sentences)) == sentences


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_markdown_marks_stay_outside_the_spans(newline):
    body = (
        "## Kinds\n\n- Green [1]\n  - Sencha. Matcha [2].\n\n10. Black [3]\n\n> Tea is best.\n\n"
        "```\nNot. Prose.\n```\n\n| Kind | Year |\n|---|---|\n| Oolong. Dark | 1990 [4] |\n\n"
        "---\n\n1、绿茶[5]\n（2）红茶"
    )
    assert written(body.replace("\n", newline)) == [
        *("Green [1]", "Sencha.", "Matcha [2].", "Black [3]", "Tea is best."),
        *("| Oolong. Dark | 1990 [4] |", "绿茶[5]", "红茶"),
    ]


def test_a_sentence_borrows_the_next_citation_of_its_paragraph():
    found = split("One is here. Two is here [2][1][2]. Three uses `a[7]`.\n\nFour is here [3].")
    assert [(each.text, each.cites, each.own) for each in found] == [
        ("One is here.", (2, 1), False),
        ("Two is here.", (2, 1), True),
        ("Three uses `a[7]`.", (), False),
        ("Four is here.", (3,), True),
    ]


PIECES = [
    *"0159.,:/-%$ \n\r\t\"“”'‘’|>#*`。年月日万亿十百点零两一〇½٣²ſİı\x00",
    *("[1]", "[9]", "\n\n", "- ", "```", "|-|", "May ", "one ", " in ", "half", " million", "分之", "世纪", "年代"),
    *("about ", "third", "1990", "000", "s", " century", "twenty-", "said ", "a ", "first"),
]
TEXT = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@given(TEXT, TEXT)
@settings(max_examples=400, derandomize=True, deadline=None)
def test_any_text_gives_ordered_spans_and_one_line_faults(body, passage):
    faults = text_faults(body, language="zh", words=10, headings=[passage])
    end = 0
    for sentence in split(body):
        assert end <= sentence.start < sentence.end <= len(body)
        end = sentence.end
        assert body[sentence.start : end] == body[sentence.start : end].strip()
        faults += assess(sentence, [passage]).faults
    assert not any("\n" in fault for fault in faults)
