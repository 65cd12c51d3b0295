"""What models leave in a text, and the ordinary text that looks like it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from copydesk_core.base.markdown import outside_code, unlinked
from copydesk_core.content.rendering import to_html
from copydesk_core.content.rendering.posts import PostText
from copydesk_worker.testing import calls_tool, run_workflow
from copydesk_worker.workflows.article import checks, drafts
from copydesk_worker.workflows.replies import unwrapped


def faults(body):
    return checks.text_faults(body, language="", words=0, headings=[])


ONE = [
    *["[citation:1]", "[cite: 1]", "[Reference 1]", "[[1]]", "[ref_1]", "[doc1]", "[S1]", "[Source #1]", "[ID:1]"],
    *["[web:1]", "[webpage 1]", "[source_id=1]", "[^1^]", "^[1]", "[@1]", "[[citation:1]]", "\\[1\\]", "[Quelle 1]"],
    *["[1.4]", "[1.4, 1.7]", "[1, p. 3]", "[1, pp. 3-5]", "[1, para. 2]", "[1 §2]", "[1a]", "[Source 1: Tea Board]"],
    *[
        "【1†L10-L20】",
        "【1:0†source】",
        "【来源1】",
        "【参考资料 1】",
        "［１］",
        "〔1〕",
        "【来源一】",
        "[1，第3页]",
        "⁽¹⁾",
    ],
    *["(Source 1)", "(see source 1)", "（来源：1）", "{{cite:1}}", "\\cite{1}", "$^{[1]}$", "##1$$", "[REF]1[/REF]"],
    *['[1, "Brewing"]', "[1: Brewing]", "[Source 1, Tea Board]", "[Source [1]]"],
    *["<sup>[1]</sup>", "<cite>1</cite>", '<source number="1"/>', '<ref id="1">', "<citation>[1]</citation>"],
    *["\ue200cite\ue2021\ue201", "[[1]](https://a.example)", "[Source 1](#ref-1)", "<|cite:1|>"],
]
TWO = ["[cite: 1, 2]", "[Sources 1 and 2]", "[source 1; source 2]", "[[1], [2]]", "[1.4, 2.1]", "[1, p. 3; 2]", "[1~2]"]
TWO += ["[citation:1][citation:2]", "(Sources: 1, 2)", "\ue200cite\ue2021\ue2022\ue201", "<sup>[1][2]</sup>"]
NONE = [
    " ([tea.example](https://tea.example/a?utm_source=x))",
    *["[cite_start]", "[cite_end]", "[span_3](end_span)", " :contentReference[oaicite:0]{index=0}", "【turn0search1】"],
    *[" \ue200cite\ue202turn0search1\ue202turn1view0\ue201", " citeturn0search5turn0news15"],
    *["\ue200filecite\ue202turn0file0\ue202L1-L9\ue201", ' {render_inline_citation citation_id="17"}'],
    '<grok:render type="render_inline_citation"> <argument name="citation_id">7</argument> </grok:render>',
]


@pytest.mark.parametrize(
    ("mark", "read"), [*((each, "[1]") for each in ONE), *((each, "[1][2]") for each in TWO), *((x, "") for x in NONE)]
)
def test_a_mark_becomes_numbers_or_goes(mark, read):
    assert drafts.read(f"# Tea{mark}\n\nIt is green{mark}. 茶{mark}。") == ("Tea", f"It is green{read}. 茶{read}。")


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ('<cite index="2-14,3-1">It is green.</cite>', "It is green.[2][3]"),
        ("It is <co: 2>green</co: 2>.", "It is green[2]."),
        ("It is <co>green</co: 0:[2,3]>.", "It is green[2][3]."),
        ("It is green.<sup>2</sup> It is ground.³", "It is green.[2] It is ground.[3]"),
        ("It is green (source 1 says so [cite: 2]).", "It is green (source 1 says so [2])."),
        (
            "Then items[1] is the second, and argv[0] the name [2].",
            "Then `items[1]` is the second, and `argv[0]` the name [2].",
        ),
        ("**遮阴： **茶树[1]，**采摘**： **春**", "**遮阴**：茶树[1]，**采摘**： **春**"),
        ("It is ground[1] and whisked[2]. So [3].", "It is ground[1] and whisked[2]. So [3]."),
    ],
)
def test_a_mark_is_told_from_the_words_round_it(written, read):
    assert drafts.tidy(written) == read


@pytest.mark.parametrize(
    "mark",
    [
        *[
            "[cite: abc]",
            "[Source: Wikipedia]",
            "【来源：新华社】",
            "[^smith]",
            "【abc†source】",
            "[memory:3]",
            "[citation]",
        ],
        *['\ue200entity\ue202["city","Uji"]\ue201', "\\cite{smith}", "[s12ab34]", '<cite index="x7y">', "</mm:think>"],
        *["<channel|>", "[1:4]", "[1#2]", "[R1]", "</references>"],
    ],
)
def test_a_mark_that_is_not_understood_is_a_finding(mark):
    assert any("is left in the text" in each for each in faults(drafts.tidy(f"It is green{mark}. So it is [1].")))


@pytest.mark.parametrize(
    "text",
    [
        "He wrote teh [sic] in [2024], as [Figure 1] and [Table 2] show of [Python 3].",
        "- [x] Done\n- [ ] Open [Step 2] at [10:30] for [1.2.3], in [0, 1] or [1,000].",
        "On [Web 2.0], [Web3] or [S3] in [3D], press [F1]. [Result 2] of [1.0] is 10^2^ on [802.11], at [10:30].",
        "They signed it (document 1, which is lost).",
        "It has 5 m² (1) and x^2^n (see page 3) (source code) [Source code] {1, 2} [Note 1] [#1234].",
        "Use `items[1]`, ``a`[1, 2]``, `[cite: 1]` and `<think>`, with `**遮阴：**茶`.",
        "1. Run:\n\n   ```sh\n   cat <a [1, 2] https://a.example\n   ```\n2. Then:\n\n   ~~~\n   x[[1]] <b>\n   ~~~",
        "Run:\n\n    x[[1]] < y\n\n````md\n```\n[cite: 1]\n```\n<b>\n````",
        "【注意】单价*（1+税率）*数量，见【图1】和（第1步）。**遮阴**：茶树",
    ],
)
def test_ordinary_text_is_unharmed(text):
    assert drafts.read(f"# Tea\n\n{text}") == ("Tea", text)
    assert not [each for each in faults(text) if "is left" in each]


def test_an_article_can_be_about_tags():
    body = "R1 reasons between <think> and </think>, then answers [1]. The <answer> tag follows. 模型用<think>标签。"
    title, read = drafts.read(f"<think>It is about the </think> tag.</think># What <think> and `a[1]` do\n\n{body}")
    assert (title, drafts.as_read(read), faults(read)) == ("What <think> and a[1] do", body, [])


ARTICLE = "It is green [1].\n\n```sh\n# brew\ntea\n```\n\n## More\n\n```\ncup\n```"


@pytest.mark.parametrize(
    "wrapping",
    [
        "<answer>\n{}\n</answer>",
        "<answer>{}",
        "Here you are:\n<final_answer>{}</final_answer>\nAnything else?",
        '<output format="md"><article>\n{}\n</article></output>',
        "<|begin_of_box|>{}<|end_of_box|>",
        "<thought>\n# Plan\nHm [1].\n</thought>\n<response>{}</response>",
        "Sure! I wrote it.\n\n```markdown\n{}\n```\n\nI cited [1] throughout. Let me know!",
        "好的，文章如下：\n```\n{}\n```\n希望对您有帮助。",
        "Done.\n````md\n{}\n````",
        "~~~markdown\n{}\n~~~",
        "```markdown\n{}",
        "<answer>\n```markdown\n{}\n```\n</answer>",
        "Certainly! Here it is.\n\n---\n\n{}",
    ],
)
def test_the_article_is_taken_out_of_its_wrapping(wrapping):
    assert drafts.read(wrapping.format(f"# Tea\n\n{ARTICLE}")) == ("Tea", ARTICLE)


@pytest.mark.parametrize(
    "text",
    [
        "Run this:\n\n```\n# Install it.\npip install tea\n```\n\nIt takes a minute [1].",
        "```\none\n```\n\nThen [1].\n\n```\ntwo\n```",
        "A table:\n\n```markdown\n| a |\n```",
        "<answer> opens it and </answer> closes it.",
        "[Text] is a button.",
        '{"a": "<answer>b</answer>"}',
    ],
)
def test_what_is_no_wrapping_stays(text):
    assert unwrapped(text) == text
    assert drafts.as_read(drafts.read(text)[1]) == text


def test_an_answer_has_the_same_habits():
    def ask(question, *replies):
        return run_workflow(
            "ask", {"question": question}, model=replies, documents={"a.md": "Matcha is ground."}
        ).result

    search = calls_tool("library_search", query="matcha")
    label = ask("How?", search, "No.", "No.")["steps"][0]["observation"].partition("[")[2][:7]
    text = f"[cite_start]Ground [cite: {label}], fine [[{label}]]. So [citation:4]. In [1, 2] `[cite: 1]`."
    reply = f"<answer>{text}</answer>"
    assert ask("How?", search, reply, reply)["answer"] == "Ground [1], fine [1]. So [?]. In [1, 2] `[cite: 1]`."
    assert ask("Put it in <answer> tags.", "<answer>4</answer>")["answer"] == "<answer>4</answer>"


@pytest.mark.parametrize(
    ("written", "rendered", "mended"),
    [
        ("**遮阴：**茶树", "<strong>遮阴：</strong>茶树", "<strong>遮阴</strong>：茶树"),
        ("是*“玉露”*茶", "是<em>“玉露”</em>茶", "是“<em>玉露</em>”茶"),
        ("__注意:__水温", "<strong>注意:</strong>水温", "<strong>注意</strong>:水温"),
        ("**时间：**5分钟", "<strong>时间：</strong>5分钟", "<strong>时间</strong>：5分钟"),
        ("**茶（tea）**和**50%**的", "<strong>茶（tea）</strong>和<strong>50%</strong>的", None),
        ("用**`uv`**装", "用<strong><code>uv</code></strong>装", None),
        ("***好。***茶", "<em><strong>好。</strong></em>茶", "<em><strong>好</strong></em>。茶"),
        ("单价*（1+税率）*数量", "单价*（1+税率）*数量", None),
    ],
)
def test_emphasis_beside_chinese_punctuation(written, rendered, mended):
    assert to_html(written).strip() == f"<p>{rendered}</p>"
    assert PostText({"markdown": f"# 茶\n\n{written}", "sources": []}, "ref").content().strip() == f"<p>{rendered}</p>"
    assert MarkdownIt().renderInline(drafts.tidy(written)).replace(" ", "") == (mended or rendered)


BRIEF = "Link https://shop.example/tea/, www.cups.example and (https://w.example/Tea_(drink)). 链接https://c.example/a了解，https://c.example/茶。"
ALLOWED = drafts.addresses(BRIEF)


def links(reply):
    body = outside_code(drafts.tidy(reply, "", ALLOWED), lambda prose: unlinked(prose, ALLOWED))
    html = PostText({"markdown": f"# Tea\n\n{body}", "sources": []}, "ref").content()
    return [each.partition('"')[0] for each in html.split('href="')[1:]]


@pytest.mark.parametrize(
    ("written", "target"),
    [
        ('See [our `tea` shop](https://shop.example/tea "Shop").', "https://shop.example/tea/"),
        ("See https://SHOP.example/tea.", "https://shop.example/tea/"),
        ("See <https://shop.example/tea/>.", "https://shop.example/tea/"),
        ("See [the shop][a].\n\n[a]: https://shop.example/tea", "https://shop.example/tea/"),
        ("See **www.cups.example**!", "https://www.cups.example"),
        ("See [tea](https://w.example/Tea_(drink)).", "https://w.example/Tea_(drink)"),
        ("访问https://c.example/a了解更多。", "https://c.example/a"),
        ("见 https://c.example/茶。", "https://c.example/%E8%8C%B6"),
        ("见[茶](https://c.example/%E8%8C%B6)。", "https://c.example/%E8%8C%B6"),
    ],
)
def test_a_link_that_the_brief_gives_reaches_the_post(written, target):
    assert links(written) == [target]
    tidied = drafts.tidy(written, "", ALLOWED)
    assert (drafts.tidy(tidied, tidied, ALLOWED), drafts.unasked(tidied, ALLOWED)) == (tidied, [])


@pytest.mark.parametrize(
    "address",
    [
        *[
            "https://shop.example",
            "https://shop.example/tea/more",
            "https://shop.example/tea?to=x",
            "www.cups.example.org",
        ],
        *["https://www.cups.example@b.example", "https://b.example/?https://shop.example/tea/"],
    ],
)
def test_no_other_link_does(address):
    assert links(f"[a]({address}) <{address}> {address}") == []
    assert drafts.unasked(address, ALLOWED) == [address]
    assert "\\" in unlinked(address, ALLOWED)


PIECES = [*"[]()!<>`\\\n :*", "```", "    ", "[cite_start]", "<img src=x>", "(http://b)", "https://c.example/a", "\n\n"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_an_allowed_address_lets_nothing_else_through(reply):
    blocks = MarkdownIt().parse(drafts.tidy(reply, "", ALLOWED))
    tokens = [token for block in blocks for token in [block, *(block.children or [])]]
    assert not [each for each in tokens if each.type.startswith("html")]
    assert {each.attrs.get("href") or each.attrs.get("src") for each in tokens} <= {None, "https://c.example/a"}
