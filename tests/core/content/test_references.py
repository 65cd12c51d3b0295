import pytest

from copydesk_core.content.references import entries
from copydesk_core.content.rendering import page
from copydesk_core.content.results import as_markdown, as_read, dossier
from copydesk_core.content.sources import PrivateNames
from copydesk_core.jobs.records import Job, State


def read_back(desk, workflow, result):
    return Job(
        **as_read(dict(desk.submit(topic="Tea")) | {"workflow": workflow, "state": State.DONE, "result": result})
    )


def source(name, title, number=1):
    return {"number": number, "id": 1, "kind": "library", "source": name, "title": title, "text": "A raw note."}


def test_a_document_is_named_by_its_declared_title_alone(desk):
    declared = [("tea/matcha.md", "Matcha"), ("a.pdf", "Node.js and TCP/IP"), ("http://wiki/a", "抹茶手册")]
    undeclared = [
        ("plans/q3_plan v2.txt", "q3 plan v2"),
        ("客户名单.docx", "客户名单"),
        ("a.pdf", "Microsoft PowerPoint - Pricing"),
        ("a.pdf", "Draft of pricing.docx (final)"),
        ("a.pdf", "报价.xlsx的副本"),
        ("a.pdf", r"C:\Users\ann\pricing"),
        ("a.pdf", "/home/ann/pricing"),
        ("a.pdf", "pricing_v3_final"),
        ("http://wiki.corp/", "Home - wiki.corp"),
        ("http://wiki/%E6%8A%A5%E4%BB%B7?a=1", "报价"),
    ]
    for name, title in declared + undeclared:
        job = read_back(desk, "ask", {"answer": "Yes [1].", "sources": [source(name, title)]})
        assert as_markdown(job) == f"Yes [1].\n\n[1] {title if (name, title) in declared else 'Internal document'}\n"


@pytest.mark.parametrize(
    ("workflow", "start"), [("article", "# Tea\n\nA [1][2].\n\n## References"), ("chart", "# Tea\n\n| 1 [1] | 2 [2] |")]
)
def test_a_stored_result_is_read_without_its_passages_and_the_evidence_page_keeps_them(desk, workflow, start):
    address = "https://me:pw@tea.example/a?token=abc123&page=2"
    sources = [source("q3.md", "Plan"), source("q3.md", "Plan", 2), source(address, "Shop", 3)]
    listed = "[1] Plan (q3.md)\n\n> A raw note.\n\n[2] Plan (q3.md)\n\n> A raw note.\n\n"
    job = read_back(desk, workflow, {"markdown": f"{start}\n\n{listed}[3] [Shop]({address})\n", "sources": sources})
    assert job.result["markdown"] == f"{start}\n\n[1] Plan (also [2])\n\n[3] Shop\n"
    assert job.result["sources"][2]["source"] == "https://tea.example/a?page=2"
    assert Job(**as_read(dict(job))) == job
    assert ("A raw note." in page(job), "q3.md" in page(job)) == (True, True)


@pytest.mark.parametrize("heading", ["", "\n\n## Further reading", "\n\n**延伸阅读**"])
@pytest.mark.parametrize("ending", ["", "\n\n## About\n\nThanks."])
def test_a_list_that_an_edit_left_in_a_stored_text_goes_too(desk, heading, ending):
    """0.1.0 took a list whose heading was changed for the editor's text, and built another below it."""
    sources = [source("q3_a.md", "Plan"), source("https://tea.example/", "Shop", 2)]
    listed = "\n\n[1] Plan (q3\\_a.md)\n\n> A raw note.\n\n[2] [Shop](https://tea.example/)"
    markdown = f"# Tea\n\nAll is well [1][2].{heading}{listed}{ending}\n\n## References{listed}\n"
    said = [each for each in ("All is well", "A raw note.", "Thanks.") if each in markdown]
    claims = [{"text": each, "start": markdown.index(each), "end": markdown.index(each) + len(each)} for each in said]
    result = read_back(desk, "article", {"markdown": markdown, "sources": sources, "review": {"claims": claims}}).result
    built = "## References\n\n[1] Plan\n\n[2] [Shop](https://tea.example/). tea.example\n"
    assert result["markdown"] == f"# Tea\n\nAll is well [1][2].{ending}\n\n{built}"
    said.remove("A raw note.")
    assert [result["markdown"][each["start"] : each["end"]] for each in result["review"]["claims"]] == said


PAGE = source("https://tea.example/a", "Matcha") | {"kind": "page", "publisher": "Tea Co", "date": "2024-03-05"}
LINK = "[Matcha](https://tea.example/a)"


@pytest.mark.parametrize(
    ("language", "changes", "entry"),
    [
        ("en", {}, f"{LINK}. Tea Co, March 5, 2024"),
        ("en-GB", {}, f"{LINK}. Tea Co, 5 March 2024"),
        ("zh", {"publisher": "茶报"}, f"{LINK}，茶报，2024年3月5日"),
        ("zh-TW", {"date": "2024-03", "publisher": ""}, f"{LINK}，tea.example，2024年3月"),
        ("no such language", {"date": "2024"}, f"{LINK}. Tea Co, 2024"),
        (None, {"title": "Why?", "date": "2024-03"}, "[Why?](https://tea.example/a) Tea Co, March 2024"),
        (None, {"title": "Matcha - Tea Co", "date": ""}, "[Matcha - Tea Co](https://tea.example/a)"),
        (None, {"publisher": "<b>[x](y)", "date": "*soon*"}, rf"{LINK}. &lt;b>\[x\](y), \*soon\*"),
        (None, {"source": "a.md", "address": "https://acme.example/wiki/1"}, "Matcha. Tea Co, March 5, 2024"),
        (None, {"source": "http://wiki.corp/a", "publisher": "wiki.corp"}, "Matcha. March 5, 2024"),
        (None, {"source": "a.html", "address": "http://wiki.corp/", "publisher": "wiki.corp"}, "Matcha. March 5, 2024"),
        (None, {"source": "a.md", "title": "Using `pip` or `uv`", "date": ""}, "Using pip or uv. Tea Co"),
        (None, {"kind": "tool", "title": "", "publisher": "", "date": ""}, "Internal document"),
    ],
)
def test_a_source_has_one_entry_with_what_its_reader_may_know(language, changes, entry):
    passages = [PAGE | changes, PAGE | changes | {"text": "More."}]
    assert entries(passages, language) == [f"[1] {entry}"]


def test_a_tools_name_is_private_unless_it_is_a_word():
    names = PrivateNames([source(f"{name} (call 1)", "") | {"kind": "tool"} for name in ("crm_lookup", "weather")])
    assert names.hidden("By crm_lookup, the weather is fine.", "X") == "By X, the weather is fine."


def test_the_evidence_page_has_a_claims_own_passages_and_all_of_a_source_under_its_number(desk):
    sources = [PAGE | {"text": text} for text in ("First.", "Second.")]
    claim = {"text": "Yes.", "passages": [1], "verdict": "supported", "reason": "", "start": 0, "end": 0}
    review = {"claims": [claim | {"evidence": [1]}, claim], "notes": []}
    html = page(read_back(desk, "article", {"markdown": "Yes [1].", "sources": sources, "review": review}))
    assert (html.count("First."), html.count("Second."), html.count('id="passage-1"')) == (2, 3, 1)


@pytest.mark.parametrize("more", [{"outline": []}, {"review": None}])
def test_a_dossier_is_read_without_credentials(desk, more):
    documents = [{"source": "https://me:pw@tea.example/a?token=abc123", "title": "A", "passages": 2, "given": 0}]
    given = {"tokens": 0, "limit": 500, "limited_by": "tpm", "documents": documents}
    job = read_back(desk, "article", {"title": "Tea", "markdown": "Tea.", "dossier": given} | more)
    assert dossier(job)["documents"][0]["source"] == "https://tea.example/a"
    assert dossier(read_back(desk, "article", {"markdown": "Tea.", "dossier": {"documents": 3}} | more)) is None
