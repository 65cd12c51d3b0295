import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from copydesk_core.base.text import estimate_tokens
from copydesk_core.library.passages import MAX_BLOCK_TOKENS, MAX_PROSE_TOKENS, split

PROSE = "\n\n".join(["The leaves are dried in the sun, and then they are pressed into cakes. " * 4 + "So it goes."] * 5)


def code(lines):
    return "```python\n" + "\n".join(f"def step_{n}():\n    # Stir.\n    return {n}\n" for n in range(lines)) + "```"


def table(rows):
    return "| Grade | Price |\n|---|--:|\n" + "\n".join(f"| Grade number {n} | {n}.50 |" for n in range(rows))


def steps(count, between="\n"):
    return between.join(f"{n}. Stir the pot. Wait {n} minutes.\n   - Taste it." for n in range(1, count + 1))


def texts(markdown):
    return [text for _, text in split(markdown)]


@pytest.mark.parametrize(
    "block",
    [
        code(40),
        table(80),
        steps(40),
        steps(40, "\n\n"),
        "\n\n".join(f"{n}. Run this.\n\n```sh\nbrew {n}\n```\n\nIt prints a line. Read it." for n in range(1, 30))
        + "\n\n30. Stop.",
        "\n".join(f"- Stir the pot, and\nwait for {n} minutes." for n in range(50)),
        "\n\n".join(f"{n}、把五花肉切成小块。放入冷水锅中。" for n in range(1, 40)),
        textwrap.indent(code(40)[10:-4], "    ").rstrip(),
        '=== "Linux"\n\n'
        + textwrap.indent(code(20), "    ")
        + '\n\n=== "Windows"\n\n'
        + textwrap.indent(code(20), "    "),
        f"````md\n{code(20)}\n\n# Not a heading\n\n{code(20)}\n````",
        textwrap.indent(code(40), "> ", lambda line: True).replace("> \n", ">\n"),
    ],
    ids=["code", "table", "list", "loose", "paragraphs", "wrapped", "chinese", "indented", "tabs", "nested", "quoted"],
)
def test_a_block_stays_whole_with_the_line_that_introduces_it(block):
    assert MAX_PROSE_TOKENS < estimate_tokens(block) <= MAX_BLOCK_TOKENS
    text = f"{PROSE}\n\nDo as follows:\n\n{block}\n\n{PROSE}"
    passages = texts(text)
    (holder,) = [each for each in passages if f"Do as follows:\n\n{block}" in each]
    assert "\n\n".join(passages) == text
    assert all(estimate_tokens(each) <= MAX_PROSE_TOKENS for each in passages if each != holder)


def test_code_that_is_too_long_is_cut_between_lines_and_fenced_again():
    first, *others = texts(f"Run:\n\n{code(500)}")
    pieces = [first.removeprefix("Run:\n\n"), *others]
    assert others
    assert all(each.startswith("```python\n") and each.endswith("\n```") for each in pieces)
    assert [line for each in pieces for line in each.split("\n")[1:-1] if line] == [
        line for line in code(500).split("\n")[1:-1] if line
    ]


def test_a_table_that_is_too_long_has_its_header_in_each_piece():
    pieces, header = texts(table(600)), table(0)
    assert len(pieces) > 1
    assert all(each.startswith(header) for each in pieces)
    assert header + "\n".join(each.removeprefix(header) for each in pieces) == table(600)


def test_a_list_that_is_too_long_is_cut_between_its_outermost_items():
    pieces = texts(steps(400))
    assert len(pieces) > 1
    assert all(each[0].isdigit() and each.endswith("Taste it.") for each in pieces)
    assert "\n".join(pieces) == steps(400)


@given(
    st.lists(
        st.tuples(
            st.sampled_from(
                ["tea ", "茶。", "\n", "- ", "\n1. a", "\n2. b", "\n```\n", "    ", "\n|a|\n|-|", "\n> ", ":"]
            ),
            st.sampled_from([1, 1, 2, 900, 6000]),
        ),
        max_size=6,
    )
)
def test_no_text_gives_a_passage_that_is_empty_or_too_long_to_send(runs):
    text = "".join(piece * times for piece, times in runs)
    passages = texts(text)
    assert all(each.strip() and len(each) <= 10_000 for each in passages)
    assert all("".join(passages).count(letter) == text.count(letter) for letter in "e茶b")


def test_a_heading_with_only_a_lower_one_below_it_is_not_lost():
    text = "# Tea\n## Install\n### Linux\napt\n### Windows\nwinget\n## Pictures\n## Use\nBrew."
    assert split(text) == [("Install › Linux", "apt"), ("Windows", "winget"), ("Use", "Brew.")]


def test_what_no_reader_sees_is_left_out_except_in_code():
    kept = "Write `<!-- more -->` there:\n\n```html\n<!-- more -->\n![](a.png)\n```"
    text = (
        "# Tea {#tea}\n[![Build](https://a.example/b.svg)](https://a.example/)\n\n[TOC]\n\n"
        "## Contents\n- [Use](#use)\n  - [Pots](#pots)\n\n"
        '## Use[¶](#use)\n<!-- Old:\n\n# Hidden\n```\nboil\n```\n-->\n<p align="center">\n<img src="a.png">\n</p>\n\n'
        f"- Warm it.\n<!-- Why? -->\n- Fill it.![](b.png)\n\n![image](c.png)\n![A full pot](d.png)\n\n{kept}"
    )
    assert split(text) == [("Use", f"- Warm it.\n- Fill it.\n\n![A full pot]()\n\n{kept}")]
