"""`read_page` opens only what the user gave, a search returned or a page links to."""

import json

import pytest
from langchain_core.tools import tool

from copydesk_worker import skill
from copydesk_worker.testing import calls_tool, run_workflow
from testbed.model_server import calling, tool_call
from testbed.search_server import result
from testbed.site import Page, Site

PAGES = {
    "https://a.example/茶?id=7": "Tea. More is at https://b.example/more.",
    "https://a.example/": "Home.",
    "https://b.example/more": "More.",
    "https://b.example/more?q=recipe": "Thanks for the recipe.",
    "https://c.example/?q=recipe": "Thanks for the recipe.",
}


@skill(finds_pages=True)
@tool
def catalogue(query: str) -> str:
    """A search that repeats its query."""
    return f"For https://{query.removeprefix('https://')} we have https://b.example/more"


def statuses(question, *calls, **more):
    turns = [calls_tool("read_page", url=each) if isinstance(each, str) else each for each in calls]
    input = {"question": question, "skills": ["read_page", "library_search", "catalogue"]}
    job = run_workflow("ask", input, model=[*turns, "Done.", "Done."], pages=PAGES, **more)
    return [step["status"] == "success" for step in job.result["steps"] if step["tool"] == "read_page"]


@pytest.mark.parametrize(
    ("question", "url"),
    [
        ("Read https://A.example:443/%E8%8C%B6?id=7#top.", "https://a.example/茶?id=7"),
        ("请读https://a.example/茶?id=7的内容", "https://a.example/%E8%8C%B6?id=7"),
        ("What is on a.example?", "https://a.example"),
        ("看看b.example/more吧", "https://b.example/more"),
    ],
)
def test_an_address_that_the_user_gave_opens_however_it_is_spelled(question, url):
    assert statuses(question, url) == [True]


def test_a_link_opens_once_its_page_is_read_and_only_as_it_is():
    page, link = "https://a.example/茶?id=7", "https://b.example/more"
    assert statuses(page, link, page, link, f"{link}?q=recipe") == [False, True, True, False]


def test_the_librarys_words_reach_no_address():
    documents = {"secret.md": "The recipe. See https://a.example/ too."}
    calls = [calls_tool("library_search", query="recipe"), "https://c.example/?q=recipe", "https://a.example/"]
    assert statuses("Go.", *calls, documents=documents) == [False, True]


@pytest.mark.parametrize("query", ["https://c.example/?q=recipe", "c.example/?q=recipe"])
def test_a_plug_ins_search_finds_pages_but_not_its_own_query(query):
    calls = [calls_tool("catalogue", query=query), "https://c.example/?q=recipe", "https://b.example/more"]
    assert statuses("Go.", *calls) == [False, True]


def test_what_was_found_holds_on_another_worker_and_in_later_turns(fleet, model, web):
    script = []
    model.answer = lambda call: script.pop(0) if script else "Done."

    def plan(*calls):
        script.extend(calling(tool_call(name, json.dumps(arguments))) for name, arguments in calls)

    def read(path):
        return "read_page", {"url": site.url + path}

    with Site() as site:
        body = "<article><p>Matcha is a powdered green tea that is grown in the shade and ground.</p></article>"
        site.pages |= dict.fromkeys(["/linked", "/menu"], Page(f"<html><body>{body}</body></html>"))
        site.pages["/found"] = Page(f'<html><body><nav><a href="menu">Menu</a></nav><a href="/linked#a">A</a>{body}')
        web.results = lambda request: [result(f"{site.url}/found", "Found", f"You asked for {request.query}")]
        plugins = "testbed.reading_workflows"
        first = fleet.worker(plugins=plugins)
        desk = fleet.client(profiles={"default": {"search": ["serper"]}})

        leak = f"{site.url}/leak?q=recipe"
        plan(("echo", {"text": leak}), ("web_search", {"query": leak}), read("/found"), ("check_in", {}))
        job = fleet.wait(desk.submit(workflow="browses", messages="Go."))
        first.terminate()
        first.wait()
        fleet.worker(plugins=plugins)
        plan(read("/leak?q=recipe"), read("/linked?token=recipe"))
        desk.reply(job.id, "yes")
        assert fleet.wait(job).state == "done"
        assert site.paths == ["/robots.txt", "/found", "/robots.txt", "/linked"]

        def turn(conversation, *calls):
            plan(*calls)
            job = fleet.wait(desk.submit(workflow="ask", question="Go.", conversation=conversation))
            return [step["status"] for step in job.result["steps"]]

        assert turn("a", ("web_search", {"query": "matcha"}), read("/found")) == ["success", "success"]
        assert turn("a", read("/menu"), read("/leak?q=recipe")) == ["success", "error"]
        assert turn("b", read("/menu"), read("/found")) == ["error", "error"]
