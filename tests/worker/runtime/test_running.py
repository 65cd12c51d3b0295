"""Plug-in workflows on real workers, when nothing dies."""

from collections import Counter

import psutil
import pytest

from copydesk import BadInput
from copydesk_core.ledger.broker import celery_app
from testbed.fleet import KEY
from testbed.model_server import refusal
from testbed.waiting import until


def test_two_workers_run_200_jobs_with_exactly_600_calls(fleet, model):
    workers = fleet.workers(2, concurrency=20)
    batch = fleet.wait(fleet.submit_batch(200))
    assert batch.counts["done"] == 200
    assert len(model.calls) == len({tuple(call.prompt.split()[:2]) for call in model.calls}) == 600
    assert {(job.attempts, job.usage.calls) for job in fleet.desk.jobs()} == {(1, 3)}
    ran = Counter(row["name"] for row in fleet.sql("select data ->> 'worker' as name from events where kind = 'done'"))
    assert ran.keys() == {worker.name for worker in workers}


def test_one_process_holds_300_jobs_on_a_few_connections_and_threads(fleet, model):
    worker = fleet.worker(concurrency=300)
    model.hold(" two ")
    batch = fleet.submit_batch(300)
    until(lambda: len(model.having(" two ")) == 300)
    until(lambda: {job.step for job in fleet.desk.jobs()} == {"two"})
    fleet.desk.close()
    others = "select pid from pg_stat_activity where datname = current_database() and application_name = 'copydesk'"
    until(lambda: 0 < len(fleet.sql(others)) <= 5)
    assert psutil.Process(worker.pid).num_threads() < 50
    model.release()
    assert fleet.client().wait(batch.id, 180).counts["done"] == 300


def test_blocking_nodes_fill_every_slot_and_a_bad_message_takes_none(fleet, model, redis):
    fleet.worker(concurrency=60)
    with celery_app(redis.url) as app:
        app.send_task("sync_calls", args=["too", "many"], queue="copydesk.sync_calls.v1")
    model.hold(" one ")
    batch = fleet.submit_batch(60, workflow="sync_calls")
    until(lambda: len(model.calls) == 60)
    model.release()
    assert fleet.wait(batch).counts["done"] == 60


def test_the_graphs_output_is_the_result_for_each_kind_of_graph(fleet, model):
    fleet.worker()
    model.answer = lambda call: call.prompt.split()[1].upper()
    graph = fleet.wait(fleet.submit(text="hello"))
    assert graph.result == {"text": "hello", "trouble": "", "replies": ["ONE", "TWO", "THREE"]}
    assert fleet.timeline(graph) == ["submitted", "running", "one", "two", "three", "done"]
    assert (graph.usage.calls, graph.usage.input_tokens, graph.usage.output_tokens) == (3, 12, 3)
    assert fleet.wait(fleet.submit(workflow="sync_calls")).result == {"replies": ["ONE", "TWO", "THREE"]}
    assert fleet.wait(fleet.submit(workflow="chain", word="tea")).result == "TEA"


def test_an_interrupt_holds_the_job_and_frees_its_slot(fleet):
    fleet.worker(concurrency=1)
    job = fleet.wait(fleet.submit(workflow="asks"))
    assert (job.state, job.reason, job.result["interrupts"][0]["value"]) == ("held", "interrupt", "Which tea?")
    assert fleet.wait(fleet.submit()).state == "done"


def test_input_is_checked_at_submit_and_again_by_the_workflows_own_code(fleet, model):
    fleet.worker()
    with pytest.raises(BadInput, match="text: 5 is not of type 'string'"):
        fleet.submit(text=5)
    job = fleet.wait(fleet.submit(text="forbidden"))
    assert (job.error.code, job.error.message, model.calls) == ("invalid_input", "text: that word is forbidden", [])


def test_a_job_whose_stored_profile_the_worker_refuses_fails_and_does_not_spin(fleet):
    job = fleet.desk.submit(topic="Tea")
    fleet.sql("""update jobs set profile = profile || '{"max_attempts": 0}'""")
    fleet.worker()
    assert (fleet.wait(job).error.code, fleet.timeline(job)) == ("invalid_input", ["submitted", "running", "failed"])


def test_a_role_is_resolved_through_the_jobs_profile(fleet, model):
    fleet.worker(models__spare__base_url=model.url, models__spare__name="spare-model")
    desk = fleet.client(profiles={"cheap": {"models": {"helper": "spare"}}, "odd": {"models": {"helper": "spar"}}})
    for profile, name, key in [("cheap", "spare-model", None), (None, "test-model", f"Bearer {KEY}")]:
        job = fleet.wait(desk.submit(workflow="sync_calls", profile=profile))
        used = {(call.body["model"], call.headers.get("authorization")) for call in model.having(job.id)}
        assert used == {(name, key)}
    error = fleet.wait(desk.submit(workflow="sync_calls", profile="odd")).error
    assert (error.code, "did you mean 'spare'" in error.message) == ("model_not_configured", True)


def test_a_permanent_fault_fails_at_once_and_harms_no_other_job(fleet, model):
    fleet.worker()
    missing = refusal(404, "The model does not exist", "model_not_found")
    model.answer = lambda call: missing if call.prompt.endswith("404") else "fine"
    cases = [
        ({"text": "404"}, "model_rejected", "does not exist"),
        ({"trouble": "bug"}, "workflow_error", "KeyError: 'a bug'"),
        ({"trouble": "exit"}, "workflow_error", "SystemExit: 3"),
        ({"trouble": "sync_call"}, "workflow_error", "ainvoke"),
    ]
    for fields, code, words in cases:
        job = fleet.wait(fleet.submit(**fields))
        assert (job.state, job.attempts, job.error.code) == ("failed", 1, code)
        assert words in job.error.message
    assert fleet.wait(fleet.submit()).state == "done"


def test_a_passing_fault_is_retried_from_the_step_that_failed(fleet, model):
    fleet.worker()
    job = fleet.wait(fleet.submit(trouble="network_once"))
    assert (job.state, job.attempts, job.error) == ("done", 2, None)
    assert model.steps(job) == {"one": 1, "two": 1, "three": 1}
    (wait,) = [event for event in fleet.desk.events(job.id) if event.data.get("reason") == "backoff"]
    assert wait.data["error"]["code"] == "connection_error"


def test_a_passing_fault_that_lasts_fails_the_job_after_its_attempts(fleet):
    fleet.worker()
    desk = fleet.client(profiles={"default": {"max_attempts": 2}})
    job = fleet.wait(desk.submit(workflow="three_calls", trouble="network"))
    assert (job.state, job.attempts, job.error.code) == ("failed", 2, "connection_error")


def test_nul_and_half_an_emoji_are_stored_safely(fleet, model):
    fleet.worker()
    bad, stored = "bad \x00 and \ud83d text", "bad  and \ufffd text"
    model.answer = lambda call: bad
    job = fleet.wait(fleet.submit(text=bad, custom_id=bad, metadata={bad: [bad, float("nan")]}))
    assert job.result == {"text": stored, "trouble": "", "replies": [stored] * 3}
    assert (job.custom_id, job.metadata) == (stored, {stored: [stored, None]})
    assert fleet.wait(fleet.submit(trouble="unstorable_state")).result["text"] == stored
    assert fleet.wait(fleet.submit(trouble="unstorable_error")).error.message == f"ValueError: {stored}"
    model.answer = lambda call: "Hello" if call.prompt == "Hi" else refusal(400, bad)
    assert fleet.wait(fleet.submit()).error.message.count("\ufffd text") == 1
