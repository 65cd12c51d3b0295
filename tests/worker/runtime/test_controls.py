"""Cancel, pause, resume, retry and delete on running workers; versions; retention."""

import pytest

from copydesk import NotFound
from testbed.model_server import refusal
from testbed.waiting import until


def checkpoint_rows(fleet, job):
    tables = ("checkpoints", "checkpoint_blobs", "checkpoint_writes")
    return [len(fleet.sql(f"select 1 from {table} where thread_id = %s", job.id)) for table in tables]


@pytest.mark.parametrize("workflow", ["three_calls", "sync_calls"])
def test_cancel_hangs_up_in_mid_call_and_frees_the_slot(fleet, model, workflow):
    fleet.worker(concurrency=1)
    model.hold(" two ")
    job = fleet.submit(workflow=workflow)
    (call,) = until(lambda: model.having(" two "))
    assert fleet.run("cancel", job.id, "--json").json()["state"] == "cancelled"
    until(lambda: call.hung_up)
    model.release()
    assert fleet.wait(fleet.submit()).state == "done"
    assert model.steps(job) == {"one": 1, "two": 1}


def test_a_paused_batch_stops_after_the_steps_in_hand_and_resumes_at_no_cost(fleet, model):
    fleet.worker(concurrency=2)
    model.hold(" two ")
    batch = fleet.submit_batch(4)
    until(lambda: len(model.having(" two ")) == 2)
    fleet.run("pause", batch.id)
    wait_for_two_heartbeats(fleet)
    model.release()
    until(lambda: fleet.desk.batch(batch.id).paused == 4)
    assert {(job.reason, job.attempts) for job in fleet.desk.jobs()} == {("paused", 0)}
    assert len(model.calls) == 4

    assert fleet.run("resume", batch.id, "--json").json()["waiting"] == {}
    assert (fleet.wait(batch).counts["done"], len(model.calls)) == (4, 12)


def wait_for_two_heartbeats(fleet):
    for _ in range(2):
        last = fleet.desk.workers()[0].heartbeat_at
        until(lambda last=last: fleet.desk.workers()[0].heartbeat_at > last)


def test_a_paused_job_waits_for_a_worker_that_has_its_version(fleet, model):
    old = fleet.worker()
    model.hold(" two ")
    job = fleet.submit()
    until(lambda: model.having(" two "))
    fleet.desk.pause(job.id)
    old.terminate()
    until(lambda: fleet.desk.workers()[0].state == "draining")
    model.release()
    old.wait(60)

    fleet.env["THREE_CALLS_VERSION"] = "2"
    fleet.worker()
    fleet.desk.resume(job.id)
    newer = fleet.wait(fleet.submit())
    assert (newer.version, newer.state, fleet.desk.job(job.id).reason) == (2, "done", "no_worker")
    assert "waiting for a worker that has three_calls version 1" in fleet.run("status", job.id).out

    del fleet.env["THREE_CALLS_VERSION"]
    fleet.worker()
    assert (fleet.wait(job).state, model.steps(job)) == ("done", {"one": 1, "two": 1, "three": 1})


def test_one_mistake_pauses_a_batch_and_retry_with_the_corrected_profile_finishes_it(fleet, model, tmp_path):
    fleet.worker(concurrency=1, models__typo__base_url=model.url, models__typo__name="typo")
    missing = refusal(404, "The model does not exist", "model_not_found")
    model.answer = lambda call: missing if call.body["model"] == "typo" and " two " in call.prompt else "fine"
    desk = fleet.client(profiles={"default": {"models": {"default": "typo"}}})
    batch = desk.submit_batch([{"workflow": "three_calls"}] * 30)
    waited = fleet.run("run", "--batch", batch.id)
    assert waited.returncode == 1
    assert "paused itself" in waited.log
    batch = desk.batch(batch.id)
    assert (batch.counts["failed"], batch.paused, batch.pause_cause[:14]) == (10, 20, "model_rejected")

    fleet.run("retry", batch.id, "--refresh-profile")
    assert fleet.wait(batch).counts["done"] == 30
    assert len(model.having(" one ")) == 30


def test_retry_keeps_the_profile_that_the_job_was_submitted_with(fleet):
    fleet.worker()
    desk = fleet.client(profiles={"default": {"models": {"default": "gone"}}})
    job = fleet.wait(desk.submit(workflow="three_calls"))
    assert fleet.wait(fleet.desk.retry(job.id)).error.code == "model_not_configured"
    assert fleet.wait(fleet.desk.retry(job.id, refresh_profile=True)).state == "done"


def test_delete_stops_a_running_job_and_removes_its_checkpoints(fleet, model):
    fleet.worker()
    model.hold(" two ")
    job = fleet.submit()
    (call,) = until(lambda: model.having(" two "))
    held = fleet.wait(fleet.submit(workflow="asks"))
    assert all(checkpoint_rows(fleet, job)[:2] + checkpoint_rows(fleet, held)[2:])
    fleet.desk.delete(held.id)
    assert fleet.run("delete", job.id).returncode == 0
    until(lambda: call.hung_up)
    assert checkpoint_rows(fleet, job) == checkpoint_rows(fleet, held) == [0, 0, 0]
    with pytest.raises(NotFound):
        fleet.desk.job(job.id)


def test_old_checkpoints_are_pruned_but_results_stay_and_retry_still_resumes(fleet, model):
    fleet.worker()
    model.answer = lambda call: refusal(400, "No.") if " three " in call.prompt and "bad" in call.prompt else "fine"
    done, failed, recent = (fleet.wait(fleet.submit(text=text)) for text in ("", "bad", ""))
    held = fleet.wait(fleet.submit(workflow="asks"))
    before = {job.id: checkpoint_rows(fleet, job) for job in (recent, held)}
    fleet.sql("update jobs set finished_at = finished_at - interval '8 days' where id <> %s", recent.id)

    until(lambda: len(fleet.sql("select 1 from jobs where pruned")) == 2)
    assert (checkpoint_rows(fleet, done), checkpoint_rows(fleet, failed)[0]) == ([0, 0, 0], 1)
    assert {job.id: checkpoint_rows(fleet, job) for job in (recent, held)} == before
    assert fleet.desk.job(done.id).result == done.result
    model.answer = lambda call: "fine"
    assert fleet.wait(fleet.desk.retry(failed.id)).result["replies"] == ["fine"] * 3
    assert model.steps(failed) == {"one": 1, "two": 1, "three": 2}
