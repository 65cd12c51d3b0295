import pytest

from copydesk_core.content import references
from copydesk_core.content.citations import restyled
from copydesk_core.content.rendering.posts import PostText


def source(number, address, title, **more):
    kind = "page" if "://" in address else "library"
    return {"number": number, "id": None, "kind": kind, "source": address, "title": title, "text": "Tea.", **more}


SOURCES = [
    source(1, "https://tea.org/a", "All about matcha", publisher="Tea Board"),
    source(1, "https://tea.org/a", "All about matcha", publisher="Tea Board"),
    source(2, "https://www.cups.com/b", "Cups | The best shop for cups in the whole wide world since 1900"),
    source(3, "notes/secret.md", "Our notes"),
]
BOARD, CUPS = "[Tea Board](https://tea.org/a)", "[Cups](https://www.cups.com/b)"


def article(*sentences, between=" ", language="en"):
    text = f"# Tea\n\n{between.join(sentences)}"
    claims = [{"text": each, "start": text.index(each), "end": text.index(each) + len(each)} for each in sentences]
    markdown = references.joined(text, ["## References", *references.entries(SOURCES)])
    return {
        "title": "Tea",
        "markdown": markdown,
        "language": language,
        "sources": SOURCES,
        "review": {"claims": claims},
    }


@pytest.mark.parametrize(
    ("style", "between", "written", "expected"),
    [
        ("links", " ", ["A [1].", "B [1][2].", "C [3]."], [f"A ({BOARD}).", f"B ({CUPS}).", "C."]),
        ("links", "\n\n", ["A. [1]", "B ([1], [2])."], [f"A ({BOARD}).", f"B ({BOARD}; {CUPS})."]),
        ("links", "\n\n", ["1. A [1].", "2. B [1]."], [f"1. A ({BOARD}).", "2. B."]),
        ("links", "", ["绿茶[1][2]。", "红茶。[1]", "白茶[3]。"], [f"绿茶（{BOARD}、{CUPS}）。", "红茶。", "白茶。"]),
        (
            "links",
            " ",
            ["According to [1], A.", "In the U.S.[2]"],
            [f"According to {BOARD}, A.", f"In the U.S. ({CUPS})"],
        ),
        (
            "none",
            " ",
            ["According to [1], A [2].", "B [?] `x[1]` [7]."],
            ["According to Tea Board, A.", "B `x[1]` [7]."],
        ),
        ("none", "\n", ["[1] Boil [2].", "[2] Pour.[1]"], ["[1] Boil.", "[2] Pour."]),
    ],
)
def test_marks_give_way_and_claims_move_along(style, between, written, expected):
    result = restyled(article(*written, between=between), style)
    assert result["markdown"] == f"# Tea\n\n{between.join(expected)}\n"
    assert [result["markdown"][each["start"] : each["end"]] for each in result["review"]["claims"]] == expected
    assert (result["sources"], result["citations"]) == (SOURCES, style)
    assert restyled(result, style) == result


def test_a_numbered_article_stays_as_it_is():
    assert restyled(article("A [1]."), "numbered") == article("A [1].")


def post(style):
    return PostText(restyled(article("A [1].", "B [3]."), style), "ref").content()


def test_a_post_has_a_list_only_if_it_is_numbered():
    assert post("none") == "<p>A. B.</p>\n"
    assert post("links") == '<p>A (<a href="https://tea.org/a" rel="noopener noreferrer">Tea Board</a>). B.</p>\n'
    assert post("numbered").count('<p id="ref') == 2


def test_claims_that_are_listed_after_the_sentences_move_too():
    code = "```\ncups[1]\n```"
    given = article("It is green [1].", "Cups", code, "It is hot [2].", between="\n\n")
    claims = given["review"]["claims"]
    given["review"]["claims"] = [claims[0], claims[3], {"text": "Tea", "start": 2, "end": 5}, *claims[1:3]]
    result = restyled(given, "none")
    said = [result["markdown"][each["start"] : each["end"]] for each in result["review"]["claims"]]
    assert said == ["It is green.", "It is hot.", "Tea", "Cups", code]
