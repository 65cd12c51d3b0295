"""`make callbacks`, at a small size."""

import json

from bench import callbacks as bench
from testbed.receiver import Request


def test_killed_workers_and_a_flaky_receiver_lose_no_callback(fleet):
    verdict = bench.run(fleet, jobs=20, workers=2, kills=2, seed=1, longest_wait=2)
    assert verdict.passed, verdict
    assert verdict.expected == 22
    assert verdict.requests > verdict.accepted


def test_the_judge_sees_a_missing_callback_and_a_second_id():
    def request(id, job, status):
        body = json.dumps({"type": "job.done", "data": {"id": job}}).encode()
        return Request("/", {"webhook-id": id}, body, status=status)

    requests = [request("1", "a", 500), request("2", "b", 500), request("3", "b", 204)]
    verdict = bench.judge({("job.done", "a"), ("job.done", "b")}, requests, [])
    assert (verdict.passed, verdict.missing, verdict.under_several_ids) == (False, ["a"], ["b"])
