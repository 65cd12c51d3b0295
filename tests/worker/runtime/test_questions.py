"""No wait is lost, and an answer reaches only the question that its giver saw."""

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command, interrupt

from copydesk import Conflict
from copydesk_worker.testing import run_workflow
from testbed import asking
from testbed.nested import only
from testbed.waiting import until

PLUGIN = asking.__name__


def question(job):
    assert job.state == "held", job.result or job.error
    (asked,) = job.result["interrupts"]
    return asked


@pytest.mark.parametrize("where", ["plainly", "barely", "then_paying", "nested", "unsaved"])
def test_a_node_cannot_catch_a_wait(where):
    for name, reason in (("catches_a_question", "interrupt"), ("catches_a_hold", "tasting")):
        held = run_workflow(name, {"text": where})
        assert (held.state, held.reason, held.requests) == ("held", reason, [])
        assert run_workflow(name, {"text": where}, replies=["yes"]).result["replies"] == ["yes"]
    deferred = run_workflow("catches_a_deferral", {"text": where})
    assert (deferred.reason, deferred.requests) == ("deferred", [])


def test_a_graph_outside_a_job_is_left_as_langgraph_made_it():
    run_workflow("catches_a_question", {"text": "plainly"})
    graph = only(lambda state: {"text": interrupt("Tea?")}).builder.compile(InMemorySaver())
    config = {"configurable": {"thread_id": "1"}}
    assert graph.invoke({"text": ""}, config)["__interrupt__"][0].value == "Tea?"
    assert graph.invoke(Command(resume="yes"), config)["text"] == "yes"


def test_a_reply_goes_only_to_the_question_that_was_seen(fleet):
    fleet.worker(plugins=PLUGIN)
    answers = {"May I delete?": "no", "May I read?": "yes"}
    for name in ("racing_tools", "racing_subgraphs"):
        job, seen = fleet.wait(fleet.submit(workflow=name)), []
        while job.state == "held":
            seen.append(question(job)["value"])
            job = fleet.wait(fleet.desk.reply(job.id, answers[seen[-1]]))
        assert (job.result["replies"], sorted(seen)) == (["delete: no", "read: yes"], list(answers)), name

    first = fleet.wait(fleet.submit(workflow="fickle"))
    again = fleet.wait(fleet.desk.reply(first.id, "yes to 100"))
    assert (question(again)["value"], again.error.code) == ("Pay 200?", "question_changed")
    with pytest.raises(Conflict):
        fleet.desk.reply(first.id, "yes to 100", interrupt=question(first)["id"])
    done = fleet.wait(fleet.desk.reply(first.id, "no"))
    assert (done.result["replies"], done.error) == (["no"], None)

    job = fleet.wait(fleet.desk.reply(fleet.wait(fleet.submit(workflow="typed")).id, {"cups": "many"}))
    assert (job.state, "cups" in job.error.message) == ("held", True)
    assert fleet.wait(fleet.desk.reply(job.id, {"cups": 2})).result["replies"] == [2]


def test_only_a_reply_takes_a_job_past_a_subgraphs_breakpoint(fleet, model):
    fleet.worker(plugins=PLUGIN)
    job = fleet.wait(fleet.submit(workflow="gated_inside"))
    replies = None
    for steps in (["one"], ["one", "two"]):
        assert (job.state, list(model.steps(job))) == ("held", steps)
        (asked,) = fleet.sql("select interrupts from jobs")[0]["interrupts"]
        # As if a worker had died between saving the checkpoint and holding the job.
        fleet.sql(
            "update jobs set state = 'queued', reason = null, attempts = 0, hold = hold - 1, replies = %s", replies
        )
        assert (fleet.wait(job).state, list(model.steps(job))) == ("held", steps)
        fleet.desk.reject(job.id)
        assert (fleet.wait(fleet.desk.retry(job.id)).state, list(model.steps(job))) == ("held", steps)
        job, replies = fleet.wait(fleet.desk.reply(job.id, "go")), f'{{"{asked}": "go"}}'
    assert (job.result["replies"], model.steps(job).total()) == (["fine"] * 3, 3)

    job = fleet.wait(fleet.submit(workflow="gated_beside_a_question"))
    job = fleet.wait(fleet.desk.reply(job.id, "oolong"))
    assert (job.result, list(model.steps(job))) == ({"interrupts": []}, ["one"])
    assert fleet.wait(fleet.desk.reply(job.id, "go")).state == "done"

    model.hold(" one ")
    job = fleet.submit(workflow="asks_beside_a_call")
    until(lambda: model.steps(job))
    fleet.wait(fleet.submit(workflow="go"))
    until(
        lambda: fleet.sql("select 1 from checkpoint_writes where thread_id = %s and channel = '__interrupt__'", job.id)
    )
    model.release()
    job = fleet.wait(fleet.desk.reply(fleet.wait(job).id, "oolong"))
    assert (job.result["replies"], model.steps(job).total()) == (["fine", "fine", "fine", "oolong"], 3)


def test_a_deferral_for_a_duration_returns_when_it_has_passed_even_on_another_worker(fleet):
    def after(minutes):
        """Runs the job at that time, whether or not it is due. Returns how long it then waits."""
        runs = fleet.timeline(job).count("running")
        now = f"select now() + interval ''{minutes} minutes''"
        fleet.sql(f"create or replace function clock() returns timestamptz language sql stable as '{now}'")
        fleet.sql("update jobs set reason = null where state = 'queued'")
        until(lambda: fleet.timeline(job).count("running") > runs and fleet.desk.job(job.id).state != "running")
        return round(fleet.sql("select extract(epoch from run_after - clock()) / 600 as n from jobs")[0]["n"] or 0) * 10

    worker = fleet.worker(plugins=PLUGIN)
    job = fleet.submit(workflow="napping")
    until(lambda: fleet.desk.job(job.id).reason == "deferred")
    worker.terminate()
    worker.wait(60)
    fleet.worker(plugins=PLUGIN)
    assert after(40) == 20
    assert after(70) == 120
    after(200)
    assert fleet.desk.job(job.id).result["replies"] == ["fine"]
