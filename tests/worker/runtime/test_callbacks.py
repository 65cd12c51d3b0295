"""Callbacks from real workers and commands."""

import json

import pytest

from testbed.model_server import refusal
from testbed.receiver import WORKER, Receiver
from testbed.waiting import until


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


def test_the_operator_hears_once_of_a_spent_budget_a_paused_batch_and_a_paused_endpoint(fleet, model, receiver):
    def heard(count):
        return until(lambda: receiver.accepted[count - 1 :])[0].verify()

    workers = fleet.workers(2, **WORKER, concurrency=3, notify_url=f"{receiver.url}/s3cret")
    poor = fleet.desk.submit_batch([{"workflow": "three_calls"}] * 8, budget="tokens=1")
    assert (heard(1)["type"], heard(1)["data"]["id"]) == ("budget.reached", poor.id)

    failing = fleet.submit_batch(40, trouble="bug")
    assert (heard(2)["type"], heard(2)["data"]["id"]) == ("batch.paused", failing.id)
    assert "a bug" in heard(2)["data"]["cause"]

    model.answer = lambda call: refusal(401, "Incorrect API key provided.")
    fleet.submit_batch(12)
    assert (heard(3)["type"], heard(3)["data"]["model"]) == ("endpoint.paused", "default")
    until(lambda: all(worker.outages for worker in fleet.desk.workers()))
    assert len(fleet.desk.callbacks.list()) == 3
    assert "s3cret" not in str([fleet.sql("select * from callbacks, workers"), *(worker.log for worker in workers)])


def test_a_slow_receiver_delays_no_job_and_a_stopping_worker_gives_its_attempt_back(fleet, receiver):
    receiver.hold()
    worker = fleet.worker(**WORKER, concurrency=1, drain_seconds=0)
    first = fleet.submit(callback_url=receiver.url)
    until(lambda: receiver.requests)
    assert fleet.wait(fleet.submit()).state == "done"
    worker.terminate()
    assert worker.wait() == 0
    (callback,) = fleet.desk.callbacks.list(first.id)
    assert (callback.state, callback.error) == ("pending", "Its worker stopped before the receiver answered.")


def test_run_stays_for_the_first_retries_and_tells_of_what_is_left(fleet, receiver):
    def answer(request):
        if request.path == "/late":
            return 204 if sum(each.id == request.id for each in receiver.requests) > 1 else 409
        return 503, {"Retry-After": "600"}, []

    receiver.answer = answer
    jobs = [{"workflow": "three_calls", "callback_url": receiver.url + path} for path in ("/late", "/down?key=s3cret")]
    (fleet.folder / "jobs.jsonl").write_text("\n".join(map(json.dumps, jobs)))
    run = fleet.run("run", "jobs.jsonl", **WORKER)
    assert run.returncode == 0, run.log
    assert [request.path for request in receiver.accepted] == ["/late"]
    assert "callbacks are undelivered" in run.log

    listed = fleet.run("callbacks", "list", "--state", "pending")
    _, line = listed.out.splitlines()
    assert "HTTP 503" in line
    assert "no worker is running" in listed.log
    assert "s3cret" not in run.log + listed.out
    (resent,) = fleet.run("callbacks", "resend", line.split()[0], "--json").json()
    assert (resent["id"], resent["attempts"]) == (line.split()[0], 0)


def test_a_worker_with_a_malformed_secret_does_not_start(fleet):
    worker = fleet.run("worker", webhook_secret="hunter2")
    assert worker.returncode == 2
    assert "COPYDESK_WEBHOOK_SECRET must be whsec_" in worker.log
    assert "hunter2" not in worker.log
