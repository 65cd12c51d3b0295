"""Credentials in an address serve the request, and are found nowhere else. Every secret here has `s3cr3t` in it."""

import base64
import json
import re

import pytest
from langchain_core.runnables import RunnableLambda

from copydesk import BadInput, Client
from copydesk_core.net.redaction import Redactor
from copydesk_worker import workflow
from copydesk_worker.context import Wait
from copydesk_worker.runtime import outcomes
from copydesk_worker.testing import run_workflow
from testbed.api import Api
from testbed.leaks import columns_holding
from testbed.model_server import calling, tool_call
from testbed.receiver import Receiver
from testbed.search_server import result
from testbed.site import Page, Site, redirect
from testbed.team import padded, team
from testbed.waiting import until
from tests.producer.web.console.conftest import Editor

SECRET = "s3cr3t"
LOGIN = "Basic " + base64.b64encode(b"me:pw-s3cr3t").decode()
# What the requests need, and nothing shows.
KEPT = {"jobs.input", "jobs.metadata", "jobs.callback_url", "batches.callback_url", "callbacks.url"}


def page(title, more=""):
    text = f"<p>Matcha grows in the shade. {more}</p><h2>Grinding</h2><p>Matcha is ground between stones.</p>"
    return Page(f"<html><head><title>{title}</title></head><body><article>{text * 2}</article></body></html>")


def with_login(answer):
    return lambda request: answer if request.headers.get("Authorization") == LOGIN else Page(status=401)


@pytest.fixture
def wiki():
    with Site() as site:
        site.login = site.url.replace("://", "://me:pw-s3cr3t@")
        site.private, site.shown = f"{site.login}/page?id=7&token=tk-s3cr3t", f"{site.url}/page?id=7"
        more = 'Your token is tk-s3cr3t. See <a href="/next">the next page</a> or <a href="/f?t=tk-s3cr3t">this</a>.'
        site.pages["/page?id=7&token=tk-s3cr3t"] = with_login(page("Wiki", more))
        site.pages["/next"] = with_login(page("Next"))
        yield site


def test_a_sheet_with_credentials_is_written_exported_and_known_again(fleet, model, web, wiki, tmp_path):
    model.answer = team(writer=[padded("# Matcha\n\nMatcha is ground between stones [1].")])
    signed = "/file%2Fa?v=%7E1&X-Amz-Date=1&X-Amz-Signature=a%2Fs3cr3t"
    wiki.pages["/moved"] = with_login(redirect(f"{wiki.url}/there"))
    wiki.pages["/there"] = with_login(redirect(signed))
    wiki.pages[signed] = page("File")
    (tmp_path / "copydesk.toml").write_text("[profiles.default]\nwords = 120\n")
    fleet.worker()
    api = Api(fleet)
    with Receiver() as receiver:
        hook = receiver.url.replace("://", "://me:pw-s3cr3t@") + "/hook?token=tk-s3cr3t"
        (tmp_path / "plan.csv").write_text(
            "topic,sources,instructions,callback_url,ticket\n"
            f"Matcha {wiki.private},{wiki.private}; {wiki.login}/gone,Keep to {wiki.private}.,{hook},{wiki.private}\n"
            f"Moved,{wiki.login}/moved,,,\n"
            f"Gone,{wiki.login}/gone?sig=s3cr3t,,,\n"
        )
        fleet.run("submit", "plan.csv", "--dry-run", "--json")
        fleet.run("submit", "plan.csv", "--callback-url", hook)
        (batch,) = fleet.desk.status().batches
        first, moved, gone = fleet.desk.results(fleet.wait(batch).id)
        until(lambda: len(receiver.accepted) == 2)
    assert [first.state, moved.state, gone.state] == ["done", "done", "failed"]
    assert {(each.path, each.headers["Authorization"]) for each in receiver.requests} == {
        ("/hook?token=tk-s3cr3t", LOGIN)
    }
    shown = [model.calls, [each.body for each in receiver.requests], first, moved, gone]
    for format in ("csv", "jsonl"):
        assert fleet.run("export", batch.id, "-o", f"out.{format}").returncode == 0
        shown.append((tmp_path / f"out.{format}").read_text())
    for format in ("html", "md"):
        fleet.run("export", batch.id, "--format", format, "-o", "out/")
        shown += [(file.name, file.read_text()) for file in (tmp_path / "out").glob(f"*.{format}")]
    assert len(shown) > 10
    editor = Editor(api, "editor")
    shown += map(editor.read, ["/", "/jobs", f"/batches/{batch.id}", f"/jobs/{first.id}", f"/jobs/{gone.id}"])
    shown += [api.get(path).raise_for_status().text for path in ("/v1/jobs", f"/v1/jobs/{gone.id}/events")]
    shown += [(each.out, each.log) for each in fleet.commands]
    assert re.findall(f".{{0,80}}{SECRET}", repr(shown)) == []
    assert columns_holding(fleet, SECRET) == KEPT
    assert first.input["sources"] == [wiki.shown, f"{wiki.url}/gone"]
    assert {(each["source"], each["private"]) for each in first.result["sources"]} == {(wiki.shown, True)}

    (tmp_path / "renewed.csv").write_text((tmp_path / "plan.csv").read_text().replace("tk-s3cr3t", "renewed"))
    for sheet in ("plan.csv", "out.csv", "renewed.csv"):
        planned = fleet.run("submit", sheet, "--dry-run", "--json").json()
        assert [row["action"] for row in planned] == ["known", "known", "queue"], sheet

    without = fleet.wait(fleet.desk.submit(topic="Matcha", sources=[wiki.shown]))
    assert (without.state, without.error.code) == ("failed", "no_sources")


def test_an_editors_note_loses_its_credentials(fleet, model, web, wiki):
    model.answer = team(writer=[padded("# Matcha\n\nMatcha is ground between stones [1].")])
    fleet.worker()
    desk = fleet.client(profiles={"default": {"words": 120, "hold": "all"}})
    job = fleet.wait(desk.submit(topic="Matcha", sources=[wiki.private]))
    desk.revise(job.id, f"Compare {wiki.login}/next and wiki.example/old?token=s3cr3t.")
    job = fleet.wait(job)
    desk.reject(job.id, f"It differs from {wiki.private}.")
    assert f"Compare {wiki.url}/next and wiki.example/old." in repr(model.calls)
    assert [each.data["note"] for each in desk.events(job.id) if each.kind == "decision"] == [
        f"Compare {wiki.url}/next and wiki.example/old.",
        f"It differs from {wiki.shown}.",
    ]
    assert SECRET not in repr([model.calls, job, fleet.commands[0].log])
    assert columns_holding(fleet, SECRET) == {"jobs.input", "jobs.past_replies"}


def test_the_message_of_a_waiting_job_loses_its_secrets():
    wait = Wait("site", code="site_unavailable", message="https://me:s3cr3t@blog/?token=s3cr3t refused the key tulip")
    stored = outcomes.waiting(wait).redacted(Redactor(["tulip"])).params["error"].obj
    assert stored["message"] == "https://blog/ refused the key [key]"


def test_ask_and_a_plug_in_read_with_credentials_that_they_never_see(fleet, model, web, wiki):
    def assistant(call):
        last = call.body["messages"][-1]
        if last["role"] == "tool":
            if link := re.search(r"the next page: (\S+)", last["content"]):
                return calling(tool_call("read_page", json.dumps({"url": link[1]})))
            if found := re.search(r"Signed \((\S+)\)", last["content"]):
                return calling(tool_call("read_page", json.dumps({"url": found[1]})))
            return "Read."
        if "Search" in last["content"]:
            return calling(tool_call("web_search", '{"query": "matcha"}'))
        return calling(tool_call("read_page", json.dumps({"url": wiki.shown})))

    model.answer = assistant
    wiki.pages["/found?sig=s3cr3t"] = page("Found")
    web.results = [result(f"{wiki.url}/found?sig=s3cr3t", "Signed", "A file.")]
    fleet.worker(plugins="testbed.reading_workflows")
    desk = fleet.client(profiles={"default": {"search": ["serper"]}})

    def titles(question, **fields):
        job = fleet.wait(desk.submit(workflow="ask", question=question, **fields))
        return [step["observation"].split()[1] for step in job.result["steps"]]

    assert titles(f"请总结{wiki.private}的内容", conversation="a") == ["Wiki", "Next"]
    assert titles("Read it once more.", conversation="a") == ["Wiki", "Next"]
    assert titles(f"Read {wiki.shown}.", conversation="b") == ["Cannot"]
    assert titles("Search.") == ["Signed", "Found"]

    job = fleet.wait(desk.submit(workflow="fetches", url=wiki.private))
    wiki.pages["/other?key=Ab1-s3cr3t"] = page("Other")
    for reply in (f"{wiki.url}/other?key=Ab1-s3cr3t", "yes"):
        desk.reply(job.id, reply)
        job = fleet.wait(job)
    assert job.result == {"url": f"{wiki.url}/other", "texts": ["Wiki", "200", "Other"]}
    assert SECRET not in repr([model.calls, list(desk.jobs()), fleet.commands[0].log])
    assert columns_holding(fleet, SECRET) == {"jobs.input", "jobs.past_replies"}


@workflow("quotes_its_address")
def quotes_its_address(kit):
    """As a graph does that resumes from a checkpoint of version 0.1.0."""

    async def node(input):
        url = kit.with_credentials(input["url"])
        parts = [{"type": "text", "text": f"See {url}."}, {"type": "image_url", "image_url": {"url": url}}]
        return (await kit.model().ainvoke([("system", url), ("user", parts)])).text

    return RunnableLambda(node)


def test_a_prompt_loses_the_jobs_credentials_but_a_picture_is_fetched_with_them():
    url = "https://a.example/tea.png?sig=s3cr3t"
    system, user = run_workflow("quotes_its_address", {"url": url}, model=["Tea."]).requests[0]["messages"]
    text, picture = user["content"]
    assert (system["content"], text["text"]) == ("https://a.example/tea.png", "See https://a.example/tea.png.")
    assert picture["image_url"] == {"url": url}


def test_the_library_names_a_page_without_its_credentials(database_url, wiki):
    wiki.pages["/page?id=7&token=renewed"] = page("Renewed")
    wiki.pages |= {f"/get?token={name}-s3cr3t": page(name) for name in "AB"}
    with Client(database_url=database_url, allow_hosts=["127.0.0.1"]) as desk:
        library = desk.library
        report = library.add(wiki.private, f"{wiki.login}/gone")
        assert report.left_out == [f"Cannot read {wiki.url}/gone: the site answered HTTP 404."]
        assert SECRET not in repr([library.list(), library.search("token")])
        library.add(f"{wiki.shown}&token=renewed", *(f"{wiki.url}/get?token={name}-s3cr3t" for name in "AB"))
        assert {each.source: each.title for each in library.list()} == {
            wiki.shown: "Renewed",
            f"{wiki.url}/get": "A",
            f"{wiki.url}/get#2": "B",
        }
        assert {hit.private for hit in library.search("matcha")} == {True}
        assert [each.source for each in library.remove(wiki.private)] == [wiki.shown]
        with pytest.raises(BadInput) as refusal:
            library.add(f"{wiki.login}/gone")
        assert SECRET not in str(refusal.value)
