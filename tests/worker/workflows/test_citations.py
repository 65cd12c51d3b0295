"""A number cites a source, and a claim names its exact passages."""

import json

import pytest

from copydesk_worker.workflows.article import checks, drafts
from copydesk_worker.workflows.article.checks import proofs
from testbed.offline_team import citing, post_of, write
from testbed.team import padded, sentences

GUIDE = (
    "# A guide to matcha\n\n## Shade\n\nThe bushes stand under reeds for 20 days.\n\n"
    "## Mill\n\nThe leaf goes between granite stones.\n\n## Bowl\n\nIt is whisked with bamboo."
)
DOCUMENTS = {"guide.md": GUIDE, "shop.md": "# Buying matcha\n\nTins keep matcha fresh."}


def quoting(**quotations):
    def answer(call):
        def verdict(sentence):
            return next((f"supported: {said}" for word, said in quotations.items() if word in sentence), "no_claim")

        return json.dumps({number: verdict(sentence) for number, sentence in sentences(call).items()})

    return answer


def test_passages_of_one_source_share_its_number_and_each_claim_names_its_own():
    draft = padded(
        citing("# 抹茶\n\nKeep it shut [fresh]. It is milled by stones [granite]. It is covered by reeds [granite].")
    )
    reviewer = quoting(shut="Tins keep", milled="between GRANITE stones", covered="“stand under reeds”")
    result = write(documents=DOCUMENTS, writer=[draft], reviewer=[reviewer]).result
    assert [(each["number"], each["text"][:8]) for each in result["sources"]] == [
        (1, "Tins kee"),
        (2, "The bush"),
        (2, "The leaf"),
    ]
    claims = result["review"]["claims"][:3]
    assert [(each["passages"], each["evidence"]) for each in claims] == [([1], [0]), ([2], [2]), ([2], [1])]
    assert result["markdown"].endswith("## References\n\n[1] Buying matcha\n\n[2] A guide to matcha\n")


def test_words_from_another_source_than_the_cited_one_are_no_support():
    draft = padded(citing("# Matcha\n\nIt is milled [fresh]."))
    job = write(
        documents=DOCUMENTS, writer=[draft], reviewer=[quoting(milled="between granite stones")], checker=["{}"]
    )
    assert job.result["review"]["findings"] == [
        "“It is milled.” It rests on [A guide to matcha], and does not cite that."
    ]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Do this [1]:\n\n1. Sift.\n2. Whisk [2].\n3. Pour.", [(1, True), (1, True), (2, True), (1, True)]),
        ("用料如下[1]：\n\n| 料 | 量 |\n|---|---|\n| 盐 | 2 克 |", [(1, True), (1, True)]),
        ("Run this [1]:\n\n```\nx\n```\n\nThen wait.", [(1, True), (1, False)]),
        ("Do this [1]:\n\n1. Sift. It helps [2].", [(1, True), (1, False), (2, True)]),
        ("- Sift.\n- Whisk [2].", [(2, False), (2, True)]),
        ("It is so [1].\n\nIt is dear.", [(1, True), (None, False)]),
        ("Do this [1]:\n\n## Next\n\n- Sift.", [(1, True), (None, False)]),
    ],
)
def test_a_run_of_steps_is_cited_once(body, expected):
    assert [(next(iter(each.cites), None), each.own) for each in checks.split(body)] == expected


def test_a_figure_in_a_step_is_checked_against_the_citation_of_its_list():
    draft = padded(
        citing("# Matcha\n\nGrow it so [reeds]:\n\n1. Leave it under reeds for 20 days.\n2. Leave it for 90 days.")
    )
    (finding,) = write(documents=DOCUMENTS, writer=[draft], reviewer=[quoting(reeds="under reeds")]).result["review"][
        "findings"
    ]
    assert finding == '“Leave it for 90 days.” The number "90" is not in source 1.'


@pytest.mark.parametrize(
    ("quotation", "text", "marked"),
    [
        ("run uv sync first", "Then **run** `uv sync`, first.", ["run** `uv sync`, first"]),
        ("see the docs for more", "Do see the [docs](https://x.example/a) for more.", None),
        ("煮15分钟 … 血腥", "冷水锅中煮 15 分钟去掉血腥。", ["煮 15 分钟", "血腥"]),
        ("cafe is open", "The Café[3] is open.", ["Café[3] is open"]),
        ("stone", "Millstones turn.", []),
        ("in the", "It grows in the shade.", []),
        ("…", "Anything.", []),
    ],
)
def test_a_quotation_is_found_whatever_its_markup(quotation, text, marked):
    found = [text[each.start : each.end] for each in proofs.found(quotation, {1: text})]
    assert found == (["see the [docs](https://x.example/a) for more"] if marked is None else marked)


@pytest.mark.parametrize(("style", "linked"), [("links", True), ("none", False)])
def test_a_finished_article_has_the_profiles_style_and_a_held_one_its_numbers(style, linked):
    options = {
        "documents": {},
        "pages": {"https://tea.example/mill": "Matcha is ground between granite stones."},
        "writer": [padded("# Matcha\n\nIt is milled [1].")],
        "profile": {"citations": style},
    }
    assert "milled [1]." in write(**options).result["markdown"]
    result = write([("approve", "")], **options).result
    for text in (result["markdown"], post_of(result)["content"]):
        assert ("[1]" in text, "References" in text, "https://tea.example/mill" in text) == (False, False, linked)
    claim = result["review"]["claims"][0]
    assert result["markdown"][claim["start"] : claim["end"]].startswith("It is milled")


def test_a_colon_after_a_citation_is_escaped_only_where_it_would_define_a_link():
    text = "Run `it` [1]:\n\n- [2]: shop\n\n```\n[3]: x\n```"
    assert drafts.tidy(drafts.tidy(text)) == text.replace("[2]:", "[2]\\:")


@pytest.mark.parametrize(
    ("name", "opening", "entry"),
    [
        ("遮阴.md", "# 遮阴", "遮阴"),
        ("tools.md", "# mill_tool", "mill\\_tool"),
        ("遮阴.md", "# 遮阴\n\n## 方法", "遮阴"),
        ("tools.md", "# mill_tool\n\n## Use", "mill\\_tool"),
        ("遮阴.md", "## 方法\n\n### 竹帘", "方法"),
        ("遮阴.md", "Matcha first.\n\n# 遮阴", "Internal document"),
        ("notes.md", "# notes.md", "Internal document"),
    ],
)
def test_a_title_like_a_files_name_counts_only_if_the_document_opens_with_it(name, opening, entry):
    documents = {name: f"{opening}\n\nMatcha is ground between stones."}
    result = write(documents=documents, writer=[padded("# Matcha\n\nMatcha is ground [1].")]).result
    assert result["markdown"].endswith(f"\n[1] {entry}\n")


def test_citations_that_stand_together_are_in_order_on_the_page():
    documents = {"a.md": "# Mills\n\nMatcha is ground between stones.", "b.md": "# Stones\n\nMatcha is ground slowly."}
    draft = padded("# Matcha\n\nMatcha is ground [2]. It is ground slowly between stones [1][2], as in `x[2][1]`.")
    markdown = write(documents=documents, writer=[draft]).result["markdown"]
    assert "Matcha is ground [1]. It is ground slowly between stones [1][2], as in `x[2][1]`." in markdown
