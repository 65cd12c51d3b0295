"""What an editor saves is what is exported and published."""

import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from copydesk_core.content.edits import headings
from copydesk_core.content.rendering import to_html
from testbed.offline_team import citing, post_of, write
from testbed.team import padded

TEXT = "Matcha is ground [1]. It is shaded [2]."
LIST = "## References\n\n[1] Internal document\n\n[2] Internal document\n"


def saved(*texts, **options):
    draft = padded(citing("# Matcha\n\nMatcha is ground [granite]. It is shaded [shade]."))
    return write([("edit", text) for text in texts], writer=[draft], **options).result


def words_of(markup):
    return html.unescape(re.sub("<[^<>]*>", "", markup)).split()


PHRASES = [
    *["Whisk it well.", "先温杯，再注水。", "*slowly*", "**热**", "~~old~~", "`a[1] < b`", "a < b & c > d", "&amp;"],
    *["https://tea.example/a_b?c=1&d=2", "www.tea.example", "[shop](https://tea.example/s)", "<https://tea.example>"],
    *["<b>bold</b>", "【1】", "【2】备茶", "［3］", "[7]", "x[0]", r"\[1\]", "[2024]", "[gallery]", "[0, 1]", "[^1]"],
    *[r"C:\tea", "5 * 3", "snake_case", "“quoted”", "🍵", "100%", "(1)", "[Source 2]"],
]
LINES = st.lists(st.sampled_from(PHRASES), min_size=1, max_size=4).map(" ".join)
SHAPES = [
    *["{}", "## {}", "### {}", "- {}\n- more", "1. {}\n2. more", "> {}", "{}  \nmore", "{}\n\n\nmore", "[Note]: {}"],
    *["```\n{}\n[1] x\n```", "~~~\n# {}\n~~~", "| a | b |\n|---|---|\n| {} | c |", "---\n\n{}", "## Sources\n\n- {}"],
]
BLOCKS = st.lists(st.builds(str.format, st.sampled_from(SHAPES), LINES), min_size=1, max_size=4).map("\n\n".join)


@settings(max_examples=30)
@given(title=LINES, middle=BLOCKS, end=BLOCKS, gap=st.sampled_from(["", "\n"]), language=st.sampled_from(["en", "zh"]))
def test_any_text_comes_back_as_it_was_typed(title, middle, end, gap, language):
    listed = LIST if language == "en" else "## 参考资料\n\n[1] 内部资料\n\n[2] 内部资料\n"
    text = f"# {title}\n\n{TEXT}\n\n{middle}"
    expected = f"{text}\n\n{end}\n\n{listed}"
    result = saved(f"{text}\n\n{listed}{gap}{end}", fields={"language": language})
    assert result["markdown"] == expected
    assert saved(expected, expected, fields={"language": language})["markdown"] == expected
    post = post_of(result)
    assert words_of(post["title"]) == words_of(to_html(f"# {title}")) == result["title"].split()
    assert words_of(post["content"]) == words_of(to_html(f"Matcha is ground. It is shaded.\n\n{middle}\n\n{end}"))


@pytest.mark.parametrize(
    "ending",
    [
        f"{LIST}Thanks.",
        f"{LIST.rstrip()} Thanks.",
        LIST.replace("\n\n[2]", "\nThanks.\n\n[2]"),
        LIST.replace("\n\n[1]", "\n\nThanks.\n\n[1]"),
        "Thanks.",
        "## References\n\n[1] mill\\_notes.md (mill\\_notes.md)\n\n> Matcha is ground between granite stones.\nThanks.",
    ],
)
def test_a_line_in_or_after_the_reference_list_is_kept(ending):
    assert saved(f"# Matcha\n\n{TEXT}\n\n{ending}")["markdown"] == f"# Matcha\n\n{TEXT}\n\nThanks.\n\n{LIST}"


def test_a_title_keeps_its_italics_however_it_is_marked():
    for heading in ("# 抹茶 *is* a < b", "#抹茶 *is* a < b", "#\u3000抹茶 *is* a < b", "抹茶 *is* a < b\n==="):
        result = saved(f"{heading}\n\n{TEXT}")
        assert (result["title"], result["markdown"]) == ("抹茶 is a < b", f"# 抹茶 *is* a < b\n\n{TEXT}\n\n{LIST}")
        assert post_of(result)["title"] == "抹茶 <em>is</em> a &lt; b"


def test_numbers_keep_their_meaning_from_one_edit_to_the_next():
    result = saved("It is shaded [2].", "It is shaded [2]. It is ground [1]. Both [1, 2]. It is dear [3].")
    assert "shaded [2]. It is ground [1]. Both [1][2]. It is dear [3]." in result["markdown"]
    assert [(each["number"], each["source"]) for each in result["sources"]] == [(1, "mill_notes.md"), (2, "shade.md")]
    assert result["review"]["findings"] == ["“It is dear.” The citation [3] leads to no source."]


def test_a_reworded_reference_is_kept_and_is_published_if_it_has_a_public_address():
    mine = f"# Matcha\n\n{TEXT}\n\n## Read on\n\n[1] Internal document\n\n[2] [Shade](https://tea.example/s), 2020\n"
    result = saved(mine, mine)
    assert (result["markdown"], result["review"]["findings"]) == (mine, [])
    assert (
        " ".join(words_of(post_of(result)["content"])) == "Matcha is ground. It is shaded [1]. Read on [1] Shade, 2020"
    )
    assert saved(mine, f"# Matcha\n\n{TEXT}\n\n{LIST}")["markdown"].endswith(LIST)


def test_a_picture_and_a_mail_link_reach_the_post():
    content = post_of(saved(f"{TEXT}\n\n![Mill](https://tea.example/m.jpg) [Write](mailto:me@tea.example)"))["content"]
    assert '<img src="https://tea.example/m.jpg" alt="Mill">' in content
    assert 'href="mailto:me@tea.example"' in content


def test_the_writer_makes_no_citations_of_an_editors_step_numbers():
    mine = f"# Matcha\n\n{TEXT}\n\n【1】Whisk it."
    job = write([("edit", mine), ("revise", "Longer.")], writer=[padded(f"# Matcha\n\n{TEXT}"), padded(mine)])
    assert "【1】Whisk it." in job.result["markdown"]


@pytest.mark.parametrize(
    "code", ["~~~\nx = [1, 2]\n~~~", "    x = [1, 2]", "- Run:\n  ```\n  x = [1, 2]\n  ```", "``x = `[1, 2].``"]
)
def test_a_list_in_any_form_of_code_is_no_citation(code):
    assert saved(f"# Matcha\n\n{TEXT}\n\n{code}")["markdown"] == f"# Matcha\n\n{TEXT}\n\n{code}\n\n{LIST}"


@pytest.mark.parametrize("steps", ["[1] Warm it.\n\n[2] Whisk it.", "[1]温杯\n[2]注水\n[3]击拂"])
def test_step_numbers_in_plain_brackets_reach_the_post(steps):
    content = post_of(saved(f"# Matcha\n\n{TEXT}\n\n{steps}\n\n{LIST}"))["content"]
    assert words_of(content) == f"Matcha is ground. It is shaded. {steps}".split()


def test_a_heading_of_an_outline_keeps_a_number_sign():
    assert headings("## Tools\n#1 mistake\n#茶具", "Matcha") == ["Tools", "#1 mistake", "茶具"]
