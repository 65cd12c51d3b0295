import json
import time

from bench.chaos import Chaos
from bench.judge import judge
from testbed.model_server import Call
from testbed.nested import FALLBACK
from testbed.rig import rig


def test_a_short_run_of_chaos_loses_nothing_and_pays_for_no_saved_step_again():
    with rig() as system:
        verdict = Chaos(system, seed=4).run(jobs=150, faults=15)
    assert verdict.passed, verdict
    assert verdict.states["done"] >= 140
    assert verdict.nested_stops > 0


def test_the_judge_sees_each_kind_of_broken_promise(fleet, model):
    fleet.worker(plugins="testbed.nested")
    job = fleet.wait(fleet.submit())
    assert judge(fleet, {job.id: {"done"}}).passed

    model.calls.append(Call({"messages": [{"content": f"{job.id} two {time.time()}"}]}, {}))
    fleet.sql("insert into events (job_id, kind, data) values (%s, 'done', '{}')", job.id)
    verdict = judge(fleet, {job.id: {"done"}, "job_gone": {"done"}})
    assert (verdict.lost, verdict.finished_twice, verdict.paid_again) == (
        ["job_gone: missing"],
        [job.id],
        [f"{job.id} two"],
    )

    model.calls.clear()
    fleet.desk.delete(job.id)
    nested = fleet.wait(fleet.submit(workflow="in_a_tool"))
    assert judge(fleet, {nested.id: {"done"}}).passed
    last = float(model.having(" three ")[0].prompt.split()[2])
    # Before the step was saved, but with no crash to account for it.
    model.calls.append(Call({"messages": [{"content": f"{nested.id} three {last + 1e-4}"}]}, {}))
    fleet.sql("update jobs set result = %s", json.dumps({"replies": [FALLBACK] * 3}))
    verdict = judge(fleet, {nested.id: {"done"}})
    assert (verdict.lost, verdict.paid_again) == ([f"{nested.id}: done with a wrong result"], [f"{nested.id} three"])
