"""A graceful stop inside a nested graph changes no result, repeats no step, and begins no other."""

from testbed.nested import SHAPES
from testbed.waiting import until

PLUGIN = "testbed.nested"
ONCE = {"one": 1, "two": 1, "three": 1}


def begin(fleet, model, names):
    model.answer = lambda call: call.prompt.split()[1]
    model.hold(" one ")
    jobs = {name: fleet.submit(workflow=name) for name in names}
    until(lambda: all(model.steps(job)["one"] for job in jobs.values()))
    return jobs


def pause(fleet, model, jobs):
    for job in jobs.values():
        fleet.desk.pause(job.id)
    # The first may have been under way already.
    for _ in range(3):
        heard = fleet.desk.workers()[0].heartbeat_at
        until(lambda heard=heard: fleet.desk.workers()[0].heartbeat_at > heard)
    model.release()
    until(lambda: not any(fleet.desk.job(job.id).state == "running" for job in jobs.values()))


def outcomes(fleet, model, jobs):
    return {name: (fleet.wait(job).result["replies"], model.steps(job)) for name, job in jobs.items()}


def test_a_pause_and_a_sigterm_stop_every_kind_of_nested_graph_after_its_step(fleet, model):
    def assert_stopped():
        stopped = {name: (fleet.desk.job(job.id).state, model.steps(job)["two"]) for name, job in jobs.items()}
        assert stopped == dict.fromkeys(SHAPES, ("queued", 0))

    whole = dict.fromkeys(SHAPES, (list(ONCE), ONCE))
    worker = fleet.worker(plugins=PLUGIN)
    jobs = begin(fleet, model, SHAPES)
    pause(fleet, model, jobs)
    assert_stopped()
    for job in jobs.values():
        fleet.desk.resume(job.id)
    assert outcomes(fleet, model, jobs) == whole

    jobs = begin(fleet, model, SHAPES)
    worker.terminate()
    until(lambda: fleet.desk.workers()[0].state == "draining")
    model.release()
    assert (worker.wait(60), "cutting steps short" in worker.log) == (0, False)
    assert_stopped()
    fleet.worker(plugins=PLUGIN)
    assert outcomes(fleet, model, jobs) == whole


def test_a_node_pays_for_its_own_call_once_and_each_subgraph_goes_on_with_its_own_work(fleet, model):
    fleet.worker(plugins=PLUGIN)
    jobs = begin(fleet, model, ["after_a_call", "overtaking", "impatient"])
    until(lambda: model.steps(jobs["overtaking"])["one"] == 2)
    pause(fleet, model, jobs)
    for job in jobs.values():
        fleet.desk.resume(job.id)
    assert outcomes(fleet, model, jobs) == {
        "impatient": (["whole"], {"one": 1}),
        "after_a_call": (list(ONCE), ONCE),
        "overtaking": (
            [["black", "black one", "black two"], ["green", "green one", "green two"]],
            {"one": 2, "two": 2},
        ),
    }


def test_a_wait_for_the_budget_or_a_failed_edge_saves_no_half_of_a_step(fleet, model):
    fleet.worker(plugins=PLUGIN)
    model.answer = lambda call: call.prompt.split()[1]
    jobs = {name: fleet.submit(workflow=name, budget={"tokens": 1}) for name in SHAPES}
    until(lambda: all(fleet.desk.job(job.id).reason == "budget" for job in jobs.values()))
    for job in jobs.values():
        fleet.desk.resume(job.id, budget={"tokens": 1_000_000})
    jobs["routed"] = fleet.submit(workflow="routed")
    assert outcomes(fleet, model, jobs) == dict.fromkeys(jobs, (list(ONCE), ONCE))
