"""Replies, deferrals, replays, and what a job keeps."""

import pytest

from copydesk import BadInput, Conflict, NotFound
from testbed.waiting import until

PLUGIN = "testbed.plugin"


def asked(job):
    return {each["value"]: each["id"] for each in job.result["interrupts"]}


def test_each_reply_answers_one_question_even_across_a_crash(fleet, model):
    worker = fleet.worker(plugins=PLUGIN, lease_seconds=2)
    first = fleet.wait(fleet.submit(workflow="interview"))
    assert (first.state, list(asked(first))) == ("held", ["Hot or cold?"])
    model.hold("between")
    assert fleet.run("reply", first.id, "热").returncode == 0
    until(lambda: model.having("between 热"))
    with pytest.raises(Conflict, match="is running"):
        fleet.desk.reply(first.id, "热")
    worker.kill()
    model.release()
    fleet.worker(plugins=PLUGIN)
    second = fleet.wait(first)
    assert list(asked(second)) == ["Milk?"]
    with pytest.raises(Conflict, match="answered already"):
        fleet.desk.reply(first.id, "热", hold=first.hold)

    # As if a worker had died between saving the second question and holding the job.
    replies = f'{{"{asked(first)["Hot or cold?"]}": "热"}}'
    fleet.sql("update jobs set state = 'queued', reason = null, attempts = 0, replies = %s", replies)
    assert asked(fleet.wait(first)) == asked(second)

    assert "--parse false" in fleet.run("reply", first.id, "False").log
    assert fleet.run("reply", first.id, "--parse", "false").returncode == 0
    done = fleet.wait(first)
    assert done.result == {"order": {"tea": "fine"}, "notes": ["fine", "热", False]}
    assert (done.attempts, len(model.having("prepare"))) == (1, 1)


def test_questions_side_by_side_are_answered_by_name(fleet):
    fleet.worker(plugins=PLUGIN)
    job = fleet.wait(fleet.submit(workflow="survey"))
    with pytest.raises(BadInput, match="several questions"):
        fleet.desk.reply(job.id, 1)
    job = fleet.wait(fleet.desk.reply(job.id, {"n": 2}, interrupt=asked(job)["right"]))
    assert list(asked(job)) == ["left"]
    assert fleet.wait(fleet.desk.reply(job.id, None)).result == {"notes": [None, {"n": 2}]}


def test_only_a_reply_takes_a_job_past_a_breakpoint(fleet):
    def steps():
        return [event.data["name"] for event in fleet.desk.events(job.id) if event.kind == "step"]

    fleet.worker(plugins=PLUGIN)
    job = fleet.wait(fleet.submit(workflow="gated"))
    for expected in (["draft"], ["draft", "send"]):
        # As if a worker had died between saving the checkpoint and holding the job.
        fleet.sql("update jobs set state = 'queued', reason = null, attempts = 0, hold = 0")
        assert (fleet.wait(job).state, steps()) == ("held", expected)
        fleet.desk.reject(job.id)
        assert (fleet.wait(fleet.desk.retry(job.id)).state, steps()) == ("held", expected)
        job = fleet.wait(fleet.desk.reply(job.id, "go"))
    assert job.result == {"notes": ["drafted", "sent", "filed"]}


def test_a_deferred_job_frees_its_slot_and_jobs_share_the_store(fleet, model):
    fleet.worker(plugins=PLUGIN, concurrency=1)
    patient = fleet.submit(workflow="patient")
    until(lambda: fleet.timeline(patient).count("queued:deferred") >= 2)
    keepers = [fleet.wait(fleet.submit(workflow="keeper")) for _ in range(2)]
    assert [job.result["notes"] for job in keepers] == [[1, "<script>1</script>"], [2, "<script>1</script>"]]
    patient = fleet.wait(patient)
    assert (patient.result, patient.attempts, len(model.calls)) == ({"notes": ["fine"]}, 1, 1)

    assert fleet.desk.artifact(keepers[0].id, "茶 notes.html") == b"<script>1</script>"
    with pytest.raises(NotFound, match="unknown artifact"):
        fleet.desk.artifact(patient.id, "茶 notes.html")
    fleet.desk.delete(keepers[0].id)
    assert fleet.sql("select job_id from artifacts") == [{"job_id": keepers[1].id}]


def test_a_replay_pays_only_from_its_step_on_and_leaves_the_original(fleet, model):
    worker = fleet.worker()
    job = fleet.wait(fleet.submit())
    model.answer = lambda call: "again"
    replayed = fleet.wait(fleet.desk.job(fleet.run("replay", job.id, "--from", "two", "--json").json()["id"]))
    assert (replayed.replay_of, replayed.result["replies"]) == (job.id, ["fine", "again", "again"])
    assert (model.steps(replayed), fleet.desk.job(job.id)) == ({"two": 1, "three": 1}, job)
    assert fleet.wait(fleet.desk.replay(job.id, 1)).result["replies"] == ["again"] * 3

    model.answer = lambda call: "once more"
    fleet.desk.delete(job.id)
    assert fleet.wait(fleet.desk.replay(replayed.id, "three")).result["replies"] == ["fine", "again", "once more"]
    with pytest.raises(BadInput, match="did you mean 'three'"):
        fleet.desk.replay(replayed.id, "thre")
    worker.kill()
    fleet.worker(keep_checkpoints_days=0)
    until(lambda: not fleet.sql("select 1 from checkpoints"))
    with pytest.raises(BadInput, match="are gone"):
        fleet.desk.replay(replayed.id, "three")
