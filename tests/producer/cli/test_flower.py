import json
import shutil
import signal
from collections import Counter
from contextlib import suppress

import httpx
import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from copydesk_core.ledger import SQL
from copydesk_core.ledger.broker import celery_app
from copydesk_worker.context import Wait
from copydesk_worker.runtime import outcomes
from testbed.fleet import KEY, free_port
from testbed.ledger import Ledger
from testbed.model_server import refusal
from testbed.servers import REPOSITORY
from testbed.waiting import until

STATES = {
    "RECEIVED": "queued",
    "RETRY": "queued",
    "STARTED": "running",
    "HELD": "held",
    "SUCCESS": "done",
    "FAILURE": "failed",
    "REVOKED": "cancelled",
}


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


def tasks(flower, **filters):
    return list(flower.get("/api/tasks", params=filters).raise_for_status().json().values())


def task_of(flower, job, state):
    return until(lambda: tasks(flower, search=job.id, state=state))[0]


def revoke(flower, task, terminate=True):
    return flower.post(f"/api/task/revoke/{task['uuid']}", data={"terminate": terminate})


def table(flower, search="", sort_by="received", way="desc", start=0, length=15):
    """What the Tasks page asks for."""
    form = {"draw": 1, "start": start, "length": length, "search[value]": search, "columns[0][data]": sort_by}
    return flower.post("/tasks/datatable", data=form | {"order[0][column]": 0, "order[0][dir]": way}).json()


def assert_agrees(flower, desk):
    """Every page and route that counts, against `status`. The ledger must be at rest."""
    status = desk.status()
    counts = Counter(status.counts)
    assert Counter(STATES[task["state"]] for task in tasks(flower)) == counts
    assert table(flower)["recordsTotal"] == counts.total()
    for state in ("STARTED", "SUCCESS", "FAILURE"):
        assert table(flower, f"state:{state}")["recordsFiltered"] == counts[STATES[state]]

    rows = flower.get("/workers", params={"json": 1}).json()["data"]
    totals = [sum(row.get(column, 0) for row in rows) for column in ("active", "task-succeeded", "task-failed")]
    assert totals == [counts["running"], counts["done"], counts["failed"]]
    workers = {f"celery@{each.name}": each.state != "lost" for each in status.workers}
    assert {row["hostname"]: row["status"] for row in rows if row["hostname"] != "former-workers"} == workers
    assert flower.get("/api/workers", params={"status": 1}).json() == workers
    for row in rows:
        assert table(flower, f"state:SUCCESS worker:{row['hostname']}")["recordsFiltered"] == row["task-succeeded"]
        assert flower.get(f"/worker/{row['hostname']}", follow_redirects=True).status_code == 200

    queues = flower.get("/api/queues/length").json()["active_queues"]
    assert sum(queue["messages"] for queue in queues) == counts["queued"]


@pytest.fixture
def ledger(fleet, database_url):
    ledger = Ledger(database_url)
    fleet.callback(ledger.database.close)
    return ledger


def test_terminate_on_a_killed_workers_run_spares_the_new_run_and_cancels_a_live_one(fleet, model, redis, flower):
    doomed = fleet.worker(lease_seconds=4)
    model.hold(" two ")
    job = fleet.submit()
    until(lambda: model.steps(job)["two"])
    dead = task_of(flower, job, "STARTED")
    with celery_app(redis.url) as app:
        ((dead_message,),) = until(app.control.inspect(limit=1).active).values()
        spare = fleet.worker()
        doomed.kill()
        until(lambda: model.steps(job)["two"] == 2)
        assert [task["worker"] for task in tasks(flower, state="STARTED")] == [f"celery@{spare.name}"]
        assert flower.get(f"/api/task/info/{dead['uuid']}").json()["state"] == "REPLACED"
        assert [revoke(flower, dead, terminate).status_code for terminate in (True, False)] == [409, 409]

        # Celery's own command keeps the same rule.
        def revoke_in_celery(message):
            ((answer,),) = map(dict.values, app.control.revoke(message["id"], reply=True, limit=1, timeout=60))
            return answer["ok"]

        assert revoke_in_celery(dead_message) == "cancelling 0 jobs"
        assert fleet.desk.job(job.id).state == "running"
        assert_agrees(flower, fleet.desk)

        revoke(flower, task_of(flower, job, "STARTED")).raise_for_status()
        until(lambda: model.having(job.id)[-1].hung_up)
        assert (fleet.desk.job(job.id).state, task_of(flower, job, "REVOKED")["name"]) == ("cancelled", "three_calls")

        fleet.desk.retry(job.id)
        until(lambda: model.steps(job)["two"] == 3)
        for message in until(app.control.inspect(limit=1).active)[f"celery@{spare.name}"]:
            revoke_in_celery(message)
        assert fleet.wait(job).state == "cancelled"


def test_only_a_job_that_is_done_is_a_success(fleet, model, redis, flower):
    worker = fleet.worker()
    done, failed = fleet.submit(text="a private text"), fleet.submit(trouble="bug")
    held, poor = fleet.submit(workflow="asks"), fleet.submit_batch(1, budget={"tokens": 1})
    for job in (done, failed, held):
        fleet.wait(job)
    until(lambda: fleet.desk.batch(poor.id).waiting.get("budget"))
    with celery_app(redis.url) as app:
        app.send_task("three_calls", args=[done.id], task_id=f"{done.id}-again", queue="copydesk.three_calls.v1")
    model.answer = lambda call: refusal(401, "Bad key")
    refused = fleet.submit()
    until(lambda: fleet.desk.job(refused.id).reason == "endpoint")

    assert [task["args"] for task in tasks(flower, state="SUCCESS")] == [f"['{done.id}']"]
    assert task_of(flower, failed, "FAILURE")["exception"] == "workflow_error"
    assert task_of(flower, held, "HELD")["result"] == "held: interrupt"
    assert task_of(flower, poor, "RECEIVED")["result"] == "queued: budget"
    assert task_of(flower, refused, "RETRY")["result"] == "queued: endpoint: model_auth"
    shown = flower.get("/api/tasks").text
    assert [words for words in ("a private text", "fine", "a bug", "Which tea") if words in shown] == []

    flower.post(f"/api/worker/shutdown/celery@{worker.name}").raise_for_status()
    assert worker.wait(60) == 0
    assert_agrees(flower, fleet.desk)

    with redis.stopped():
        _, logged, *_ = until(lambda: fleet.commands[0].log.count("\n") > 1 and fleet.commands[0].log.splitlines())
        assert_agrees(flower, fleet.desk)
    assert json.loads(logged)["level"] == "error"


def test_flower_follows_every_move_of_a_job_though_no_event_tells_it(fleet, ledger, flower):
    desk = fleet.desk
    batch = desk.submit_batch([{"topic": f"Tea {n}"} for n in range(26)])
    job, other, *_ = desk.jobs(batch=batch.id)
    assert flower.get("/api/queues/length").json()["active_queues"][0]["messages"] == 26
    assert ">26</td>" in flower.get("/broker").text

    def shown():
        assert_agrees(flower, desk)
        (task,) = tasks(flower, search=job.id)
        assert task["state"] in flower.get(f"/task/{task['uuid']}").text
        return task["state"], task["result"]

    def after(ending):
        ledger.live_through(2, "hub", "hub-2")
        ledger.housekeep("hub")
        assert ledger.end(job.id, ledger.claim(job.id, "hub"), ending)
        return shown()

    assert shown() == ("RECEIVED", "queued: no_worker")
    ledger.heartbeat("hub-2")
    assert ledger.end(other.id, ledger.claim(other.id, "hub-2"))
    assert after(outcomes.HAND_BACK) == ("RECEIVED", "queued")
    desk.pause(batch.id)
    assert shown() == ("RECEIVED", "queued: paused")
    desk.resume(batch.id)
    assert after(outcomes.waiting(Wait("rate_limit"))) == ("RECEIVED", "queued: rate_limit")
    failure = outcomes.failed("connection_error", "It quotes a prompt.")
    assert after(outcomes.backed_off(failure, 0)) == ("RETRY", "queued: backoff: connection_error")
    waiting = task_of(flower, job, "RETRY")
    assert after(failure) == ("FAILURE", "failed: connection_error")
    desk.retry(job.id)
    assert after(outcomes.held("review", {})) == ("HELD", "held: review")
    revoke(flower, task_of(flower, job, "HELD")).raise_for_status()
    assert shown() == ("REVOKED", "cancelled")
    desk.retry(job.id)

    ledger.claim(job.id, "hub-2")
    running = task_of(flower, job, "STARTED")
    assert running["uuid"] in flower.get("/worker/celery@hub-2").text
    assert revoke(flower, waiting, terminate=False).status_code == 409
    ledger.live_through(20, "hub")
    assert shown() == ("STARTED", "running: worker_lost")
    assert flower.post("/api/worker/shutdown/celery@hub-2").status_code == 409
    ledger.housekeep("hub")
    assert (revoke(flower, running).status_code, shown()) == (409, ("RECEIVED", "queued"))
    assert after(outcomes.done({})) == ("SUCCESS", "done")
    assert revoke(flower, task_of(flower, job, "SUCCESS")).status_code == 409

    ledger.sql(SQL["sign_off"], worker="hub")
    assert shown() == ("SUCCESS", "done")
    desk.delete(job.id)
    assert_agrees(flower, desk)
    assert (flower.get(f"/api/task/info/{job.id}").status_code, revoke(flower, running).status_code) == (404, 404)


def test_a_late_flower_searches_all_jobs_and_tells_nothing_without_the_password(fleet, ledger, request):
    batch = fleet.desk.submit_batch([{"topic": "Tea"}] * 3)
    ids = [job.id for job in fleet.desk.jobs()] + [fleet.desk.submit(workflow="ask", question="Why?").id]
    ledger.heartbeat("hub")
    ledger.end(ids[0], ledger.claim(ids[0], "hub"))
    flower = request.getfixturevalue("flower")
    assert_agrees(flower, fleet.desk)

    for search, expected in {
        "": ids,
        batch.id: ids[:3],
        ids[2]: ids[2:3],
        ids[2][:-1].upper(): ids[2:3],
        f"kwargs:batch={batch.id} state:received": ids[1:3],
        "name:ask OR (worker:hub state:SUCCESS)": [ids[0], ids[3]],
        "result:no_worker": ids[3:],
        f"args:{ids[1]}": ids[1:2],
        "%'s{0}": [],
    }.items():
        assert [task["uuid"] for task in table(flower, search, way="asc")["data"]] == expected
    assert [task["uuid"] for task in table(flower, start=1, length=2)["data"]] == [ids[2], ids[1]]
    for column in ("name", "state", "result", "runtime", "worker"):
        assert len(table(flower, sort_by=column)["data"]) == 4
    assert "Missing closing" in table(flower, "(tea")["searchError"]
    assert [task["uuid"] for task in tasks(flower, taskname="article", sort_by="-state", limit=1)] == ids[:1]
    assert [len(tasks(flower, **{end: "2001-01-01 00:00"})) for end in ("received_start", "received_end")] == [4, 0]
    assert tasks(flower, offset=2**64) == []
    for mistake in ({"sort_by": "input"}, {"search": "(tea"}, {"received_end": "soon"}, {"limit": "all"}):
        assert flower.get("/api/tasks", params=mistake).status_code == 400
    assert flower.get("/api/task/types").json() == {"task-types": ["article", "ask"]}
    assert flower.post("/api/worker/queue/cancel-consumer/celery@hub").status_code == 501

    assert 'copydesk_jobs{state="queued"} 3' in flower.get("/metrics").text
    for path in ("/metrics", "/broker", "/tasks", "/workers?json=1", f"/task/{ids[0]}", "/api/tasks", "/api/workers"):
        assert flower.get(path, auth=None).status_code == 401
    assert flower.post(f"/api/task/revoke/{ids[1]}", auth=None).status_code == 401
    assert flower.get("/healthcheck", auth=None).text == "OK"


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
        page.goto(str(flower.base_url))
        expect(page.locator(".metric-value")).to_have_text(["2", "0", "10", "1"], timeout=30_000)

        stuck = fleet.submit(trouble="hang")
        page.goto(str(flower.base_url.join(f"/task/{task_of(flower, stuck, 'STARTED')['uuid']}")))
        page.get_by_role("button", name="Terminate").click()
        expect(page.get_by_text(f"Cancelled {stuck.id}")).to_be_visible(timeout=30_000)
        assert fleet.desk.job(stuck.id).state == "cancelled"
