"""What a workflow reads of whole documents and pages, on a worker and with no server."""

from langgraph.graph import StateGraph
from psycopg.types.json import Json

from copydesk_core.library.citable import of_document, of_hit
from copydesk_worker import workflow
from copydesk_worker.outbound.single_flight import cache_key
from copydesk_worker.testing import run_workflow
from testbed.documents import folder, html
from testbed.site import Page, Site


@workflow("whole_documents")
def whole_documents(kit):
    async def read(state):
        if "url" in state:
            return {"read": of_document(await kit.research.read(state["url"]), "page")}
        hits = await kit.library.passages(["b.md", "gone.md", "a.md"], 2) + await kit.library.passages([], 2)
        return {"read": [of_hit(hit) for hit in hits]}

    return StateGraph(dict).add_node(read).set_entry_point("read").compile()


FILES = {"a_md": "---\ndate: 2024-03-05\npublisher: Tea Co\n---\n# A\nOne.\n# B\nTwo.\n# C\nThree.", "b_md": "Four."}
READ = [
    ("b.md", 1, None, "Four.", None, None),
    ("a.md", 1, "A", "One.", "2024-03-05", "Tea Co"),
    ("a.md", 2, "B", "Two.", "2024-03-05", "Tea Co"),
]


def facts(job):
    return [
        tuple(map(each.get, ("source", "position", "heading", "text", "date", "publisher")))
        for each in job.result["read"]
    ]


def test_with_no_server():
    documents = {name.replace("_", "."): text for name, text in FILES.items()}
    assert facts(run_workflow("whole_documents", {"go": 1}, documents=documents)) == READ


def test_on_a_worker_and_through_the_web_cache(fleet):
    def read(**input):
        return facts(fleet.wait(fleet.submit(workflow="whole_documents", **input)))

    fleet.desk.library.add(folder(**FILES))
    fleet.worker(plugins=__name__, allow_hosts="127.0.0.1")
    assert read(go=1) == READ

    head = '<meta name="date" content="2024-03-05"><meta property="og:site_name" content="Tea Co">'
    text = "Matcha is ground by stone from shaded leaves, at thirty grams an hour."
    with Site() as site:
        new, old = f"{site.url}/new", f"{site.url}/old"
        site.pages["/new"] = Page(html("Matcha", f"<p>{text}</p>", head))
        assert read(url=new) == read(url=new) == [(new, 1, "Matcha", text, "2024-03-05", "Tea Co")]
        undated = Json({"source": old, "title": "Old", "passages": [["", "Tea."]], "links": {}, "private": True})
        fleet.sql("insert into web_cache values (%s, %s)", cache_key("document", old, None, ["127.0.0.1"]), undated)
        assert read(url=old) == [(old, 1, None, "Tea.", None, None)]
        assert site.paths == ["/robots.txt", "/new"]
