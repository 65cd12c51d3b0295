import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from copydesk_worker.workflows.article import drafts
from copydesk_worker.workflows.article.references import References

PASSAGES = [
    {"id": n, "kind": "library", "source": f"{n}.md", "title": f"Title {n}", "text": f"Text {n}."} for n in (1, 2, 3)
]
read = drafts.read


def article(reply, passages=PASSAGES, language="en"):
    title, body = read(reply)
    return References(body, passages, used=()).article(title or "Topic", language, [])[0]


@pytest.mark.parametrize(
    ("written", "body"),
    [
        ("A [1, 3].", "A [1][3]."),
        ("A [1-3].", "A [1][2][3]."),
        ("茶【2】，叶［1，3］。", "茶[2]，叶[1][3]。"),
        ("A[^2].", "A[2]."),
        ("A [Passage 1]. B [1, 2, and 9]. C 【2†source】. D [ 7 ].", "A [1]. B [1][2][9]. C [2]. D [7]."),
        ("[1]: the first source says so.\n[2]: https://example.invalid", "[1]\\: the first source says so."),
        ("A [1].\n\n**References**\n" + "[1] Smith, J. 2020. Tea. Journal 12.\n" * 40 + "Hope this helps!", "A [1]."),
        ("A [1].\n\n## Sources\n\n- Smith (2020) [1]\n\n## Tips\nB [2].", "A [1].\n\n## Tips\nB [2]."),
        ("A [1](https://example.invalid) and [tea](https://example.invalid).", "A [1] and tea."),
        ("In [1995] `items[7]` was <b>new</b> [1].", "In [1995] `items[7]` was &lt;b>new&lt;/b> [1]."),
        ("A [1].\n\n## References\n\n[1] Invented, 2020\n2. More", "A [1]."),
        ("A [1].\n\n## Sources\n\nMost come from Uji [2].", "A [1].\n\n## Sources\n\nMost come from Uji [2]."),
    ],
)
def test_citations_take_one_form_and_links_go(written, body):
    assert read(f"# Tea\n\n{written}") == ("Tea", body)


@pytest.mark.parametrize(
    ("reply", "title"),
    [
        ("```markdown\n# Tea\nA [1].\n```", "Tea"),
        ("Here is the article:\n\n# Tea\nA [1].", "Tea"),
        ("A [1].", ""),
        ("# Tea <img src=x> [2]\nA [1].", "Tea"),
    ],
)
def test_the_article_is_found_in_its_wrapping(reply, title):
    assert read(reply) == (title, "A [1].")


@pytest.mark.parametrize(
    ("body", "new", "expected"),
    [
        ("A. Old. B.", "New\n[1].", "A. New [1]. B."),
        ("A. Old. B.", "", "A. B."),
        ("A. Old.\n\nB.", "", "A.\n\nB."),
        ("A.\n\nOld.\n\nB.", "", "A.\n\nB."),
        ("- A.\n- Old.\n- B.", "", "- A.\n- B."),
        ("1. Old. B.", " ", "1. B."),
    ],
)
def test_a_sentence_is_replaced_or_taken_out_cleanly(body, new, expected):
    start = body.index("Old.")
    assert drafts.replace(body, start, start + 4, new) == expected


def test_references_follow_the_order_of_use_and_a_citation_to_nothing_is_marked():
    body = "A [3]. B [9]. C [1][3]. `x[2]`"
    assert article(body) == (
        "# Topic\n\nA [1]. B [?]. C [1][2]. `x[2]`\n\n## References\n\n[1] Title 3\n\n[2] Title 1\n"
    )
    references = References(body, PASSAGES, used=())
    assert [(source["number"], source["id"]) for source in references.sources] == [(1, 3), (2, 1)]
    assert references.reworded("3 is not in [3], or in passages 1 and 3.") == "3 is not in [1], or in passages 2 and 1."


def test_a_page_is_linked_and_a_snippet_is_marked_in_the_articles_language():
    page = {"id": None, "kind": "snippet", "source": "https://tea.example/茶 (a)>", "title": "[茶](x)", "text": "茶。"}
    assert article("抹茶是一种绿茶[1]。", [page], "zh").endswith(
        "## 参考资料\n\n[1] [\\[茶\\](x)](https://tea.example/%E8%8C%B6%20%28a%29%3E)"
        "，tea.example (仅为搜索摘要，未能读取原网页)\n"
    )


MARKUP = st.lists(
    st.sampled_from([*"[]()!<>`\\\n :#1", "```", "[1]", "<img src=x>", "[a](b)", "[a]: http://b", "<http://a>", "\n\n"])
).map("".join)


@given(reply=MARKUP, source=MARKUP)
def test_neither_a_model_nor_a_source_can_put_html_or_a_link_in_an_article(reply, source):
    passage = {"id": 1, "kind": "library", "source": source, "title": source, "text": source}
    blocks = MarkdownIt().parse(article(f"{reply} [1]", [passage]))
    kinds = {token.type for block in blocks for token in [block, *(block.children or [])]}
    assert not kinds & {"html_block", "html_inline", "link_open", "image"}
