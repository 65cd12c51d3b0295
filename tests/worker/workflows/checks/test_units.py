import pytest

from copydesk_worker.workflows.article.checks import assess, states_a_fact, units

BODY = """Tea is old [1].

## Brewing

Run this [2]:

```sh
brew --slow
```

### Water

| Tea | Heat |
|---|---|
| Green | 80 [3] |

## Storing

```
store
```

It keeps [4].
"""


def test_everything_is_a_unit_with_the_citations_of_its_run_or_section():
    found = units("On tea", BODY)
    assert [(each.kind, BODY[each.start : each.end], each.cites, each.own) for each in found] == [
        ("heading", "", (1, 2, 3, 4), False),
        ("sentence", "Tea is old [1].", (1,), True),
        ("heading", "Brewing", (2, 3), False),
        ("sentence", "Run this [2]:", (2,), True),
        ("code", "```sh\nbrew --slow\n```", (2,), False),
        ("heading", "Water", (3,), False),
        ("heading", "| Tea | Heat |", (3,), False),
        ("row", "| Green | 80 [3] |", (3,), True),
        ("heading", "Storing", (4,), False),
        ("code", "```\nstore\n```", (4,), False),
        ("sentence", "It keeps [4].", (4,), True),
    ]
    assert found[0].text == "On tea"


def test_an_index_in_code_is_no_citation():
    [code] = units("", "```python\nrows[1]\n```")
    assert code.cites == ()


@pytest.mark.parametrize(
    ("title", "faults"),
    [("Why Sales Rose 45% Last Spring", 1), ("Why Sales Rose 12% Last Spring", 0), ("Five Tips For Busy Growers", 0)],
)
def test_a_title_is_checked_and_its_capitals_make_no_names(title, faults):
    found = assess(units(title, "Sales rose [1].")[0], ["Sales rose 12% last spring."])
    assert (len(found.faults), found.doubts) == (faults, [])


@pytest.mark.parametrize(
    "text",
    [
        "It is free [1].",
        "PyPI is run by Google.",
        "Google runs the index.",
        "Sales rose by 45%.",
        "The estate opened in 1923.",
        "Here is why it matters: sales rose by 45%.",
        "Remember that PyPI is run by Google.",
        "The resolver rejects yanked releases in these cases [1]:",
        "## PyPI is run by Google",
        "## Why sales rose 45%",
        "Get it from PyPI, which is run by Google.",
        "Use the index, because Google runs it.",
        "Import duties rose in Norway.",
        "Log files are kept by Google.",
        "PyPI 由谷歌运营。",
        "不要忘了 PyPI 由谷歌运营。",
        "不要用它，因为 PyPI 由谷歌运营。",
        "Note that PyPI is run by Google.",
        "Note: PyPI is run by Google.",
        "这种茶产自福建。",
        "销量增长了百分之四十。",
    ],
)
def test_what_states_a_fact(text):
    assert states_a_fact(units("", text)[0])


@pytest.mark.parametrize(
    "text",
    [
        "Run this:",
        "Do this [1]:",
        "On Windows:",
        "Here are five tips.",
        "This guide shows how to publish on PyPI.",
        "Open the file in Vim.",
        "Save this as app.py.",
        "Replace newdb with your database's name.",
        "Now run it again.",
        "Stop the app and run this from the SQLite shell:",
        "On Windows, activate it with the other script.",
        "Import the key into your GnuPG keyring.",
        "**Private indexes.**",
        "把 newdb 换成你的库名。",
        "Who runs PyPI?",
        "That is all there is to it.",
        "## Installing Python on Windows",
        "## What is PyPI",
        "## 5 tips for better tea",
        "```\nuv sync\n```",
        "步骤如下 [1]：",
        "以下假设你在 Debian 上装好了 PostgreSQL。",
        "下面从三个方面来看。",
        "你需要一台装有 Debian 的服务器。",
        "确保 PostgreSQL 已经启动。",
        "别把其他用户能改写的脚本交给 root 运行。",
        "Otherwise, note any address that SSH is limited to.",
        "On your own computer, request the site over HTTP and HTTPS.",
        "## 安装 Python",
    ],
)
def test_what_states_none(text):
    assert not states_a_fact(units("", text)[0])


def test_a_lead_in_hands_its_citation_to_its_list():
    assert list(map(states_a_fact, units("", "Do this [1]:\n\n- Warm the pot.\n- Pour."))) == [False, True, True]
