import json
import shutil
import signal
from contextlib import suppress

import httpx
import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.fleet import KEY, free_port
from tests.support.model_server import refusal
from tests.support.servers import REPOSITORY
from tests.support.waiting import until


def connect(fleet, home, port):
    """A client for Flower's API, once Flower answers."""
    url = f"http://127.0.0.1:{port}"

    def answer():
        with suppress(httpx.TransportError):
            return httpx.get(url, trust_env=False)

    assert until(answer).status_code == 401
    password = (home / "flower-password").read_text().strip()
    return fleet.enter_context(httpx.Client(base_url=url, auth=("copydesk", password), trust_env=False, timeout=30))


@pytest.fixture
def flower(fleet, home):
    port = free_port()
    command = fleet.start("flower", flower_port=port)
    client = connect(fleet, home, port)
    listening = [each.laddr.ip for each in psutil.Process(command.pid).net_connections() if each.status == "LISTEN"]
    assert listening == ["127.0.0.1"]
    return client


def task_of(flower, job, state):
    def find():
        return [
            task
            for task in flower.get("/api/tasks", params={"search": job.id}).json().values()
            if task["state"] == state
        ]

    return until(find)[0]


def test_flower_shows_each_job_under_its_workflow_and_revoke_cancels_it(fleet, model, redis, flower):
    worker = fleet.worker()
    done, failed = fleet.submit(text="a private text"), fleet.submit(trouble="bug")
    assert task_of(flower, done, "SUCCESS")["name"] == "three_calls"
    assert "workflow_error" in task_of(flower, failed, "FAILURE")["exception"]
    assert "a private text" not in flower.get("/api/tasks").text

    model.hold(" two ")
    job = fleet.submit()
    until(lambda: model.steps(job)["two"])
    flower.post(
        f"/api/task/revoke/{task_of(flower, job, 'STARTED')['uuid']}", data={"terminate": "true"}
    ).raise_for_status()
    until(lambda: model.having(job.id)[-1].hung_up)
    assert fleet.desk.job(job.id).state == "cancelled"
    task_of(flower, job, "REVOKED")
    model.release()
    assert fleet.wait(fleet.desk.retry(job.id)).state == "done"

    waiting = fleet.client(profiles={"default": {"max_attempts": 100}}).submit(
        workflow="three_calls", trouble="network"
    )
    flower.post(f"/api/task/revoke/{task_of(flower, waiting, 'RETRY')['uuid']}").raise_for_status()
    assert fleet.wait(waiting).state == "cancelled"

    (name,) = until(lambda: flower.get("/api/workers", params={"refresh": "1"}).json())
    flower.post(f"/api/worker/shutdown/{name}").raise_for_status()
    assert worker.wait(60) == 0

    with redis.stopped():
        _, logged, *_ = until(lambda: fleet.commands[0].log.count("\n") > 1 and fleet.commands[0].log.splitlines())
    assert json.loads(logged)["level"] == "error"


def test_up_runs_a_worker_and_flower_and_takes_up_a_corrected_key_until_ctrl_c(embedded, model, home, left_behind):
    port, dotenv = free_port(), embedded.folder / ".env"
    del embedded.env["OPENAI_API_KEY"]
    dotenv.write_text("OPENAI_API_KEY=sk-revoked")
    answer = model.answer
    model.answer = lambda call: answer(call) if KEY in call.headers["authorization"] else refusal(401, "Bad key")
    up = embedded.start("up", "--concurrency=3", flower_port=port, api_port=free_port())
    flower = connect(embedded, home, port)
    assert [worker.concurrency for worker in until(embedded.desk.workers)] == [3]
    embedded.desk.library.add(REPOSITORY / "examples/demo/sources")
    job = embedded.desk.submit(topic="How matcha is made")
    until(lambda: embedded.desk.workers()[0].outages)
    assert "correct it in .env" in embedded.run("status").out
    dotenv.write_text(f"OPENAI_API_KEY={KEY}")
    assert (embedded.wait(job).state, task_of(flower, job, "SUCCESS")["name"]) == ("done", "article")
    assert ("Settings have changed (OPENAI_API_KEY)" in up.log, "has stopped" in up.log) == (True, False)
    embedded.desk.close()
    up.send_signal(signal.SIGINT)
    assert (up.wait(60), left_behind()) == (0, [])
    assert (home / "flower-password").read_text().strip() not in up.log


@pytest.mark.system
def test_a_browser_shows_both_workers_and_their_tasks(fleet, home, flower, tmp_path):
    workers = fleet.workers(2, concurrency=2)
    fleet.wait(fleet.submit_batch(10))
    failed = fleet.submit(trouble="bug")
    task_of(flower, failed, "FAILURE")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        password = (home / "flower-password").read_text().strip()
        page = browser.new_page(http_credentials={"username": "copydesk", "password": password})
        page.goto(str(flower.base_url))
        for worker in workers:
            expect(page.get_by_role("row").filter(has_text=worker.name)).to_contain_text("Online", timeout=30_000)
        page.screenshot(path=tmp_path / "workers.png")
        page.goto(str(flower.base_url.join("/tasks")))
        expect(page.get_by_role("row").filter(has_text="three_calls")).to_have_count(11, timeout=30_000)
        page.screenshot(path=tmp_path / "tasks.png")
        page.get_by_role("searchbox").fill(failed.id)
        page.keyboard.press("Enter")
        expect(page.get_by_role("row").filter(has_text="three_calls")).to_contain_text(["FAILURE"], timeout=30_000)
        expect(page.get_by_role("row").filter(has_text="three_calls")).to_have_count(1, timeout=30_000)
