"""A deploy that changes a graph under its unfinished jobs."""

import asyncio
import json

from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.graph import StateGraph
from langgraph.types import Command

from testbed import changing
from testbed.waiting import until

PLUGIN = changing.__name__


def stop(worker):
    worker.terminate()
    worker.wait(60)


def test_a_job_whose_node_is_gone_fails_naming_it_and_ends_whole_where_the_node_is_back(fleet, model):
    before = fleet.worker(plugins=PLUGIN, drain_seconds=0)
    held = [fleet.wait(fleet.submit(workflow=name)) for name in ("held", "inside", "sent_to", "joined")]
    past_it = fleet.wait(fleet.submit(workflow="past_it"))
    model.hold()
    calling = fleet.submit(workflow="calling")
    until(lambda: model.calls)
    stop(before)
    model.release()

    fleet.env |= {"RENAMED": "1", "ONE_VERSION": "1"}
    fleet.worker(plugins=PLUGIN)
    for job in [*held, past_it]:
        fleet.desk.reply(job.id, "yes")
    assert fleet.wait(past_it).result["replies"] == ["yes", "sent"]
    for job in map(fleet.wait, [*held, calling]):
        assert job.state == "failed", (job.workflow, job.result)
        assert (job.error.code, "the node 'approve'" in job.error.message) == ("workflow_changed", True), job.error
    assert fleet.wait(fleet.desk.retry(calling.id)).error.code == "workflow_changed"

    # Either worker may take them, and the one that cannot go on leaves them to the other.
    del fleet.env["RENAMED"]
    fleet.worker(plugins=PLUGIN)
    retried = [fleet.desk.retry(job.id) for job in [*held, calling]]
    assert [fleet.wait(job).result["replies"] for job in retried] == [["yes", "sent"]] * 4 + [["fine", "sent"]]
    differs = fleet.desk.workers()[0].differs
    assert "the graph of held v1" in differs
    assert not [each for each in differs if "versioned" in each or "article" in each]
    assert "the graph of held v1" in fleet.run("workers").out


def test_one_worker_serves_two_versions_of_a_workflow(fleet):
    before = fleet.worker(plugins=PLUGIN)
    old = fleet.wait(fleet.submit(workflow="versioned"))
    stop(before)
    fleet.env["RENAMED"] = "1"
    fleet.worker(plugins=PLUGIN)
    new = fleet.wait(fleet.submit(workflow="versioned"))
    assert (new.version, new.result["replies"]) == (2, ["second", "sent"])
    assert fleet.wait(fleet.desk.reply(old.id, "yes")).result["replies"] == ["yes", "sent"]
    assert fleet.desk.workers()[0].workflows["versioned"] == 2
    assert fleet.sql("select has_another_worker('versioned', 1, '{}') as found") == [{"found": True}]


def test_what_langgraph_alone_saved_as_under_the_last_release_goes_on_or_names_the_node(fleet, database_url):
    def held(name, *earlier_replies):
        job = fleet.submit(workflow=name, run_after="2100-01-01T00:00:00Z")
        made, config = getattr(changing, name)(None), {"configurable": {"thread_id": job.id}}

        async def run():
            async with AsyncPostgresSaver.from_conn_string(database_url) as saver:
                graph = (made if isinstance(made, StateGraph) else made.builder).compile(saver)
                for input in ({"text": ""}, *(Command(resume=each) for each in earlier_replies)):
                    await graph.ainvoke(input, config, durability="sync")
                return await graph.aget_state(config)

        state = asyncio.run(run())
        return job, state.interrupts[0].id if state.interrupts else state.config["configurable"]["checkpoint_id"]

    def outcome(job, asked, reply):
        replies = reply and json.dumps({asked: reply})
        released = "reason = null, run_after = null, started_at = created_at"
        fleet.sql(f"update jobs set {released}, replies = %s where id = %s", replies, job.id)
        job = fleet.wait(job)
        return job.error.message if job.error else job.result.get("replies", job.state)

    fleet.env["RENAMED"] = "1"
    fleet.worker(plugins=PLUGIN)
    assert outcome(*held("twice", "first"), "second") == ["first", "second", "sent"]
    assert outcome(*held("gated_subgraph"), "go") == ["drafted", "sent"]
    assert outcome(*held("gated_subgraph"), None) == "held"
    assert "the node 'approve'" in outcome(*held("in_a_subgraph"), "yes")
