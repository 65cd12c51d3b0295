"""Marking claims, and the two languages."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from copydesk.web import console
from copydesk.web.console.highlights import around_closest, marked
from copydesk.web.console.i18n import CHINESE
from copydesk_core.content.rendering import to_html
from copydesk_worker.workflows.article import checks


def with_claims(markdown):
    return marked(markdown, [vars(each) | {"verdict": "unsupported"} for each in checks.split(markdown)])


@pytest.mark.parametrize(
    "markdown",
    [
        "# Tea\n\nIt is green [1]. **It is hot. It is** wet [2].",
        '**"Tea"** is a drink. *Is it?*',
        "- One thing [1].\n- Another.\n\n1. First.\n2. Second.\n\n> Quoted. Twice.",
        "| Tea | Days |\n|---|---|\n| Matcha | 21 [1] |\n| 普洱 | 45 |",
        "🍵抹茶是绿茶[1]。**它很细**，要用`a[1]`磨[2]。",
        "See [the shop](https://tea.example/a). <script>alert(1)</script> It is &lt;b&gt;.",
    ],
)
def test_marks_change_nothing_else_and_every_claim_can_be_reached(markdown):
    html = with_claims(markdown)
    unmarked = re.sub(r"</?(span|sup)\b[^>]*>", "", str(html))
    assert unmarked.replace(" [", "[") == to_html(markdown).replace(" [", "[")
    assert re.findall(r'id="claim-(\d+)"', html) == [str(n) for n in range(len(checks.split(markdown)))]


PIECES = ["<script>", "<img src=x onerror=1>", "[a](javascript:1)", '[a](http://a "', '")', "`", "**", "\n\n", "a. "]


@given(
    st.lists(st.sampled_from([*PIECES, "\u2e240\u2e25", "&#x2e24;9&#x2e25;"])).map("".join),
    st.lists(st.tuples(st.integers(0, 60), st.integers(0, 60))),
)
def test_no_text_and_no_offsets_make_markup(markdown, places):
    html = marked(markdown, [{"start": start, "end": end, "verdict": '"><b'} for start, end in places])
    tags = re.findall(r'<(\w+)((?:[^">]|"[^"]*")*)>', html)
    assert {name for name, _ in tags} <= {"p", "a", "code", "pre", "strong", "em", "hr", "span", "sup"}
    assert not any(re.search(r'href="javascript| on\w+="', attributes) for _, attributes in tags)


def test_the_closest_sentence_of_a_passage():
    assert around_closest("It is dried. A mill makes 30 grams. It fades.", "Mills make 300 grams.")[1] == (
        "A mill makes 30 grams. "
    )
    assert around_closest("产于云南。生茶味苦，汤色浅黄。", "生茶汤色深红。")[1] == "生茶味苦，汤色浅黄。"
    assert around_closest("It is dried.", "Nothing alike.") == ("It is dried.", "", "")


def test_everything_that_the_console_says_has_its_chinese():
    folder = Path(console.__file__).parent
    source = "".join(file.read_text() for file in [*folder.glob("*.py"), *folder.glob("templates/*")])
    assert set(re.findall(r'\b(?:_|say)\(\s*"(.*?)"', source)) == set(CHINESE)
    for english, chinese in CHINESE.items():
        assert set(re.findall("{.*?}", english)) == set(re.findall("{.*?}", chinese))


@pytest.mark.parametrize(
    "markdown",
    [
        "# Tea\n\nIt is green.\n\n## Mills ##\n\n```sh\n# grind\nmill --fast | tee\n```\n\nIt is fine.",
        "Tea\n===\n\n| Tea | Days |\n|---|---|\n| Matcha | 21 |\n\n~~~\n- a\n~~~",
        "1. Grind.\n\n   ```\n   mill <b>\n   ```\n\n> ```\n> mill\n> ```\n\n    mill\n\n```\nunclosed",
    ],
)
def test_headings_and_code_are_marked_in_their_places_though_they_are_listed_last(markdown):
    units = sorted(checks.units("", markdown), key=lambda each: each.kind in ("heading", "code"))
    html = marked(markdown, [vars(each) | {"verdict": "doubtful"} for each in units])
    assert re.sub(r"</?span\b[^>]*>", "", str(html)) == to_html(markdown)
    assert sorted(map(int, re.findall(r'class="claim doubtful"[^>]* id="claim-(\d+)"', html))) == [*range(len(units))]
